"""The description of a dbt run that the macro `describe_run` sends to the plugin."""

from collections.abc import Iterator
from graphlib import TopologicalSorter

import msgspec

from cleansheet.errors import LakeError

_LOAD_MODEL_ID = "model.cleansheet.raw_load"
_RAW_SOURCE_PREFIX = "source.cleansheet.cleansheet_raw."


class Node(msgspec.Struct, frozen=True):
    """A dbt model or snapshot. `is_model` is false for snapshots and ephemeral models, which `dbt run` does not run."""

    name: str
    relation: str | None = None
    parents: list[str] = []
    is_model: bool = True
    is_public: bool = False
    is_study: bool = False
    description: str = ""
    column_descriptions: dict[str, str] = {}


class Seed(msgspec.Struct, frozen=True):
    """One of cleansheet's seeds."""

    relation: str
    path: str
    column_types: dict[str, str]


class Run(msgspec.Struct, frozen=True):
    """One invocation of `dbt build` or `dbt run`.

    `nodes` is the project's full graph, `statuses` has the result of each node and test that was executed, and
    `seed_checksums` has the checksum of each seed's file. All are keyed by dbt's unique id. A dry run is one with
    `--empty` or `--sample`.
    """

    nodes: dict[str, Node]
    statuses: dict[str, str] = {}
    command: str = "build"
    is_dry_run: bool = False
    model_source: str = "auto"
    seeds: list[Seed] = []
    seed_checksums: dict[str, str] = {}

    def iter_parent_models(self, node_id: str) -> Iterator[str]:
        """Yield the ids of the models that `node_id` reads, directly or through snapshots and ephemeral models."""
        for parent_id in filter(self.nodes.__contains__, self.nodes[node_id].parents):
            yield from [parent_id] if self.nodes[parent_id].is_model else self.iter_parent_models(parent_id)

    def compute_ancestors(self) -> dict[str, set[str]]:
        """Return, for each id in the graph, the ids of every model, snapshot, seed and source upstream of it."""
        parents = {node_id: node.parents for node_id, node in self.nodes.items()}
        ancestors: dict[str, set[str]] = {}
        for node_id in TopologicalSorter(parents).static_order():
            parent_ids = parents.get(node_id, [])
            ancestors[node_id] = set(parent_ids).union(*(ancestors[parent_id] for parent_id in parent_ids))
        return ancestors

    def validate_dependencies(self) -> None:
        """Raise `LakeError` if a public model, or a node upstream of one, could read the rows of an earlier build."""
        ancestors = self.compute_ancestors()
        public_ids = {node_id for node_id, node in self.nodes.items() if node.is_public}
        study_ids = {node_id for node_id, node in self.nodes.items() if node.is_study}
        for node_id in sorted(public_ids.union(*map(ancestors.__getitem__, public_ids)) & self.nodes.keys()):
            node = self.nodes[node_id]
            reads_raw_source = any(parent_id.startswith(_RAW_SOURCE_PREFIX) for parent_id in node.parents)
            if reads_raw_source and _LOAD_MODEL_ID not in ancestors[node_id]:
                raise LakeError(
                    f"{node.name} reads the source cleansheet_raw without depending on raw_load, so it could read the "
                    "previous load. Replace source('cleansheet_raw', TABLE) with cleansheet.raw_source(TABLE)."
                )
            if not node.is_study and (study_parents := study_ids.intersection(node.parents)):
                raise LakeError(
                    f"{node.name} reads the study {self.nodes[min(study_parents)].name}, which not every build runs. "
                    f"Add the tag `study` to {node.name}."
                )
