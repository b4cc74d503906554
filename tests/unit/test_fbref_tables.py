"""Parsing FBref's keeper tables: their layouts, and the season and competition that they belong to."""

import pytest

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers import fbref
from cleansheet.tabular import read_file_prefix
from support.fbref_tables import ADVANCED, LAYOUTS, STANDARD, write_table

PATH = "EPL/2023-24/keepers.csv"


def parse_rows(path, content):
    return fbref.parse_file(path, content).tables["keeper_seasons"].to_pylist()


@pytest.mark.parametrize("stats", [STANDARD, ADVANCED])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_row(stats, layout, tmp_path):
    content = write_table(stats, layout=layout)
    (tmp_path / "table").write_bytes(content)
    assert fbref.can_read(read_file_prefix(tmp_path / "table"))
    path = "table" if layout.startswith("soccerdata") else PATH
    assert parse_rows(path, content) == parse_rows(PATH, write_table(stats))


def test_repeated_headings_are_told_apart():
    (advanced,), (standard,) = (parse_rows(PATH, write_table(stats)) for stats in (ADVANCED, STANDARD))
    columns = ("psxg", "psxg_net", "passes", "pass_launch_percentage", "goal_kicks", "goal_kick_length_yd", "saves")
    assert [advanced[name] for name in columns] == [34.5, 4.5, 800, 25, 200, 40, None]
    assert [standard[name] for name in ("minutes", "saves", "clean_sheets", "psxg")] == [2700, 80, 9, None]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("2023-2024-Serie-A-Stats.csv", ("Serie A", "2023/2024", "male")),
        ("2024-03-05/LaLiga_2324.csv", ("La Liga", "2023/2024", "male")),
        ("women/bundesliga/23-24/gk.csv", ("Women's Bundesliga", "2023/2024", "female")),
        ("mls_2023.csv", ("Major League Soccer", "2023", "male")),
        ("competition=Ekstraklasa/2023_24/gk.csv", ("Ekstraklasa", "2023/2024", None)),
        ("CL_keepers_2024.csv", ("Champions League", "2023/2024", "male")),
        ("CL_keepers_2023.csv", ("Champions League", "2023/2024", "male")),
    ],
)
def test_path_gives_the_competition_and_season(path, expected):
    keepers = [{"Player": f"Keeper {index}", "Age": 25 - index % 2} for index in range(6)]
    row = parse_rows(path, write_table(ADVANCED, keepers))[0]
    assert (row["competition_name"], row["season_name"], row["gender"]) == expected


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("keepers.csv", "states its competition or season"),
        ("EPL/keepers.csv", "states its season: add the column Season"),
        ("Austrian-Bundesliga-2023-24.csv", "states its competition: add the column Comp"),
        ("EPL_2024.csv", "could be 2023-2024 or 2024-2025"),
    ],
)
def test_unstated_season_or_competition_is_asked_for(path, reason):
    with pytest.raises(UnreadableFileError, match=reason):
        fbref.parse_file(path, write_table(ADVANCED))


def test_repeats_totals_and_invalid_cells_cost_no_other_figure():
    keepers = [{}, {}, {"Player": "Bea Birch\\0a1b2c3d\\Bea-Birch", "PSxG": "high"}, {"Player": "Squad Total"}]
    result = fbref.parse_file(PATH, write_table(ADVANCED, keepers) + write_table(ADVANCED, []))
    rows = result.tables["keeper_seasons"].select(["player_name", "player_id", "psxg", "goals_against"]).to_pylist()
    assert [tuple(row.values()) for row in rows] == [("Ann Alder", None, 34.5, 32), ("Bea Birch", "0a1b2c3d", None, 32)]
    assert [message[:12] for message in result.rejected_rows] == ["row 4: anoth", "row 5: PSxG "]


@pytest.mark.parametrize(
    ("path", "expected_model"),
    [
        ("opta/big5_keepers_2021.csv", "opta"),
        ("statsbomb/big5_keepers_2010_2022.csv", "statsbomb"),
        ("renamed-headers/advanced_2017-18.csv", "opta"),
    ],
)
def test_psxg_model_is_detected_without_the_directory_name(sample, path, expected_model):
    file = sample("free-sources") / "fbref" / path
    assert {row["psxg_model"] for row in parse_rows(file.name, file.read_bytes())} == {expected_model}
