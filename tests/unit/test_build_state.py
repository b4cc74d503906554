"""A release never mixes two builds, whatever sequence of dbt runs led to it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.build.build_state import BuildState, read_build_state, write_build_state
from cleansheet.build.run_description import Node, Run
from cleansheet.errors import LakeError

NODES = {
    "load": Node("load"),
    "staged": Node("staged", parents=["load", "source.raw"]),
    "inline": Node("inline", parents=["staged", "seed.codes"], is_model=False),
    "shots": Node("shots", parents=["inline"], is_public=True),
    "seasons": Node("seasons", parents=["shots", "load"], is_public=True),
    "fit": Node("fit", parents=["staged"], is_study=True),
    "study": Node("study", parents=["fit"], is_public=True, is_study=True),
}
FULL_BUILD = ("load", "staged", "shots", "seasons")


def apply_runs(*selections, **options):
    """Apply runs, each a tuple of successful nodes or a dict of statuses. Return the state and the missing models."""
    state = BuildState()
    for selection in selections:
        run = Run(NODES, selection if isinstance(selection, dict) else dict.fromkeys(selection, "success"), **options)
        state = state.apply_run(run)
    return state, state.list_missing_models(run)


def test_full_build_is_complete_without_studies():
    assert apply_runs(FULL_BUILD)[1] == []


def test_retry_completes_a_failed_build():
    failed_run = {"load": "success", "staged": "error", "shots": "skipped", "seasons": "skipped", "test": "skipped"}
    assert apply_runs(failed_run)[0].failed == {"staged", "shots", "seasons", "test"}
    state, missing = apply_runs(failed_run, ("staged", "shots", "seasons", "test"))
    assert (state.failed, missing) == (set(), [])


def test_failed_test_remains_until_it_passes():
    failed_run = dict.fromkeys(FULL_BUILD, "success") | {"test": "fail"}
    assert apply_runs(failed_run, ("fit", "study"))[0].failed == {"test"}
    assert apply_runs(failed_run, {"test": "pass"})[0].failed == set()


def test_repeating_a_model_starts_a_new_build():
    assert apply_runs(FULL_BUILD, ("seasons",))[1] == ["seasons", "shots"]
    assert apply_runs(FULL_BUILD, ("load",), ("shots", "seasons"))[1] == ["seasons", "shots"]


def test_studies_extend_a_build_but_never_read_an_earlier_study():
    assert apply_runs(FULL_BUILD, ("fit", "study"), ("fit", "study"))[1] == []
    assert apply_runs(FULL_BUILD, ("fit", "study"), ("study",))[1] == ["study"]
    assert "study" not in apply_runs((*FULL_BUILD, "fit", "study"), FULL_BUILD)[0].built


def test_dry_run_builds_nothing():
    assert apply_runs(FULL_BUILD, is_dry_run=True)[0].built == set()


def test_retry_with_another_model_source_is_a_new_build():
    state, _ = apply_runs(("load", "staged"))
    assert state.apply_run(Run(NODES, {"shots": "success"}, model_source="trained")).built == set()


@pytest.mark.parametrize("selection", [("seasons",), ("fit", "study")])
@pytest.mark.parametrize(("changed_seed", "is_same_build"), [("seed.codes", False), ("seed.unread", True)])
def test_changing_a_seed_that_a_built_model_read_starts_a_new_build(selection, changed_seed, is_same_build):
    checksums = {"seed.codes": "1", "seed.unread": "1"}
    state, _ = apply_runs(("load", "staged", "shots"), seed_checksums=checksums)
    run = Run(NODES, dict.fromkeys(selection, "success"), seed_checksums=checksums | {changed_seed: "2"})
    assert ("shots" in state.apply_run(run).built) == is_same_build


@pytest.mark.parametrize(
    ("parent_id", "message"),
    [("source.cleansheet.cleansheet_raw.files", r"club reads the source .* cleansheet\.raw_source"), ("fit", "tag")],
)
def test_node_that_could_read_an_earlier_build_is_rejected_only_upstream_of_a_public_model(parent_id, message):
    nodes = NODES | {"club": Node("club", parents=[parent_id])}
    Run(nodes).validate_dependencies()
    with pytest.raises(LakeError, match=message):
        Run(nodes | {"report": Node("report", parents=["club"], is_public=True)}).validate_dependencies()


def test_raw_source_may_be_read_downstream_of_the_load():
    Run(
        {
            "model.cleansheet.raw_load": Node("raw_load"),
            "staged": Node("staged", parents=["model.cleansheet.raw_load"]),
            "club": Node("club", parents=["staged", "source.cleansheet.cleansheet_raw.files"], is_public=True),
        }
    ).validate_dependencies()


@given(st.lists(st.sets(st.sampled_from([name for name, node in NODES.items() if node.is_model])), min_size=1))
def test_every_built_model_reads_the_current_version_of_its_parents(selections):
    state, versions, parent_versions = BuildState(), {}, {}
    for run_index, selection in enumerate(selections):
        run = Run(NODES, dict.fromkeys(selection, "success"))
        for name in filter(selection.__contains__, NODES):
            versions[name] = run_index
            parent_versions[name] = {parent: versions.get(parent) for parent in run.iter_parent_models(name)}
        state = state.apply_run(run)
        for name in state.built:
            assert parent_versions[name].keys() <= state.built
            assert all(versions[parent] == version for parent, version in parent_versions[name].items())


def test_state_survives_a_round_trip_and_a_damaged_file_is_an_empty_state(tmp_path):
    state, path = apply_runs(FULL_BUILD)[0], tmp_path / "state.json"
    write_build_state(path, state)
    assert read_build_state(path) == state
    path.write_bytes(b'{"built": ["\xa5')
    assert read_build_state(path) == BuildState()
