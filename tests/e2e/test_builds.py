"""Full builds, as users run them."""

import shutil

import duckdb
import pytest

import cleansheet
from cleansheet.simulation import write_league
from support.harness import (
    build_lake,
    fetch_row,
    fetch_rows,
    fetch_scalar,
    read_json,
    read_marts,
    run_program,
    write_json,
)
from support.open_data_server import serve_open_data


def test_simulation_then_fetch_then_build(simulated_lake, tmp_path):
    shutil.copytree(simulated_lake, tmp_path / "lake")
    assert "SIMULATED" in run_program("cleansheet", "keepers", cwd=tmp_path).stdout
    write_league(tmp_path / "server", seed=5, clubs=4, rounds=1)
    with serve_open_data(tmp_path / "server") as url:
        run_program("cleansheet", "fetch", "--competition", "league", "--url", url, cwd=tmp_path)
    output = run_program("cleansheet", "build", cwd=tmp_path).stdout
    assert "too few shots to fit" in output
    assert "SIMULATED" not in output
    assert fetch_rows(tmp_path / "lake", "select provider, is_simulated, count(*) from dim_matches group by all") == [
        ("statsbomb", False, 6)
    ]
    dbt_log = (tmp_path / "lake/.cleansheet/logs/dbt.log").read_text(encoding="utf-8")
    assert "fct_shots" in dbt_log
    assert "unit_test" not in dbt_log
    assert "Nothing has changed" in run_program("cleansheet", "build", cwd=tmp_path).stdout


def test_simulated_league_fills_and_marks_every_mart(simulated_lake):
    may_be_empty = ("rpt_", "fct_gait")
    for (name,) in fetch_rows(simulated_lake, "select table_name from duckdb_tables()"):
        row_count, marked_count = fetch_row(
            simulated_lake, f"select count(*), count(*) filter (is_simulated) from {name}"
        )
        assert marked_count == row_count, name
        assert row_count > 0 or name.startswith(may_be_empty), name
    assert fetch_rows(simulated_lake, "from rpt_checks") == []


def test_database_and_the_release_hold_the_same_described_marts(simulated_lake):
    (release,) = (simulated_lake / "releases").iterdir()
    with duckdb.connect(simulated_lake / "cleansheet.duckdb", read_only=True) as marts:
        tables = marts.sql("select schema_name, table_name, has_primary_key, comment from duckdb_tables()").fetchall()
        assert {name for _, name, _, _ in tables} == {file.stem for file in release.glob("*.parquet")}
        assert all(schema == "main" and has_key and comment for schema, _, has_key, comment in tables)
        assert not marts.sql("from duckdb_columns() where not internal and coalesce(comment, '') = ''").fetchall()
        copied = marts.execute("from read_parquet(?)", [str(release / "fct_shots.parquet")]).fetchall()
        assert copied == marts.sql("from fct_shots").fetchall()
    with cleansheet.connect(simulated_lake) as marts, pytest.raises(duckdb.Error, match="read-only"):
        marts.execute("delete from fct_shots")


def test_order_and_location_of_files_change_no_number(small_league, tmp_path):
    first = read_marts(build_lake(small_league, tmp_path / "first", "--model-source", "trained"))
    for index, file in enumerate(sorted(small_league.rglob("*.json"), reverse=True)):
        write_json(tmp_path / "scattered" / f"{index:03}" / file.name, read_json(file))
    second = read_marts(build_lake(tmp_path / "scattered", tmp_path / "l'équipe [2]", "--model-source", "trained"))
    assert [name for name in first if first[name] != second[name]] == ["dim_matches"]  # It names the files.


def test_one_goalless_match_is_scored_by_the_shipped_models(small_league, tmp_path):
    events = read_json(small_league / "events/9000001.json")
    goals = [event for event in events if event.get("shot", {}).get("outcome", {}).get("id") == 97]
    # A keeper's event or a key pass whose shot is missing would show the file to be filtered.
    removed_ids = {event_id for goal in goals for event_id in (goal["id"], *goal["related_events"])}
    removed_ids |= {goal["shot"].get("key_pass_id") for goal in goals}
    write_json(tmp_path / "one/1.json", [event for event in events if event["id"] not in removed_ids])
    output = run_program(
        "cleansheet", "build", tmp_path / "one", "--home", tmp_path / "lake", "--model-source", "trained"
    ).stdout
    assert "shipped model: too few shots to fit" in output
    assert fetch_scalar(tmp_path / "lake", "select sum(goals_prevented) from fct_goalkeeper_seasons") > 0


def test_reader_keeps_its_release_and_a_partial_build_is_never_published(simulated_lake, small_league, tmp_path):
    home = shutil.copytree(simulated_lake, tmp_path / "lake")
    settings = {"CLEANSHEET_HOME": home, "CLEANSHEET_DATA": small_league, "DBT_TARGET_PATH": tmp_path / "target"}
    matches = "select count(*) from dim_matches"
    with cleansheet.connect(home) as reader:
        assert "Nothing was published" in run_program("dbt", "build", "--select", "+dim_matches", **settings).stdout
        assert (
            "must be one of" in run_program("dbt", "run", ok=False, CLEANSHEET_MODEL_SOURCE="best", **settings).stdout
        )
        assert fetch_scalar(home, matches) == 139
        run_program("dbt", "run", **settings)
        assert (reader.sql(matches).fetchall(), fetch_scalar(home, matches)) == ([(139,)], 15)


def test_missing_directory_is_an_error_and_never_a_simulation(tmp_path):
    settings = {
        "CLEANSHEET_HOME": tmp_path,
        "CLEANSHEET_DATA": tmp_path / "gone",
        "DBT_TARGET_PATH": tmp_path / "target",
    }
    for program in ("cleansheet", "dbt"):
        assert "gone does not exist" in run_program(program, "build", ok=False, **settings).stdout
    assert "There is no lake" in run_program("cleansheet", "keepers", ok=False, **settings).stdout


def test_dotenv_and_dbt_user_settings_do_not_change_the_build(tmp_path):
    write_league(tmp_path / "data", clubs=2, rounds=1)
    (tmp_path / ".env").write_text("DBT_EMPTY=true\nCLEANSHEET_SCORE_WEIGHTS=missing.csv\n", encoding="utf-8")
    (tmp_path / ".dbt").mkdir()
    (tmp_path / ".dbt" / "user_settings.yml").write_text("flags: {empty: true, select: [x]}\n", encoding="utf-8")
    output = run_program("cleansheet", "build", cwd=tmp_path, HOME=tmp_path, USERPROFILE=tmp_path).stdout
    assert "Published 2 matches" in output
    assert fetch_scalar(tmp_path / "lake", "select count(psxg) from fct_shots") > 0
