"""Matches with missing events or fields give null metrics and warnings, never false zeros."""

import csv
import io
import json

import pytest
from click.testing import CliRunner

from cleansheet.cli import main
from cleansheet.simulation import write_league
from support.harness import (
    fetch_row,
    fetch_rows,
    fetch_scalar,
    read_json,
    run_program,
    write_json,
)

UNSAFE_NAME = "=<script>'; {{ x }}"


@pytest.fixture(scope="module")
def incomplete_lake(tmp_path_factory):
    """A lake in which several matches each have one defect. Returns its home and the build's output."""
    data, home = tmp_path_factory.mktemp("incomplete_lake"), tmp_path_factory.mktemp("lake")
    write_league(data, clubs=4, rounds=2)

    def filter_events(match_number, is_kept):
        file = data / f"events/{9000000 + match_number}.json"
        write_json(file, [event for event in read_json(file) if is_kept(event)])

    def build_field_remover(*path):
        def remove_field(event):
            if "shot" in event:
                (event["shot"] if len(path) == 2 else event).pop(path[-1], None)
            return True

        return remove_field

    (data / "sheet.csv").write_text(
        "date,shooting_team,defending_team,outcome,start_depth_m,start_shooter_right_m\n"
        "2020-01-01,Reds,Blues,goal,10,0\n2020-01-01,Reds,Blues,what?,10,0\n2020-01-02,Reds,Blues,saved,10,0\n"
    )
    (data / "events/9000001.json").write_text('[{"index": 1, "period": 1, "timestamp"')
    filter_events(2, lambda event: "shot" not in event)
    filter_events(3, lambda event: event["period"] == 1)
    filter_events(4, build_field_remover("shot", "freeze_frame"))
    filter_events(5, build_field_remover("shot", "end_location"))
    filter_events(6, build_field_remover("location"))
    for number, field in ((9, "position"), (10, "related_events"), (11, "location")):
        filter_events(number, lambda event, field=field: [event.pop(field, None)])
    filter_events(12, lambda event: "shot" in event or "goalkeeper" in event)
    filter_events(13, lambda event: event["period"] > 1)

    def truncate_periods(event, periods):
        if event["period"] not in periods or event["timestamp"] < "00:35":
            return True
        event["timestamp"] = "00:35:00.000"
        return event["type"]["name"] == "Half End"

    filter_events(14, lambda event: truncate_periods(event, periods=[2]))
    filter_events(8, lambda event: truncate_periods(event, periods=[1, 2]))
    for file in (data / "matches").rglob("*.json"):
        records = [record for record in read_json(file) if record["match_id"] != 9000012]
        write_json(
            file, [record | {"home_score": 17} if record["match_id"] == 9000007 else record for record in records]
        )
    keeper = next(event["player"]["name"] for event in read_json(data / "events/9000008.json") if "goalkeeper" in event)
    for file in (data / "events").iterdir():
        if file.stem != "9000001":
            file.write_text(json.dumps(read_json(file)).replace(json.dumps(keeper), json.dumps(UNSAFE_NAME)))
    return home, run_program("cleansheet", "build", data, "--home", home).stdout


def test_unreadable_file_is_listed_and_the_rest_builds(incomplete_lake):
    home, output = incomplete_lake
    assert "events/9000001.json: not valid JSON" in output
    assert fetch_scalar(home, "select path from rpt_rejected_inputs where path != 'sheet.csv'") == "events/9000001.json"
    assert fetch_scalar(home, "select count(*) from dim_matches where provider = 'statsbomb'") == 14


def test_match_with_no_shots_or_no_end_is_never_a_clean_sheet(incomplete_lake):
    query = "select distinct is_clean_sheet, shots_on_target is null from fct_goalkeeper_stats where match_id = ?"
    assert fetch_rows(incomplete_lake[0], query, "9000002") == [(None, True)]
    assert fetch_rows(incomplete_lake[0], query, "9000003") == [(None, False)]
    assert fetch_scalar(incomplete_lake[0], "select is_finished from dim_matches where match_id = '9000013'") is False
    assert (
        fetch_scalar(
            incomplete_lake[0], "select max(minutes_played) from fct_goalkeeper_stats where match_id = '9000003'"
        )
        == 45
    )


def test_suspended_match_is_not_finished_and_a_youth_match_is(incomplete_lake):
    query = "select is_finished, end_minute from dim_matches where match_id = ?"
    assert fetch_row(incomplete_lake[0], query, "9000014") == (False, 80)
    assert fetch_row(incomplete_lake[0], query, "9000008") == (True, 70)
    minutes = "select sum(minutes_played) from fct_goalkeeper_stats where match_id = '9000008' group by team_id"
    assert fetch_rows(incomplete_lake[0], minutes) == [(70,), (70,)]


@pytest.mark.parametrize(
    ("match_id", "model"), [("9000004", "psxg_basic"), ("9000005", "psxg_unplaced"), ("9000006", "psxg_rate")]
)
def test_shot_that_lacks_a_feature_gets_the_best_model_left(incomplete_lake, match_id, model):
    query = "select distinct psxg_model from fct_shots where match_id = ? and is_on_target and not is_penalty"
    assert fetch_scalar(incomplete_lake[0], query, match_id) == model


@pytest.mark.parametrize(
    ("match_id", "unknown"),
    [
        ("9000009", "passes, actions_outside_box, errors_leading_to_shot, red_cards"),
        ("9000010", "crosses_stopped"),
        ("9000011", "passes_launched, crosses_faced, actions_outside_box"),
        ("9000012", "own_goals_conceded, match_result, errors_leading_to_shot"),
    ],
)
def test_metrics_of_missing_fields_are_null_not_zero(incomplete_lake, match_id, unknown):
    query = f"select distinct shots_on_target is not null, {unknown} from fct_goalkeeper_stats where match_id = ?"
    has_shots, *metrics = fetch_row(incomplete_lake[0], query, match_id)
    assert has_shots
    assert set(metrics) == {None}


def test_match_that_has_lost_shots_is_scored_but_judges_no_model(incomplete_lake):
    assert fetch_scalar(incomplete_lake[0], "select count(psxg) from fct_shots where provider = 'spreadsheet'") == 2
    judged = "select shots from fct_model_metrics where (model, split, subgroup) = ('xg', 'shipped', 'spreadsheet')"
    assert fetch_scalar(incomplete_lake[0], judged) == 1


def test_match_that_does_not_reconcile_is_reported_and_has_no_shot_totals(incomplete_lake):
    home, output = incomplete_lake
    totals = "select distinct goals_conceded, goals_prevented, is_clean_sheet from fct_goalkeeper_stats"
    assert fetch_rows(home, f"{totals} where match_id = '9000007'") == [(None, None, None)]
    assert "17 by the listed score" in output
    assert fetch_scalar(home, "select is_reconciled from dim_matches where match_id = '9000007'") is False


def test_name_stays_text(incomplete_lake):
    def read_names(output_format, parse):
        arguments = ["keepers", "--home", str(incomplete_lake[0]), "--format", output_format]
        output = CliRunner().invoke(main, arguments, catch_exceptions=False).stdout
        return {record["goalkeeper_name"] for record in parse(io.StringIO(output))}

    assert UNSAFE_NAME in read_names("json", json.load)
    assert f"'{UNSAFE_NAME}" in read_names("csv", csv.DictReader)
