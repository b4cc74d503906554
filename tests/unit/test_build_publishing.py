"""A user's models are published whatever their names, and a change to any project file causes a rebuild."""

import duckdb
import pytest

from cleansheet.build import builder
from cleansheet.build.dbt_plugin import Plugin
from cleansheet.build.dbt_runner import Settings
from cleansheet.build.hooks import RunHooks
from cleansheet.build.run_description import Node, Run
from cleansheet.errors import LakeError
from cleansheet.ingest.load_state import read_load_state
from cleansheet.lake.paths import LakePaths
from support.harness import write_files

# The tables that publishing itself reads.
REQUIRED_TABLES = {
    "rpt_checks": "select '' as match_key, '' as detail, 'warning' as severity",
    "dim_models": "select 'psxg_reference' as model, 1 as model_hash",
    "fct_model_coefficients": """select 'psxg_reference' as model, 1 as model_hash, range as place, 'x' as term,
        1 as coefficient, 0 as mean, 1 as scale from range(2)""",
}


@pytest.fixture
def lake(tmp_path):
    lake = LakePaths(tmp_path / "lake")
    lake.private_directory.mkdir(parents=True)
    return lake


@pytest.fixture
def build_with_model(lake, monkeypatch):
    """Return a function that runs `Builder.build` with one user's public model, on a stub of dbt."""

    def build(name, definition, *, is_selected=True):
        nodes = {key: Node(key, f'"build"."main"."{key}"', is_public=True) for key in (*REQUIRED_TABLES, name)}
        run = Run(nodes, dict.fromkeys(nodes if is_selected else REQUIRED_TABLES, "success"))
        with duckdb.connect(lake.build_database) as connection:
            for table_name, query in REQUIRED_TABLES.items():
                connection.execute(f"create table {table_name} as {query}")
            connection.execute(definition)
            hooks = RunHooks(lake, connection, defer_publishing=True)
            monkeypatch.setattr(Plugin, "hooks", hooks, raising=False)
            monkeypatch.setattr(builder, "run_dbt", lambda *args, **kwargs: hooks.finish_run(run))
            builder.Builder(lake, Settings()).build(read_load_state(lake))
        with duckdb.connect(lake.database, read_only=True) as release:
            return release.sql(f'from "{name}"').fetchall()

    return build


def test_table_with_a_parenthesis_in_its_name_is_published(build_with_model):
    assert build_with_model("goals (late)", 'create table "goals (late)" as select 1.5::decimal(2, 1)') == [(1.5,)]


def test_view_with_a_relative_path_is_read_from_dbts_working_directory(build_with_model, lake, tmp_path, monkeypatch):
    write_files(tmp_path, {"goals.csv": "build\nprevious", "lake/goals.csv": "build\ncurrent"})
    monkeypatch.chdir(tmp_path)
    assert build_with_model("goals", "create view goals as from read_csv('goals.csv')") == [("current",)]


def test_error_names_the_model_that_cannot_be_published(build_with_model, lake):
    with pytest.raises(LakeError, match=r"notes could not be copied: .*VARIANT"):
        build_with_model("notes", "create view notes as select 1::variant as note")
    assert not lake.database.exists()


def test_selector_that_omits_a_public_model_is_an_error(build_with_model):
    with pytest.raises(LakeError, match="omits some public models"):
        build_with_model("goals", "create table goals as select 1", is_selected=False)


@pytest.mark.parametrize("path", ["selectors.yml", "models/club.yaml", "models/club.md", "dbt_packages/utils/key.sql"])
def test_project_digest_changes_with_any_project_file(tmp_path, path):
    digest = builder.compute_project_digest(tmp_path)
    write_files(tmp_path, {path: "text"})
    assert builder.compute_project_digest(tmp_path) != digest


def test_project_digest_changes_when_a_model_is_renamed(tmp_path):
    write_files(tmp_path, {"models/goals.sql": "select 1"})
    digest = builder.compute_project_digest(tmp_path)
    (tmp_path / "models/goals.sql").rename(tmp_path / "models/late_goals.sql")
    assert builder.compute_project_digest(tmp_path) != digest
