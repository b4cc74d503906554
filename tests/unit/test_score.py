"""Scoring without a lake, and validation of the plain shot table."""

import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cleansheet
from cleansheet.errors import CleansheetError
from cleansheet.ingest.providers.shot_tables import spreadsheet, vocabulary
from cleansheet.scoring import score_file
from cleansheet.tabular import read_table
from cleansheet.tabular.templates import write_template
from support.shot_files import GOAL_MOUTH_COLUMNS, SHEET, SHOT, SHOT_MAP


def score_shot(**columns):
    return cleansheet.score(pd.DataFrame([columns])).iloc[0]


@pytest.mark.parametrize(
    "position",
    [
        {"x_m": 94.5, "y_m": 27.2, "pitch_length_m": 105, "pitch_width_m": 68},
        {"X (pct)": 90, "Y (pct)": 40, "Pitch length (m)": 105, "Pitch width (m)": 68},
        {"start_depth_yd": 10.5 / 0.9144, "start_shooter_right_cm": "-680,0"},
    ],
)
def test_equivalent_units_give_equal_scores(position):
    assert score_shot(**GOAL_MOUTH_COLUMNS, **position).psxg == pytest.approx(score_shot(**SHOT).psxg)


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        (GOAL_MOUTH_COLUMNS | {"x": 90, "y": 40}, "need their unit and the pitch's size"),
        (GOAL_MOUTH_COLUMNS | {"x_m": 90, "y_m": 40}, "need their unit and the pitch's size"),
        (SHOT | {"keeper_depth": 2}, "keeper_depth does not state a known unit"),
        ({"name": "x"}, "the column outcome is missing"),
    ],
)
def test_missing_units_or_unknown_format_raise(columns, reason):
    with pytest.raises(CleansheetError, match=reason):
        score_shot(**columns)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"goal_mouth_shooter_right_m": 6}, "placed outside the goal"),
        ({"outcome": None}, "outcome is empty"),
    ],
)
def test_invalid_row_is_kept_with_a_rejection_reason(change, reason):
    result = cleansheet.score(pd.DataFrame([SHOT | change, SHOT], index=["a", "a"]))
    assert list(result.index) == ["a", "a"]
    assert list(result.psxg.isna()) == [True, False]
    assert reason in result.rejected_reason.iloc[0]


@pytest.mark.parametrize("depth", ["far", float("inf"), None])
def test_invalid_position_is_scored_as_unknown(depth):
    with pytest.warns(UserWarning, match="the row is used without that cell"):
        result = cleansheet.score(pd.DataFrame([SHOT | {"start_depth_m": depth}, SHOT]))
    assert result.psxg[0] == score_shot(**GOAL_MOUTH_COLUMNS).psxg


@settings(max_examples=15)
@given(st.floats(1, 40), st.floats(-20, 20), st.floats(-3.6, 3.6), st.floats(0, 2.4))
def test_psxg_is_invariant_under_mirroring(depth, right, crossing, height):
    shots = pd.DataFrame(
        {"start_shooter_right_m": [right, -right], "goal_mouth_shooter_right_m": [crossing, -crossing]}
    )
    first, second = cleansheet.score(shots.assign(outcome="goal", start_depth_m=depth, goal_mouth_height_m=height)).psxg
    assert first == pytest.approx(second, abs=1e-8)


def test_scores_do_not_depend_on_outcome_or_xgot():
    assert score_shot(**SHOT).psxg == score_shot(**SHOT | {"outcome": "goal", "provider_xg": 0.9}).psxg
    shots = pd.read_csv(io.StringIO(SHOT_MAP))
    np.testing.assert_array_equal(
        cleansheet.score(shots).psxg, cleansheet.score(shots.assign(expectedGoalsOnTarget=0.5)).psxg
    )


def test_concurrent_calls_match_a_batch_call():
    depths = [6.0, 12.0, 18.0, 24.0] * 3
    with ThreadPoolExecutor(4) as pool:
        concurrent_scores = list(pool.map(lambda depth: score_shot(**SHOT | {"start_depth_m": depth}).psxg, depths))
    assert concurrent_scores == list(
        cleansheet.score(pd.DataFrame([SHOT | {"start_depth_m": depth} for depth in depths])).psxg
    )


def test_empty_frame_and_conflicting_input_column():
    assert cleansheet.score(pd.DataFrame([SHOT]).iloc[:0]).psxg.empty
    assert score_shot(**SHOT, xg=0.5).input_xg == 0.5


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
def test_output_formats_preserve_rows_and_text(tmp_path, suffix):
    (tmp_path / "in.csv").write_text(SHEET.replace(",", ";").replace(".", ","), encoding="utf-16")
    summary = score_file(tmp_path / "in.csv", tmp_path / f"out{suffix}")
    assert summary[-1].startswith("  row 8: outcome is 'gaol'")
    output = read_table((tmp_path / f"out{suffix}").read_bytes(), ["psxg"])
    expected = cleansheet.score(pd.read_csv(io.StringIO(SHEET)))
    assert output.cells.column_names == list(expected)
    np.testing.assert_allclose(output.read_numbers("psxg").to_pandas(), expected.psxg, atol=1e-8)
    assert output.read_text("goal_mouth_height_m")[0].as_py() == "0.4"
    assert output.read_text("shooting_team")[-1].as_py() == ("'=United" if suffix == ".csv" else "=United")


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_possible_thousands_separator_is_preserved(tmp_path, suffix):
    shots = pd.DataFrame([SHOT] * 2).assign(crowd=["12,500", "950"], speed=["12,500", "9,5"])
    shots.to_csv(tmp_path / "in.csv", index=False)
    score_file(tmp_path / "in.csv", tmp_path / f"out{suffix}")
    output = (pd.read_csv if suffix == ".csv" else pd.read_parquet)(tmp_path / f"out{suffix}")
    assert (list(output.crowd), list(output.speed)) == (["12,500", "950"], [12.5, 9.5])


def test_filled_template_is_parsed_and_never_overwritten(tmp_path):
    write_template(vocabulary.TEMPLATE, tmp_path / "shots.csv")
    with (tmp_path / "shots.csv").open("a") as file:
        file.write("2025-03-01,U18,2025,Rovers,Academy,Sam,Al,1,12,saved,cross,head,6,2,-2.5,1\n")
    result = spreadsheet.parse_file("shots.csv", (tmp_path / "shots.csv").read_bytes())
    assert (len(result.tables["shots"]), result.rejected_rows) == (1, ())
    with pytest.raises(CleansheetError, match="exists already"):
        write_template(vocabulary.TEMPLATE, tmp_path / "shots.csv")


@pytest.mark.parametrize(
    ("invalid_row", "incomplete"),
    [
        ("2025-13-45,U18,Rovers,Academy,Sam Ng,1,goal", {"2025-03-01_academy_rovers"}),
        ("2025-03-15,U18,,Academy,Sam Ng,1,goal", {"2025-03-15_academy_united"}),
        (",,,,Sam Ng,1,goal", {"2025-03-01_academy_rovers", "2025-03-08_academy_city", "2025-03-15_academy_united"}),
        ("Typed by the coach", set()),
    ],
)
def test_rejected_row_marks_every_candidate_match_incomplete(invalid_row, incomplete):
    result = spreadsheet.parse_file("", (SHEET.replace("gaol", "goal") + invalid_row).encode())
    assert len(result.rejected_rows) == 1
    assert {shot["match_id"] for shot in result.tables["shots"].to_pylist() if not shot["is_complete"]} == incomplete
