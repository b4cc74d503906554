"""Plain tables, FotMob, statsbombpy and corrections in a build, compared with `cleansheet score`."""

import io
import shutil

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import cleansheet
from cleansheet.ingest.providers.shot_tables import spreadsheet
from support.harness import build_lake, fetch_row, fetch_rows, fetch_scalar, read_json, run_program, write_json
from support.shot_files import SHEET, SHOT_MAP, flatten_events

SCORES = ["psxg", "psxg_positioned", "psxg_reference", "xs", "xg"]
# A red card, a keeper changed at half time, extra time with a shoot-out, and an own goal.
MATCHES = ("3754203", "3754157", "7581", "7577")
SHOT_IDS = spreadsheet.parse_file("", SHEET.encode()).tables["shots"]["shot_id"].to_pylist()
CORRECTIONS = f"""\
Provider;Match ID;Shot ID;Corrected outcome;Corrected goalkeeper ID;Corrected goalkeeper name
spreadsheet;2025-03-15_academy_united;{SHOT_IDS[-1]};Goal;;JO REYES
spreadsheet;2025-03-15_academy_united;{SHOT_IDS[-2]};;trialist;A Trialist
;;nothing;goal;;
;;1;goal;;
fotmob;7;6;;;Nobody
fotmob;7;3;goal;;
fotmob;7;3;saved;;
fotmob;7;4;;11;
"""


@pytest.fixture(scope="module")
def input_directory(sample, tmp_path_factory):
    directory = tmp_path_factory.mktemp("tables")
    for name in ("fotmob", "statsbombpy-export"):
        shutil.copytree(sample("providers") / name, directory, dirs_exist_ok=True, copy_function=shutil.copyfile)
    raw = [sample("statsbomb-whole") / "events" / f"{match}.json" for match in MATCHES]
    for file in raw:
        write_json(directory / f"99{file.name}", read_json(file))
    flatten_events(*raw[:2]).to_csv(directory / "whole.csv")
    flatten_events(*raw[2:]).to_parquet(directory / "whole.parquet")
    flatten_events(directory / "997577.json").to_csv(directory / "again.csv")
    filtered_events = flatten_events(raw[3]).query("type in ('Starting XI', 'Half End', 'Shot', 'Goal Keeper')")
    filtered_events.assign(match_id=1, id="x" + filtered_events.id).drop(columns="related_events").to_csv(
        directory / "picked.csv"
    )
    (directory / "numbered.csv").write_text("match_id,shot_id,shooting_team,defending_team,outcome\nn,1,A,B,own_goal")
    for name, text in {"sheet.csv": SHEET, "map.txt": SHOT_MAP, "fixes.csv": CORRECTIONS}.items():
        (directory / name).write_text(text)
    run_program("cleansheet", "score", directory / "sheet.csv", "--out", directory / "scored.xlsx")
    run_program("cleansheet", "template", "shots", "--out", directory / "blank.xlsx")
    run_program("cleansheet", "template", "corrections", "--out", directory / "blank.csv")
    return directory


@pytest.fixture(scope="module")
def lake(input_directory, tmp_path_factory):
    return build_lake(input_directory, tmp_path_factory.mktemp("tables_lake"), "--model-source", "shipped")


def fetch_frame(lake, query):
    with cleansheet.connect(lake) as marts:
        return marts.sql(query).df()


def fetch_rejection_reasons(lake, path):
    return [reason for (reason,) in fetch_rows(lake, "select reason from rpt_rejected_inputs where path = ?", path)]


def test_plain_table_attributes_shots_to_named_keepers(lake):
    assert fetch_rows(
        lake,
        """select goalkeeper_name, shots_faced, shots_on_target, goals_conceded, own_goals_conceded, minutes_played,
        is_home, match_result from fct_goalkeeper_stats where match_id = '2025-03-01_academy_rovers' order by 1""",
    ) == [("Jo Reyes", 2, 1, 1, 0, None, None, None), ("Sam Ng", 2, 2, 1, 1, None, None, None)]
    assert fetch_rows(
        lake, "select clock, period, psxg_model from fct_shots where match_id like '2025-03-01%' order by event_order"
    ) == [("12:00", 1, "psxg_basic"), ("47:00", 1, "psxg_penalty"), ("80:00", 2, "psxg_2d"), ("85:00", 2, None)]


def test_match_with_a_rejected_row_has_no_totals(lake):
    (reason,) = fetch_rejection_reasons(lake, "sheet.csv")
    assert reason.startswith("row 8: outcome is 'gaol', not one of")
    assert (
        fetch_scalar(lake, "select shots_on_target from fct_goalkeeper_stats where match_id like '2025-03-08%'") is None
    )
    assert fetch_scalar(lake, "select count(psxg) from fct_shots where match_id like '2025-03-08%'") == 1


def test_scored_tables_are_skipped_and_blank_templates_are_listed(lake):
    assert fetch_rejection_reasons(lake, "scored.xlsx") == []
    for path in ("blank.xlsx", "blank.csv"):
        assert fetch_rejection_reasons(lake, path) == ["it has no rows, so it holds no shots or other data"]
    assert fetch_scalar(lake, "select count(*) from fct_shots where provider = 'spreadsheet'") == 8


def test_corrections_are_applied_and_invalid_ones_reported(lake):
    assert fetch_rows(
        lake,
        """select goalkeeper_name, saves, goals_conceded from fct_goalkeeper_stats
        where match_id like '2025-03-15%' order by 1""",
    ) == [("A Trialist", 1, 0), ("Jo Reyes", 0, 1), ("Sam Ng", 1, 0)]
    assert fetch_scalar(lake, "select count(*) from fct_shots where is_corrected") == 2
    assert fetch_rejection_reasons(lake, "fixes.csv") == [
        "row 4: the correction matches no shot",
        "row 5: the correction matches several shots: give provider and match_id",
        "row 6: no such keeper is in the data: for a new one, give both an id and a name",
        "row 7: another row corrects the same shot differently",
        "row 8: another row corrects the same shot differently",
        "row 9: that keeper played for the team that shot",
    ]


def test_fotmob_blocks_duplicates_and_missing_keepers(lake):
    assert fetch_rows(
        lake,
        """select shot_id, outcome, start_depth_m, start_shooter_right_m, crossing_shooter_right_m, end_height_m,
        provider_psxg, clock from fct_shots where match_key = 'fotmob:7' order by event_order limit 4""",
    ) == [
        ("1", "saved", 10, -3, 2, 0.5, 0.2, "07:00"),
        ("1#2", "goal", 6, 0, -3, 2, 0.8, "19:00"),
        ("3", "blocked", 20, 4, None, None, None, "29:00"),
        ("4", "blocked", 6, 4, None, None, None, "30:00"),
    ]
    assert fetch_rejection_reasons(lake, "map.txt") == ["row 3: it repeats row 2, and the shot counts once"]
    # Keeper 11 is named on one of two shots on target, and keeper 21 on none of the blocks.
    assert fetch_rows(
        lake,
        """select goalkeeper_id, team_id, shots_on_target, own_goals_conceded, shots_faced from fct_goalkeeper_stats
        where match_key = 'fotmob:7' order by 1""",
    ) == [("11", "10", None, None, None), ("21", "20", 2, 1, None)]


def test_season_with_few_named_keepers_is_incomplete(lake):
    query = """select distinct is_fair_sample, team_matches_unattributed > 0 from fct_goalkeeper_seasons
        where season_key = (select arg_max(season_key, matches) from dim_competitions where provider = 'fotmob')"""
    assert fetch_rows(lake, query) == [(False, True)]
    assert "* Not every match" in run_program("cleansheet", "keepers", "--provider", "fotmob", "--home", lake).stdout


def test_shots_without_a_match_are_scored_and_reported(lake):
    assert fetch_row(
        lake, "select count(*), count(psxg), count(goalkeeper_id) from fct_shots where match_id is null"
    ) == (
        3217 - 18,
        1098,
        0,
    )
    path, detail = fetch_row(lake, "select source_path, detail from rpt_checks where check_name = 'shots_have_a_match'")
    assert fetch_scalar(lake, "select count(match_key) from fct_shots anti join dim_matches using (match_key)") == 0
    assert path == "epl_10312022_shots.csv"
    assert "unattributed" in detail


def test_psxg_auc_is_within_a_hundredth_of_xgot(lake):
    shots = fetch_frame(lake, "from fct_shots where competition_name = 'Super Lig' and is_on_target and not is_penalty")
    assert len(shots) == 927
    assert roc_auc_score(shots.is_goal, shots.psxg) > roc_auc_score(shots.is_goal, shots.provider_psxg) - 0.01
    assert fetch_rows(lake, "select distinct provider from fct_shots where psxg_model = 'psxg_with_provider_xg'") == [
        ("fotmob",)
    ]


@pytest.mark.parametrize(
    ("mart", "order", "columns"),
    [
        ("fct_shots", "shot_id", [*SCORES, "goalkeeper_id", "clock", "play_type", "save_handling", "defenders_json"]),
        ("fct_goalkeeper_stats", "goalkeeper_id", None),
    ],
)
def test_flattened_matches_equal_raw_matches(lake, mart, order, columns):
    for match in MATCHES:
        raw, export = (
            fetch_frame(lake, f"from {mart} where match_id = '{name}' order by {order}")
            for name in (f"99{match}", match)
        )
        compared = columns or [name for name in raw if not name.endswith(("_key", "match_id"))]
        assert len(raw)
        pd.testing.assert_frame_equal(raw[compared], export[compared])
    assert fetch_rejection_reasons(lake, "again.csv") == ["match 997577 is also in 997577.json, which is used instead"]


def test_shots_only_export_has_null_match_metrics(lake):
    match_filter = "match_id in (select match_id from dim_matches where source_path like 'euro%')"
    assert fetch_row(
        lake,
        f"""select count(*), count(own_goals_conceded), count(minutes_played), count(passes), count(match_result)
        from fct_goalkeeper_stats where {match_filter}""",
    ) == (12, 0, 0, 0, 0)
    assert fetch_row(
        lake,
        f"""select count(*), count(psxg_positioned), count(*) filter (play_type = 'open_play')
        from fct_shots where {match_filter}""",
    ) == (157, 47, 0)


def test_export_missing_its_own_goal_has_no_clean_sheet(lake):
    """Morocco 0, Iran 1, by an own goal."""
    metrics = "is_clean_sheet, own_goals_conceded, minutes_played, match_result"
    assert (
        fetch_rows(lake, f"select {metrics} from fct_goalkeeper_stats where match_key = 'statsbomb:1'")
        == [(None,) * 4] * 2
    )


@pytest.mark.parametrize(
    ("name", "id_column"),
    [
        ("turkey_stsl_final.csv", "id"),
        ("epl_10312022_shots.csv", "shot_id"),
        ("euro_2024_six_matches.csv", "id"),
        ("whole.parquet", "id"),
    ],
)
def test_score_matches_the_build(input_directory, lake, tmp_path, name, id_column):
    run_program("cleansheet", "score", input_directory / name, "--out", tmp_path / "out.csv")
    input_frame = (
        pd.read_csv(input_directory / name) if name.endswith(".csv") else pd.read_parquet(input_directory / name)
    )
    written = pd.read_csv(tmp_path / "out.csv", low_memory=False)
    assert list(written)[: input_frame.shape[1]] == list(input_frame)
    assert list(written[id_column]) == list(input_frame[id_column])
    built = fetch_frame(lake, "from fct_shots where coalesce(match_id, '') not like '99%'").drop_duplicates("shot_id")
    expected = built.set_index("shot_id").reindex(input_frame[id_column].astype(str))[SCORES]
    assert expected.psxg.count() > 10
    for scored in (written, cleansheet.score(input_frame)):
        np.testing.assert_allclose(scored[SCORES], expected, atol=1e-9)


def test_score_matches_the_build_for_a_plain_table(lake):
    scored = cleansheet.score(pd.read_csv(io.StringIO(SHEET))).query("outcome not in ('gaol', 'own_goal')")
    built = fetch_frame(lake, "from fct_shots where provider = 'spreadsheet' order by match_id, event_order")
    np.testing.assert_allclose(scored[SCORES], built[SCORES], atol=1e-9)


def test_exported_fct_shots_reproduces_its_scores(lake, tmp_path):
    built = fetch_frame(lake, "from fct_shots")
    built.to_csv(tmp_path / "shots.csv", index=False)
    run_program("cleansheet", "score", tmp_path / "shots.csv", "--out", tmp_path / "out.parquet")
    for scored in (pd.read_parquet(tmp_path / "out.parquet"), cleansheet.score(built.drop(columns=SCORES))):
        np.testing.assert_allclose(scored[SCORES], built[SCORES], atol=1e-5)
