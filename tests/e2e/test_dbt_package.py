"""cleansheet works as a package in another dbt-duckdb project with a stock profile, and changes nothing else there."""

import duckdb
import pytest

from support.harness import copy_dbt_project, read_json, run_program, write_files

PROJECT_FILES = {
    "dbt_project.yml": """
        name: club
        profile: club
        vars: {model_source: ours}
        flags: {send_anonymous_usage_stats: false}
    """,
    "packages.yml": "packages: [{local: ../cleansheet}]",
    "profiles.yml": "club: {target: dev, outputs: {dev: {type: duckdb, path: my-warehouse.duckdb, schema: analytics}}}",
    "macros/clamp.sql": "{% macro clamp() %}'the club macro'{% endmacro %}",
    "models/dim_teams.sql": "select {{ clamp() }} as name",
    "models/club_shots.sql": "{{ config(schema='reports') }} from {{ ref('cleansheet', 'fct_shots') }}",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    directory = tmp_path_factory.mktemp("package")
    copy_dbt_project(directory / "cleansheet")
    write_files(directory / "club", PROJECT_FILES)
    run_program("dbt", "deps", cwd=directory / "club")
    return directory / "club"


def query_warehouse(project, query):
    with duckdb.connect(project / "my-warehouse.duckdb", read_only=True) as warehouse:
        return warehouse.sql(query).fetchall()


def test_building_the_projects_own_model_loads_nothing(project):
    output = run_program("dbt", "build", "--select", "club.dim_teams", cwd=project).stdout
    assert "published" not in output.lower()
    assert query_warehouse(project, "select table_name from information_schema.tables") == [("dim_teams",)]
    assert not (project / "target/cleansheet").exists()


def test_package_builds_the_same_marts_in_its_own_schemas(project, baseline_build):
    run_program("dbt", "build", "--vars", f'{{cleansheet_data: "{baseline_build.data}"}}', cwd=project)

    assert query_warehouse(project, "from analytics_reports.club_shots") == baseline_build.marts["fct_shots"]
    assert query_warehouse(project, "from analytics.dim_teams") == [("the club macro",)]
    assert query_warehouse(project, "from analytics_cleansheet.dim_teams") == baseline_build.marts["dim_teams"]
    other_relations = "select table_name from information_schema.tables where table_schema not like '%cleansheet%'"
    assert sorted(query_warehouse(project, other_relations)) == [("club_shots",), ("dim_teams",)]
    executed = [result["unique_id"] for result in read_json(project / "target/run_results.json")["results"]]
    assert [node_id for node_id in executed if "_study_" in node_id or node_id.startswith("unit_test")] == []
    assert not (project / "lake").exists()
