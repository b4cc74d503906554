"""Track which models in dbt's database belong to the same build, so that a release never mixes two builds.

A build may take several runs: `dbt retry` completes a failed run, and `--select tag:study` adds the studies.
"""

from graphlib import TopologicalSorter
from pathlib import Path

import msgspec

from cleansheet.build.run_description import Run
from cleansheet.common.files import atomic_write

_SUCCESS_STATUSES = frozenset({"success", "pass", "warn", "no-op"})


class BuildState(msgspec.Struct, frozen=True):
    """The progress of the current build.

    Attributes
    ----------
    built : frozenset of str
        The ids of the models that were built once, from parents that are also in this set.
    failed : frozenset of str
        The ids of the nodes and tests that failed or were skipped, and have not succeeded since.
    model_source : str
        The setting with which the models in `built` were built.
    seed_checksums : dict of str to str
        The checksum of each seed that is upstream of a model in `built`, keyed by the seed's id.
    database_signature : tuple of int or None
        The size and modification time of dbt's database after the last run, if that run succeeded.
    """

    built: frozenset[str] = frozenset()
    failed: frozenset[str] = frozenset()
    model_source: str = ""
    seed_checksums: dict[str, str] = {}
    database_signature: tuple[int, int] | None = None

    def apply_run(self, run: Run) -> BuildState:
        """Return the state after `run`. Repeating a built model, or changing its seeds, starts a new build."""
        if run.is_dry_run:
            return BuildState()
        executed = {node_id for node_id in run.statuses.keys() & run.nodes if run.nodes[node_id].is_model}
        succeeded = {node_id for node_id, status in run.statuses.items() if status in _SUCCESS_STATUSES}
        built, failed, model_source = set(self.built & run.nodes.keys()), self.failed, self.model_source
        if not self.seed_checksums.items() <= run.seed_checksums.items():
            # `dbt seed` calls no hook, so the seed's table may already hold the new rows.
            built = set()
        if built and executed and all(run.nodes[node_id].is_study for node_id in executed):
            # No other published model reads a study, so the studies may be run again within one build.
            built = {node_id for node_id in built if not run.nodes[node_id].is_study}
        elif executed & built or (executed and run.model_source != model_source) or not built:
            built, failed, model_source = set(), frozenset(), run.model_source
        parents = {node_id: set(run.iter_parent_models(node_id)) for node_id in executed & succeeded}
        for node_id in TopologicalSorter(parents).static_order():
            if node_id in parents and parents[node_id] <= built:
                built.add(node_id)
        upstream_ids = set().union(*map(run.compute_ancestors().__getitem__, built))
        seed_checksums = {seed_id: run.seed_checksums[seed_id] for seed_id in upstream_ids & run.seed_checksums.keys()}
        return BuildState(frozenset(built), (failed | run.statuses.keys()) - succeeded, model_source, seed_checksums)

    def list_missing_models(self, run: Run) -> list[str]:
        """Return the names of the public models that a release needs and this build lacks. Studies are optional."""
        return sorted(
            node.name
            for node_id, node in run.nodes.items()
            if node.is_public and node_id not in self.built and (not node.is_study or node_id in run.statuses)
        )


def read_build_state(path: Path) -> BuildState:
    """Return the stored state. If it is missing or invalid, no model counts as built."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=BuildState)
    except FileNotFoundError, ValueError:
        return BuildState()


def write_build_state(path: Path, state: BuildState) -> None:
    """Replace the stored state atomically."""
    with atomic_write(path) as temp_path:
        temp_path.write_bytes(msgspec.json.encode(state))
