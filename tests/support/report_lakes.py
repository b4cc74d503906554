"""Lakes that the integration and end-to-end tests of reports share through the `create_once` fixture."""

import shutil

from cleansheet.simulation import write_league
from support.harness import build_lake, read_json, run_program

MARKUP_TAKER_NAME = "<script>'; {{ x }} $a$"


def get_world_cup_lake(create_once, sample):
    """Return a lake of Belgium's and Poland's matches from StatsBomb, and the Wyscout, FotMob and Opta samples."""

    def build_world_cup(directory):
        data, statsbomb = directory / "data", sample("statsbomb-whole")
        for provider in ("wyscout", "fotmob", "opta"):
            shutil.copytree(sample("providers") / provider, data / provider)
        shutil.copytree(statsbomb / "matches" / "43", data / "matches" / "43")
        for subdirectory in ("events", "lineups"):
            (data / subdirectory).mkdir()
            for match_id in (7536, 7552, 7570, 7584, 8650, 8655, 8657, 7572, 7581):
                shutil.copy(statsbomb / subdirectory / f"{match_id}.json", data / subdirectory)
        build_lake(data, directory / "lake")

    return create_once("world-cup", build_world_cup) / "lake"


def get_penalty_lake(create_once):
    """Return a lake of event data, a template that duplicates one of its kicks, and a mapped third-party table.

    Its input is in the sibling directory `data`.
    """
    return create_once("penalties", _build_penalty_lake) / "lake"


def read_penalty_goals(data_directory):
    """Return (match id, event) for each penalty goal in the StatsBomb files of `data_directory`."""
    return [
        (int(path.stem), event)
        for path in sorted(data_directory.rglob("events/*.json"))
        for event in read_json(path)
        if "shot" in event and (event["shot"]["type"]["name"], event["shot"]["outcome"]["name"]) == ("Penalty", "Goal")
    ]


def _build_penalty_lake(directory):
    data = directory / "data"
    write_league(data, clubs=6, rounds=2)
    match_id, event = read_penalty_goals(data)[0]
    dates = {
        match["match_id"]: match["match_date"] for path in data.rglob("matches/*/*.json") for match in read_json(path)
    }
    run_program("cleansheet", "template", "penalties", "--out", data / "manual.csv")
    header = (data / "manual.csv").read_text(encoding="utf-8-sig").strip().split(",")
    kicks = [
        {"date": dates[match_id], "taker": event["player"]["name"], "outcome": "goal", "dive_keeper_view": "centre"},
        *[{"taker": "Ann Alder", "team": "Elm", "foot": "left", "side_shooter_view": "left", "height": "low"}] * 25,
        *[{"taker": MARKUP_TAKER_NAME, "team": "Elm", "foot": "right", "side_keeper_view": "left"}] * 25,
    ]
    with (data / "manual.csv").open("a", encoding="utf-8") as file:
        file.writelines(",".join(kick.get(column, "") for column in header) + "\n" for kick in kicks)
    (directory / "external.csv").write_text(
        "Schütze;Ecke;Torwart;Tor\n" + "Bea Birch;-1;Kim Keep;ja\n" * 3 + "Bea Birch;1;Kim Keep;nein\n", "utf-8"
    )
    (directory / "external.toml").write_text(
        '[columns]\ntaker = "Schütze"\ngoalkeeper = "Torwart"\nis_goal = "Tor"\n'
        'side_shooter_view = { from = "Ecke", values = { -1 = "left", 1 = "right" } }',
        "utf-8",
    )
    options = ("--mapping", "external.toml", "--out", "data/mapped.xlsx")
    run_program("cleansheet", "map-penalties", "external.csv", *options, cwd=directory)
    build_lake(data, directory / "lake")
