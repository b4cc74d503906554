"""In a clone, dbt behaves as its manual says: snapshots, incremental models, public models, retry and freshness."""

import os

import duckdb
import pytest

from cleansheet.simulation import write_league
from support.harness import (
    copy_dbt_project,
    fetch_rows,
    fetch_scalar,
    read_json,
    run_program,
    start_program,
    wait_for_output,
    write_files,
)

USER_FILES = {
    "snapshots/history.yml": """
        snapshots:
          - name: competition_history
            relation: ref('match_count')
            config: {schema: snapshots, unique_key: id, strategy: check, check_cols: all}
    """,
    "models/club/match_count.sql": "select 1 as id, count(*) as matches from {{ ref('dim_matches') }}",
    "models/club/match_count_history.sql": "select matches, dbt_valid_to from {{ ref('competition_history') }}",
    "models/club/build_history.sql": "{{ config(materialized='incremental') }} from {{ ref('match_count') }}",
    "models/club/gate.sql": """
        select matches from {{ ref('match_count') }}
        where if({{ env_var('FAIL_GATE', 'false') }}, error('The gate failed'), true)
    """,
    "models/club/club.yml": """
        models:
          - {name: match_count_history, config: {access: public}}
          - {name: build_history, config: {access: public}}
          - name: gate
            description: The club's table.
            columns: [{name: Matches, description: It's a count.}, {name: absent, description: Not a column.}]
            config:
              access: public
              materialized: table
              persist_docs: {relation: true}
              indexes: [{columns: [matches]}]
    """,
}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A clone with a user's own models, in which a first build of three matches has been published."""
    directory = copy_dbt_project(tmp_path_factory.mktemp("clone"))
    write_files(directory, USER_FILES)
    write_league(directory / "data", clubs=2, rounds=2)
    os.utime(directory / "data/events/9000001.json", (0, 0))
    assert "Published 3 matches" in run_program("dbt", "build", cwd=directory).stdout
    return directory


def test_public_models_are_published_without_a_contract(clone):
    tables = dict(fetch_rows(clone / "lake", "select table_name, comment from duckdb_tables()"))
    assert tables["gate"] == "The club's table."
    assert {"match_count_history", "build_history"} <= tables.keys()
    assert "match_count" not in tables
    assert (
        fetch_scalar(clone / "lake", "select comment from duckdb_columns() where table_name = 'gate'")
        == "It's a count."
    )
    assert any(clone.glob("lake/releases/*/match_count_history.parquet"))


def test_persist_docs_and_indexes_are_applied(clone):
    with duckdb.connect(clone / "lake/.cleansheet/build.duckdb", read_only=True) as database:
        query = "select comment, index_count from duckdb_tables() where table_name = 'gate'"
        assert database.sql(query).fetchall() == [("The club's table.", 1)]


def test_source_freshness_reports_the_newest_input_file(clone):
    run_program("dbt", "source", "freshness", cwd=clone)
    (result,) = read_json(clone / "target/sources.json")["results"]
    assert result["status"] == "pass"
    assert 0 < result["max_loaded_at_time_ago_in_s"] < 3600


def test_history_survives_a_kill_a_failure_and_a_retry(clone):
    home = clone / "lake"
    with start_program("dbt", "build", cwd=clone) as process:
        wait_for_output(process, "int_shots")
        process.kill()
    (clone / "data/events/9000002.json").unlink()

    output = run_program("dbt", "build", cwd=clone, ok=False, FAIL_GATE="true", CLEANSHEET_ALLOW_REMOVALS=1).stdout
    assert "Nothing was published" in output
    assert fetch_scalar(home, "select count(*) from dim_matches") == 3

    assert "Published 2 matches" in run_program("dbt", "retry", cwd=clone).stdout
    assert fetch_rows(home, "from gate") == [(2,)]
    assert fetch_rows(home, "select matches from build_history order by all") == [(2,), (3,)]
    history = "select matches, dbt_valid_to is null from match_count_history order by all"
    assert fetch_rows(home, history) == [(2, True), (3, False)]
    assert list(home.glob("*-edited-*")) + list(home.glob("*-damaged-*")) == []


def test_selection_says_that_it_did_not_publish(clone):
    releases = list((clone / "lake/releases").iterdir())
    assert "Nothing was published" in run_program("dbt", "build", "--select", "gate", cwd=clone).stdout
    assert list((clone / "lake/releases").iterdir()) == releases
