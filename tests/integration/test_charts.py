"""Every chart, on the marts of the simulated lake: its values, its credit and the legibility of its text."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import cleansheet
from cleansheet import charts
from cleansheet.charts import pitch
from cleansheet.common import sql
from cleansheet.errors import CleansheetError
from support.figure_checks import create_test_axes, find_text_overlaps, get_figure_texts
from support.harness import LONG_NAME

SEASON_FILTER = (
    "goalkeeper_season_key = (select arg_max(goalkeeper_season_key, shots_on_target) from fct_goalkeeper_seasons)"
)
LEAGUE_QUERY = "from fct_goalkeeper_seasons where competition_name = 'Simulated League'"
QUERIES = {
    "calibration": "from fct_model_calibration",
    "cross_map": f"from fct_crosses where {SEASON_FILTER}",
    "form": f"from fct_goalkeeper_form where {SEASON_FILTER}",
    "freeze_frame": "from fct_shots where best_depth_m is not null order by shot_key limit 1",
    "goal_mouth": f"from fct_shots where {SEASON_FILTER}",
    "handling": f"{LEAGUE_QUERY} order by saves desc limit 3",
    "learning_curve": """select 'psxg' as model, 'all' as competition, true as is_simulated, 10 * n as training_matches,
        0.1 as training_brier, 0.1 + 0.1 / n as test_brier, 0.12 as shipped_brier, null as elsewhere_brier
        from (values (1), (2), (4)) as sizes (n)""",
    "luck_histogram": f"from fct_shots where {SEASON_FILTER}",
    "pass_map": f"from fct_goalkeeper_passes where {SEASON_FILTER}",
    "penalty_map": "from fct_penalty_takers order by kicks desc limit 1",
    "penalty_strip": "from fct_penalty_takers limit 12",
    "psxg_against_goals": LEAGUE_QUERY,
    "radar": f"from fct_goalkeeper_score_pillars where {SEASON_FILTER}",
    "ranking": LEAGUE_QUERY,
    "rebound_map": "from fct_shots where shot_key in (select rebound_shot_key from fct_shots)",
    "reliability": """select first.* replace (40 * n as shots, 200 as keepers)
        from (from fct_shot_reliability limit 1) as first, range(1, 7) as sizes (n)""",
    "seasons": f"from fct_goalkeeper_seasons where {SEASON_FILTER}",
    "shot_map": f"from fct_shots where {SEASON_FILTER}",
    "situations": f"from fct_goalkeeper_splits where {SEASON_FILTER}",
    "sweeping_map": f"from fct_goalkeeper_actions where {SEASON_FILTER}",
}


@pytest.fixture
def marts(simulated_lake):
    with cleansheet.connect(simulated_lake) as connection:
        yield connection
    plt.close("all")


@pytest.mark.parametrize("chart_name", charts.__all__)
def test_chart_is_labelled_as_simulated_and_has_no_overlapping_text(marts, chart_name):
    rows = marts.sql(QUERIES[chart_name]).fetchdf()
    for column in {"goalkeeper_name", "goalkeeper_known_as", "shooter_name", "taker_known_as"} & set(rows):
        rows.loc[rows[column] == rows[column].iloc[0], column] = LONG_NAME
    ax = getattr(charts, chart_name)(rows)
    assert ax.has_data()
    assert "SIMULATED DATA" in get_figure_texts(ax.figure)
    assert find_text_overlaps(ax.figure) == []


@pytest.mark.parametrize("chart_name", sorted(set(charts.__all__) - {"freeze_frame"}))
def test_empty_table_gives_a_message_and_no_plot(marts, chart_name):
    for table in (marts.sql(QUERIES[chart_name]).limit(0), []):
        ax = create_test_axes()
        getattr(charts, chart_name)(table, ax)
        assert not ax.child_axes
        assert len(ax.texts) >= 2


def test_every_table_type_gives_the_same_chart(marts):
    query = QUERIES["luck_histogram"]
    tables = (
        marts.sql(query),
        marts.sql(query).fetchdf(),
        marts.sql(query).to_arrow_table(),
        sql.fetch_records(marts, query),
    )
    assert len({get_figure_texts(charts.luck_histogram(table, create_test_axes()).figure) for table in tables}) == 1


def test_shaded_area_of_luck_histogram_equals_the_mart_probability(marts):
    ax = charts.luck_histogram(marts.sql(QUERIES["luck_histogram"]), create_test_axes())
    query = f"select goals_conceded, chance_average_does_as_well from fct_goalkeeper_seasons where {SEASON_FILTER}"
    ((goals, expected_probability),) = marts.sql(query).fetchall()
    shaded_area = sum(bar.get_height() for bar in ax.patches if bar.get_center()[0] <= goals + 0.1)
    assert shaded_area == pytest.approx(expected_probability, abs=0.001)
    assert f"Conceded {goals}" in get_figure_texts(ax.figure)


def test_goal_dimensions_equal_the_sql_macros(marts):
    query = f"select {sql.render_macro('half_goal_width_m')}, {sql.render_macro('goal_height_m')}"
    assert marts.execute(query).fetchall()[0] == pytest.approx((pitch.HALF_GOAL_M, pitch.GOAL_HEIGHT_M))


@pytest.mark.parametrize("pillar_count", [2, 4])
def test_missing_pillar_is_listed_and_not_drawn_as_zero(marts, pillar_count):
    pillars = marts.sql(QUERIES["radar"]).fetchdf()
    kept_pillars = ["shot_stopping", "penalties", "errors", "availability"][:pillar_count]
    pillars.loc[~pillars["pillar"].isin(kept_pillars), "percentile"] = None
    figure = charts.radar(pillars, create_test_axes()).figure
    assert "claiming, sweeping, distribution" in get_figure_texts(figure) and "Claiming" not in get_figure_texts(figure)
    assert find_text_overlaps(figure) == []


def test_form_omits_windows_that_include_unselected_matches(marts):
    matches = marts.sql("from fct_goalkeeper_form").fetchdf()
    career = matches[matches["goalkeeper_key"] == matches["goalkeeper_key"].mode()[0]]
    selected = career[career["career_match_number"] > 3]
    values = charts.form(selected, create_test_axes()).lines[0].get_ydata()
    assert np.isnan(values[:9]).all()
    assert list(values[9:]) == list(selected["rolling_goals_prevented"][9:])


def test_rows_of_the_wrong_mart_or_several_keepers_are_rejected(marts):
    with pytest.raises(CleansheetError, match="needs rows of fct_shots"):
        charts.goal_mouth(marts.sql("from dim_teams"))
    with pytest.raises(CleansheetError, match="one keeper"):
        charts.form(marts.sql("from fct_goalkeeper_form"))
