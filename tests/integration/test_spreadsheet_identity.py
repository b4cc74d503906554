"""People, teams and matches across spreadsheets and providers, in one build."""

import datetime
import shutil

import pytest

from cleansheet.ingest.providers import goalkeepers
from cleansheet.ingest.providers.shot_tables import spreadsheet
from cleansheet.tabular import read_table
from support.harness import ROOT, build_lake, fetch_rows, fetch_scalar, run_program, write_files
from support.shot_files import SHOT_MAP

CASES = ROOT / "tests" / "cases" / "sheets"
HEADER = "date,competition,shooting_team,defending_team,goalkeeper,minute,outcome"
FOTMOB_HEADER = (
    "id,match_id,date,competition,eventType,teamId,teamName,x,y,min,period,isBlocked,isOwnGoal,"
    "goalCrossedY,goalCrossedZ"
)
MINUTES = (5, 12, 19, 26, 33, 60)


def make_sheet(*rows, extra_columns=""):
    return "\n".join([HEADER + extra_columns, *rows])


def make_two_sided_rows(prefix, teams, keepers, minutes):
    return [
        f"{prefix},{teams[index % 2]},{teams[1 - index % 2]},{keepers[1 - index % 2]},{minute},saved"
        for index, minute in enumerate(minutes)
    ]


def make_shot_map(*matches):
    """Return a FotMob table without keepers. Each match is (id, date, competition, two (team id, name) pairs)."""
    rows = (
        f"{match_id}{minute},{match_id},{date},{competition},{'Goal' if minute == 60 else 'AttemptSaved'},"
        f"{teams[index % 2][0]},{teams[index % 2][1]},{80 + 3 * index},34,{minute},"
        f"{'FirstHalf' if minute < 45 else 'SecondHalf'},False,False,33,1"
        for match_id, date, competition, teams in matches
        for index, minute in enumerate(MINUTES)
    )
    return "\n".join([FOTMOB_HEADER, *rows])


FILES = {
    "genders.csv": make_sheet(
        "2025-05-03,Cup,Ash,Elm,Max,10,saved,men",
        "2025-05-03,Cup,Ash,Elm,Mia,10,saved,women",
        extra_columns=",gender",
    ),
    "league_men.csv": make_sheet("2025-05-10,League,Oak,Yew,Tom,10,saved", "2025-05-10,League,Oak,Yew,Tom,20,goal"),
    "league_women.csv": make_sheet("2025-05-10,Women's League,Oak,Yew,Tia,30,saved"),
    "accents.csv": make_sheet(
        "2025-05-17,Cup,Fir,Box,Nguyễn Văn Hòa,10,saved",
        "2025-05-17,Cup,Fir,Box,NGUYEN VAN HOA,20,saved",
        "2025-05-17,Cup,Fir,Box,Nguyễn Văn Hoà,30,saved",
    ),
    "first_half.csv": make_sheet("2025-05-24,Cup,Fig,Bay,Hal,10,saved", "2025-05-24,Cup,Fig,Bay,Hal,20,goal"),
    "second_half.csv": make_sheet("2025-05-24,Cup,Fig,Bay,Hal,60,saved"),
    "second_half_copy.csv": make_sheet("2025-05-24,,Fig,Bay,Hal,60,saved"),
    "log_a.csv": make_sheet("2025-05-31,Cup,Fig,Bay,Ike,10,saved", "2025-05-31,Cup,Fig,Bay,Ike,20,goal"),
    "log_b.csv": make_sheet("2025-05-31,Cup,Fig,Bay,Ike,33,saved"),
    "festival.csv": make_sheet(
        "2025-06-07,Cup,Fig,Bay,Jay,10,saved,f1", "2025-06-07,Cup,Fir,Bay,Jay,10,saved,f2", extra_columns=",match_id"
    ),
    **{f"goal_{day}.csv": make_sheet(f"2025-06-1{day},Shield,Fig,Bay,Kit,10,goal") for day in range(3)},
    "own_keeper.csv": make_sheet(
        "2025-06-21,Cup,Fig,Gum,Lou,5,saved", *(f"2025-06-21,Cup,Gum,Fig,Moe,{minute},goal" for minute in range(8))
    ),
    "copies.csv": make_sheet(
        *make_two_sided_rows("2025-07-05,League", ("Alder", "Birch"), ("Abe", "Ben"), MINUTES),
        *make_two_sided_rows("2025-07-12,League", ("Alder", "Birch"), ("Ada", "Bea"), (50, 57, 64, 71, 78, 85)),
        *make_two_sided_rows("2025-07-19,Women's League", ("Alder", "Birch"), ("Ada", "Bea"), (70, 80)),
    ),
    "shot_map.csv": make_shot_map(
        *((day, f"2025-07-{day:02}", "League", ((1, "Alder"), (2, "Birch"))) for day in (5, 12, 19))
    ),
    "other_map.csv": SHOT_MAP,
    "nameless_map.csv": make_shot_map(
        *((f"8{day}", f"2025-08-{day:02}", "League", ((3, "Cedar"), (4, "Damson"))) for day in (2, 9, 16, 23, 30))
    ),
    "substitution.csv": make_sheet(
        *make_two_sided_rows("2025-08-30,League", ("Cedar", "Damson"), ("Cal", "Dev"), MINUTES[:3]),
        *make_two_sided_rows("2025-08-30,League", ("Damson", "Cedar"), ("Dev", "Sub"), MINUTES[3:]),
    ),
    "goalkeepers.csv": """\
        Provider;Team ID;Team;Goalkeeper;From date;Until date;Goalkeeper ID;Birth date;Contract end;Market value
        fotmob;;cedar;Cal;01/08/2025;31/08/2025;;1999-02-03;2028;€2,5m
        fotmob;3;;Cup Keeper;09/08/2025;09/08/2025;;;;lots
        fotmob;4;;Dan;01/08/2025;16/08/2025;;;;
        fotmob;4;;Don;16/08/2025;20/08/2025;;;;
        fotmob;1;Alder;;;;;;;
        fotmob;;;Named Later;;;21;;;
        ;;Nowhere;Nobody;;;;;;
        ;;;ABE;;;;2001-04-05;;
        fotmob;20;;Other;;;99;;;
        fotmob;10;;Eleven;;;;;;
        """,
}


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    data, home = tmp_path_factory.mktemp("sheets"), tmp_path_factory.mktemp("sheets_lake")
    shutil.copytree(CASES, data, dirs_exist_ok=True, ignore=shutil.ignore_patterns("order.csv", "renamed*"))
    shots = spreadsheet.parse_file("", (CASES / "order.csv").read_bytes()).tables["shots"]
    corrections = f"shot_id,corrected_outcome,corrected_goalkeeper_name\n{shots['shot_id'][2]},saved,\n"
    shots = spreadsheet.parse_file("", (CASES / "names_merge.csv").read_bytes()).tables["shots"]
    corrections += f"{shots['shot_id'][0]},,राम सिंह\n"
    write_files(data, FILES | {"corrections.csv": corrections})
    return build_lake(data, home, "--model-source", "shipped")


def fetch_totals(lake, *names):
    query = """select goalkeeper_name, shots_on_target from fct_goalkeeper_stats
        where list_contains(?, goalkeeper_name) and provider = 'spreadsheet' order by all"""
    return fetch_rows(lake, query, list(names))


def fetch_reasons(lake, path):
    return "; ".join(row[0] for row in fetch_rows(lake, "select reason from rpt_rejected_inputs where path = ?", path))


def test_different_names_in_other_scripts_are_different_keepers(lake):
    query = """select count(distinct goalkeeper_key), count(shots_on_target) from fct_goalkeeper_stats
        where match_key in (select match_key from dim_matches where source_path = 'names_merge.csv')"""
    assert fetch_rows(lake, query) == [(6, 6)]
    assert fetch_reasons(lake, "corrections.csv") == ""


def test_vietnamese_name_with_and_without_accents_is_one_keeper(lake):
    query = "select goalkeeper_id, shots_on_target from fct_goalkeeper_stats where match_id = '2025-05-17_box_fir'"
    assert fetch_rows(lake, query) == [("nguyen-van-hoa", 3)]


def test_matches_that_share_an_id_are_separate(lake):
    assert fetch_totals(lake, "Ann Usix", "Ann Ueig") == [("Ann Ueig", 3), ("Ann Usix", 4)]
    assert fetch_totals(lake, "Tia", "Tom") == [("Tia", 1), ("Tom", 2)]
    query = "select goalkeeper_name, gender from dim_goalkeepers where goalkeeper_id in ('max', 'mia') order by 1"
    assert fetch_rows(lake, query) == [("Max", "male"), ("Mia", "female")]
    assert fetch_totals(lake, "Max", "Mia") == [("Max", 1), ("Mia", 1)]


def test_parts_of_a_match_in_several_files_are_merged(lake):
    assert fetch_totals(lake, "Ann Spl", "Bob Spl", "Hal") == [("Ann Spl", 4), ("Bob Spl", 1), ("Hal", 3)]
    assert "which is used instead" in fetch_reasons(lake, "second_half.csv") + fetch_reasons(
        lake, "second_half_copy.csv"
    )


def test_conflicting_files_give_no_totals(lake):
    assert fetch_totals(lake, "Ike") == [("Ike", None)]
    assert "log_a.csv and log_b.csv list different shots at Bay" in fetch_reasons(lake, "log_b.csv")


def test_two_matches_in_a_day_need_their_own_ids(lake):
    assert fetch_totals(lake, "Ann Typ", "Jay") == [("Ann Typ", None)] * 2 + [("Jay", 1)] * 2
    assert "is in more than one match on 2025-09-06" in fetch_reasons(lake, "team_two_spellings.csv")


def test_goals_in_one_file_or_many_give_no_totals(lake):
    assert set(fetch_totals(lake, "Ann Gol", "Kit")) == {("Ann Gol", None), ("Kit", None)}
    assert "all the shots of its competition are goals" in fetch_reasons(lake, "goal_0.csv")


def test_only_the_team_whose_shots_were_not_all_recorded_has_no_totals(lake):
    assert fetch_totals(lake, "Lou", "Moe") == [("Lou", 1), ("Moe", None)]
    query = "select team_name, shots_on_target from fct_team_goalkeeping where team_name in ('Box', 'Oak') order by all"
    assert fetch_rows(lake, query) == [("Box", 3), ("Oak", None), ("Oak", None)]


def test_correction_stays_on_its_shot_and_a_row_number_is_listed(lake):
    query = "select shooter_name, outcome from fct_shots where match_id = 'ord' and is_corrected"
    assert fetch_rows(lake, query) == [("Cy Ordson", "saved")]
    assert "a row number moves when a row is inserted" in fetch_reasons(lake, "order_fix.csv")


def test_same_clubs_and_date_do_not_make_a_copy_of_another_providers_match(lake):
    query = "select list(match_date::varchar) from dim_matches where is_repeat"
    assert sorted(fetch_scalar(lake, query)) == ["2025-07-05", "2025-08-30"]


def test_length_of_a_match_is_unknown(lake):
    assert fetch_scalar(lake, "select count(end_minute) from dim_matches where provider = 'spreadsheet'") == 0


def fetch_fotmob_keepers(lake, match_id):
    query = """select goalkeeper_id, goalkeeper_name, shots_on_target from fct_goalkeeper_stats
        where provider = 'fotmob' and match_id = ? order by goalkeeper_name"""
    return fetch_rows(lake, query, match_id)


def test_keepers_are_taken_from_another_providers_copy(lake):
    assert fetch_fotmob_keepers(lake, "5") == [("spreadsheet-abe", "Abe", 3), ("spreadsheet-ben", "Ben", 3)]
    assert fetch_fotmob_keepers(lake, "12") == []
    assert fetch_fotmob_keepers(lake, "830") == [
        ("cal", "Cal", 1),
        ("spreadsheet-dev", "Dev", 3),
        ("spreadsheet-sub", "Sub", 2),
    ]


def test_goalkeepers_table_attributes_shots_by_the_narrowest_dates(lake):
    assert fetch_fotmob_keepers(lake, "82") == [("cal", "Cal", 3), ("dan", "Dan", 3)]
    assert fetch_fotmob_keepers(lake, "89") == [("cup-keeper", "Cup Keeper", 3), ("dan", "Dan", 3)]
    assert fetch_fotmob_keepers(lake, "816") == fetch_fotmob_keepers(lake, "823") == [("cal", "Cal", 3)]
    query = "select count(minutes_played) + count(is_starter) from fct_goalkeeper_stats where provider = 'fotmob'"
    assert fetch_scalar(lake, query) == 0


def test_goalkeepers_table_names_bare_ids_and_never_overrides_the_provider(lake):
    assert fetch_fotmob_keepers(lake, "7") == [("11", "Eleven", 2), ("21", "Named Later", 2)]


def test_goalkeepers_table_gives_details_for_any_provider(lake):
    query = (
        "select goalkeeper_key, birth_date, contract_end, market_value from dim_goalkeepers where birth_date not null"
    )
    assert sorted(fetch_rows(lake, query)) == [
        ("fotmob:cal", datetime.date(1999, 2, 3), datetime.date(2028, 6, 30), 2.5e6),
        ("fotmob:spreadsheet-abe", datetime.date(2001, 4, 5), None, None),
        ("spreadsheet:abe", datetime.date(2001, 4, 5), None, None),
    ]


def test_unused_rows_of_a_goalkeepers_table_are_listed(lake):
    reasons = fetch_rows(lake, "select reason from rpt_rejected_inputs where path = 'goalkeepers.csv' order by 1")
    assert [reason.split(",")[0] for (reason,) in reasons] == [
        "row 3: Market value is 'lots'",
        "row 4: another row gives match fotmob:816 to another keeper",
        "row 5: another row gives match fotmob:816 to another keeper",
        "row 8: the lake has no team Nowhere",
    ]


def test_goalkeepers_template_lists_teams_with_unattributed_shots_first(lake, tmp_path):
    for name in ("goalkeepers.csv", "goalkeepers.xlsx"):
        run_program("cleansheet", "template", "goalkeepers", "--home", lake, "--out", tmp_path / name)
        table = read_table((tmp_path / name).read_bytes(), ["team"])
        assert table.read_text("team").to_pylist()[:3] == ["Alder", "Birch", "Damson"]
        assert table.read_dates("until_date")[2].as_py() == datetime.date(2025, 8, 30)
        result = goalkeepers.parse_file(name, (tmp_path / name).read_bytes())
        assert (len(result.tables["entries"]), result.rejected_rows) == (0, ())
