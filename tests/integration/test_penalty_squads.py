"""Which takers and kicks a penalty sheet has: teams that share a name, the current squad, and date ranges."""

from datetime import date

import pytest

import cleansheet
from cleansheet.errors import CleansheetError
from cleansheet.queries.penalties import fetch_penalty_record
from cleansheet.queries.penalty_subjects import find_takers_or_teams
from cleansheet.reports.penalties import build_penalty_report
from support.harness import build_lake, fetch_rows, fetch_scalar

KICKS = """date,competition,team,taker,foot,goalkeeper,opponent,side_keeper_view,outcome
2012-05-01,Premier League,United,Old Oak,right,Kim Keep,City,left,goal
2024-02-01,Premier League,United,Mo Moved,right,Kim Keep,City,left,goal
2024-09-01,Premier League,City,Mo Moved,right,Lee Gloves,United,left,saved
2024-03-01,Premier League,United,Cal Current,right,Kim Keep,City,left,goal
2025-03-01,Premier League,United,Cal Current,right,Kim Keep,City,right,saved
2025-06-01,World Cup,Wales,Cal Current,right,Jo Hands,Peru,right,goal
2025-03-02,Women's Super League,United,Wen Woman,left,Di Diver,City,left,goal
,Premier League,Rovers,Una Undated,left,Kim Keep,City,left,goal
,Premier League,Town,Una Undated,left,Lee Gloves,United,right,goal
"""


@pytest.fixture(scope="module")
def squad_lake(create_once):
    def build_from_table(directory):
        (directory / "data").mkdir()
        (directory / "data" / "kicks.csv").write_text(KICKS, encoding="utf-8")
        build_lake(directory / "data", directory / "lake")

    return create_once("penalty-squads", build_from_table) / "lake"


def fetch_record(home, query, **dates):
    with cleansheet.connect(home) as marts:
        return fetch_penalty_record(marts, find_takers_or_teams(marts, query), **dates)


def list_names(takers):
    return [taker["taker_name"] for taker in takers]


def test_teams_that_share_a_name_have_separate_sheets(squad_lake):
    with pytest.raises(CleansheetError, match="women’s team, Women's Super League"):
        fetch_record(squad_lake, "United")
    record = fetch_record(squad_lake, "United women")
    assert (record.team, list_names(record.takers)) == ("United (women’s)", ["Wen Woman"])


def test_default_sheet_is_the_current_squad(squad_lake):
    record = fetch_record(squad_lake, "United Premier League")
    assert list_names(record.takers) == ["Cal Current"]
    assert list_names(record.former_takers) == ["Mo Moved", "Old Oak"]


def test_date_range_selects_the_takers_and_their_kicks(squad_lake):
    record = fetch_record(squad_lake, "United Premier League", until=date(2024, 6, 1))
    assert [(taker["taker_name"], taker["kicks"]) for taker in record.takers] == [("Cal Current", 1), ("Mo Moved", 1)]
    assert record.takers[0]["p_keeper_left"] > fetch_record(squad_lake, "Cal Current").takers[0]["p_keeper_left"]
    assert len(fetch_record(squad_lake, "United Premier League", since=date(2012, 1, 1)).takers) == 3
    assert build_penalty_report(record).sections["Kicks"][0][0].title == "Latest kicks"


def test_undated_kicks_are_not_presented_in_order_of_time(squad_lake):
    report = build_penalty_report(fetch_record(squad_lake, "Rovers"))
    assert [table.title for (table,) in report.sections["Kicks"]] == ["Undated kicks"]
    assert "no dates for 1 taker" in report.summary[0]
    query = "select latest_team_name from fct_penalty_takers where taker_name similar to '(Mo|Una).*' order by 1"
    assert fetch_rows(squad_lake, query) == [("City",), (None,)]
    with pytest.raises(CleansheetError, match="1 kick without a date"):
        fetch_record(squad_lake, "Rovers", since=date(2000, 1, 1))


def test_manchester_united_is_two_teams(shots_lake):
    men, women = (fetch_record(shots_lake, f"Manchester United {word}") for word in ("men", "women"))
    assert ({kick["gender"] for kick in men.kicks}, {kick["gender"] for kick in women.kicks}) == ({"male"}, {"female"})


def test_date_range_that_keeps_every_kick_changes_no_figure(simulated_lake):
    team = fetch_scalar(simulated_lake, "select mode(team_name) from fct_penalties")
    full, ranged = (fetch_record(simulated_lake, team, **dates) for dates in ({}, {"until": date(2100, 1, 1)}))
    for name in ("takers", "keepers"):
        for full_row, ranged_row in zip(getattr(full, name), getattr(ranged, name), strict=True):
            assert {column: ranged_row[column] for column in full_row} == pytest.approx(full_row)
