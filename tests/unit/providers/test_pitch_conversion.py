"""The macros that convert Opta's and Wyscout's coordinates to metres."""

from functools import cache

import duckdb
import jinja2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from support.harness import ROOT

YARD_M = 0.9144


@cache
def load_macros():
    names = ["formulas/geometry", "providers/percent_pitch", "providers/opta", "providers/wyscout"]
    source = "".join((ROOT / "macros" / f"{name}.sql").read_text(encoding="utf-8") for name in names)
    return jinja2.Template(source).module


def evaluate_macro(macro_name, coordinate):
    expression = getattr(load_macros(), macro_name)("coordinate")
    return duckdb.execute(f"select {expression} from (select ?::double as coordinate)", [coordinate]).fetchone()[0]


@pytest.mark.parametrize(
    ("macro_name", "coordinate", "expected_yards"),
    [
        ("convert_opta_depth_m", 83, 18),
        ("convert_opta_depth_m", 50, 60),
        ("convert_opta_right_m", 21.1, 22),
        ("convert_opta_height_m", 19, 4 / 3),
        ("convert_wyscout_depth_m", 90, 12),
        ("convert_wyscout_right_m", 19, -22),
    ],
)
def test_pitch_markings_convert_to_their_regulation_distances(macro_name, coordinate, expected_yards):
    assert evaluate_macro(macro_name, coordinate) == approx(expected_yards * YARD_M)


@given(st.sampled_from(["opta", "wyscout"]), st.floats(0, 100))
def test_conversion_is_symmetric(provider, coordinate):
    mirrored_pair = (coordinate, 100 - coordinate)
    assert sum(evaluate_macro(f"convert_{provider}_depth_m", x) for x in mirrored_pair) == approx(120 * YARD_M)
    assert sum(evaluate_macro(f"convert_{provider}_right_m", y) for y in mirrored_pair) == approx(0, abs=1e-9)
