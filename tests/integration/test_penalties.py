"""Penalties from input files to marts and charts. Left and right are checked from raw data to drawn position."""

import shutil

import pytest
from matplotlib.colors import to_hex

import cleansheet
from cleansheet.charts.theme import FOREGROUND
from cleansheet.errors import CleansheetError
from cleansheet.queries.penalties import fetch_penalty_record
from cleansheet.queries.penalty_subjects import find_takers_or_teams
from cleansheet.reports.document import TEXT_WIDTH_IN
from cleansheet.reports.images import draw_chart, use_report_style
from cleansheet.reports.penalties import build_penalty_report
from support.figure_checks import render_and_check
from support.harness import build_lake, fetch_row, fetch_rows, fetch_scalar, get_samples_directory
from support.report_lakes import MARKUP_TAKER_NAME, get_penalty_lake, read_penalty_goals


@pytest.fixture(scope="module")
def penalty_lake(create_once):
    return get_penalty_lake(create_once)


@pytest.fixture(scope="module")
def public_tables_lake(create_once):
    """A lake of only the public penalty tables, one of which is present both as a workbook and as CSV."""

    def build_from_tables(directory):
        shutil.copytree(get_samples_directory() / "penalty-tables", directory / "data", copy_function=shutil.copyfile)
        build_lake(directory / "data", directory / "lake")

    return create_once("penalty-tables", build_from_tables) / "lake"


def build_report(home, query):
    with cleansheet.connect(home) as marts:
        return build_penalty_report(fetch_penalty_record(marts, find_takers_or_teams(marts, query)))


def draw_first_chart(row):
    with use_report_style():
        return draw_chart(row[0], (TEXT_WIDTH_IN, row[0].height_in)).axes[0].child_axes[0]


def get_kick_positions(report):
    """Return the x of each kick on the first map, from 0 at the label "Keeper’s left" to 1 at "Keeper’s right"."""
    (goal,) = draw_first_chart(report.rows[1]).child_axes
    label_x = {text.get_text(): goal.transData.transform(text.get_position())[0] for text in goal.texts}
    left, right = label_x["Keeper’s left"], label_x["Keeper’s right"]
    assert left < right
    return [
        (goal.transData.transform(points.get_offsets())[0, 0] - left) / (right - left) for points in goal.collections
    ]


def read_first_strip_cell(report):
    """Return the index, from the left, of the filled box, and the texts: name, three percentages and dive."""
    strip = draw_first_chart(report.rows[0])
    boxes = sorted(strip.patches[1:4], key=lambda box: box.get_window_extent().x0)
    return [to_hex(box.get_facecolor()) for box in boxes].index(FOREGROUND), [
        text.get_text() for text in strip.texts[:5]
    ]


def test_manual_kick_to_shooter_left_is_drawn_on_the_right(penalty_lake):
    report = build_report(penalty_lake, "alder")
    positions = get_kick_positions(report)
    filled_index, (_, left_percent, _, right_percent, dive) = read_first_strip_cell(report)
    assert len(positions) == 25
    assert min(positions) > 2 / 3
    assert (filled_index, dive) == (2, "RIGHT ▶")
    assert int(right_percent) > int(left_percent)


def test_manual_kick_to_keeper_left_is_drawn_on_the_left(penalty_lake):
    report = build_report(penalty_lake, MARKUP_TAKER_NAME)
    filled_index, (*_, dive) = read_first_strip_cell(report)
    assert max(get_kick_positions(report)) < 1 / 3
    assert (filled_index, dive) == (0, "◀ LEFT")


def test_event_data_is_mirrored_to_the_keeper_view(penalty_lake):
    """StatsBomb's posts are at y = 36, on the shooter's left, and y = 44."""
    goals = read_penalty_goals(penalty_lake.with_name("data"))
    assert max(abs(event["shot"]["end_location"][1] - 40) for _, event in goals) > 2
    query = "select taker_key, side_keeper_view from fct_penalties where shot_key like ?"
    for _, event in goals:
        y = event["shot"]["end_location"][1]
        taker_key, side = fetch_row(penalty_lake, query, f"%{event['id']}")
        assert side == ("right" if y < 40 - 4 / 3 else "left" if y > 40 + 4 / 3 else "centre")
        positions = get_kick_positions(build_report(penalty_lake, taker_key))
        assert min(abs(position - (44 - y) / 8) for position in positions) < 0.015


def test_sides_in_the_euro_2020_final_match_the_broadcast(shots_lake):
    """Rashford hit the post on his left, and Maguire scored in the top corner on his right."""
    query = "select side_keeper_view, height from fct_penalties where match_date = '2021-07-11' and taker_name like ?"
    assert fetch_row(shots_lake, query, "%Rashford") == ("right", "low")
    assert fetch_row(shots_lake, query, "%Maguire") == ("left", "high")
    assert get_kick_positions(build_report(shots_lake, "Harry Maguire"))[0] < 1 / 3


def test_kick_in_two_sources_is_merged_into_one_row(penalty_lake):
    expected_count = fetch_scalar(penalty_lake, "select count(*) + 54 from fct_shots where is_penalty")
    assert fetch_scalar(penalty_lake, "select count(*) from fct_penalties") == expected_count
    query = "select sources, shot_key is null from fct_penalties where dive_keeper_view = 'centre'"
    assert fetch_row(penalty_lake, query) == ("statsbomb; manual.csv", False)


def test_mapped_table_gives_taker_and_keeper_records(penalty_lake):
    query = "select kicks_keeper_right, kicks_keeper_left, goals from fct_penalty_takers where taker_name = 'Bea Birch'"
    assert fetch_row(penalty_lake, query) == (3, 1, 3)
    query = """select goals_conceded, expected_goals, saves, dives_centre
        from fct_penalty_keepers where goalkeeper_name = 'Kim Keep'"""
    assert fetch_row(penalty_lake, query) == (3, pytest.approx(4 * 0.76), None, None)


def test_lake_builds_from_public_tables_alone(public_tables_lake):
    query = """select count(*),
        count(*) filter (foot = 'right' and side_shooter_view = 'left' and side_keeper_view = 'right'),
        count(*) filter (foot = 'right' and side_shooter_view = 'right'), count(is_goal), sum(is_goal::int)
        from fct_penalties group by is_shootout order by is_shootout"""
    assert fetch_rows(public_tables_lake, query) == [(482, 166, 118, 474, 401), (320, 129, 79, 320, 222)]
    query = """select count(*), sum((dive_keeper_view = side_keeper_view)::int)
        from fct_penalties where is_save and side_keeper_view != 'centre'"""
    assert fetch_row(public_tables_lake, query) == (52, 51)
    assert fetch_scalar(public_tables_lake, "select count(*) from fct_penalties where season_name = '22/23'") == 109
    query = "select dives, dives_keeper_left from fct_penalty_keepers where goalkeeper_name = 'Emil Audero'"
    assert fetch_row(public_tables_lake, query) == (16, 11)
    query = "select foot, recommended_dive_keeper_view from fct_penalty_takers where kind = 'any'"
    assert fetch_rows(public_tables_lake, query) == [("left", "left"), ("right", "right")]


def test_sheet_has_two_pages_at_most_and_no_overlapping_text(shots_lake, public_tables_lake):
    for home, query in ((shots_lake, "England"), (public_tables_lake, "FRA"), (public_tables_lake, "Berardi")):
        render_and_check(build_report(home, query))


def test_unknown_taker_suggests_the_nearest(penalty_lake):
    with cleansheet.connect(penalty_lake) as marts, pytest.raises(CleansheetError, match="nearest: Ann Alder"):
        find_takers_or_teams(marts, "Allder")
