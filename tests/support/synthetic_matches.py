"""Write an input directory of matches with known results, each of which covers an edge case of its provider."""

from support.feed_files import (
    AWAY,
    HOME,
    OptaEvent,
    make_lineup,
    make_period_end,
    make_whoscored_match,
    make_wyscout_keeper,
    make_wyscout_v2_event,
    make_wyscout_v3_event,
    render_f7,
    render_f24,
)
from support.harness import write_json

TOP_LEFT = {102: 54.8, 103: 38, 146: 95, 147: 45}
LOW = {102: 50, 103: 1.9}
DERBY = [
    *(make_lineup(HOME, 10), make_lineup(AWAY, 20)),
    *(OptaEvent(15, 5, HOME, 11, TOP_LEFT), OptaEvent(10, 5, AWAY, 20, {174: None})),
    # A stop on the line, which has no qualifier for a block.
    *(OptaEvent(15, 10, HOME, 11, LOW), OptaEvent(10, 10, AWAY, 21, {14: None})),
    OptaEvent(16, 15, HOME, 11, LOW | {230: 5.8, 231: 45.2}),
    OptaEvent(16, 20, HOME, 11, LOW | {8: None}),
    OptaEvent(43, 21, HOME, 11, LOW),
    OptaEvent(16, 30, HOME, 11, LOW | {28: None}, x=3),
    OptaEvent(19, 45, HOME, 19, {44: "Goalkeeper", 145: 1}),
    OptaEvent(16, 50, AWAY, 21, LOW | {230: 94.2, 231: 54.8}),
    *(OptaEvent(17, 60, AWAY, 20, {33: None}), OptaEvent(40, 61, AWAY, qualifiers={30: "22, 21", 131: "1, 2"})),
    *(OptaEvent(16, 70, HOME, 11, LOW), OptaEvent(13, 80, AWAY, 21, {102: 60, 103: 80})),
    *make_period_end(),
]
# The same clubs and score a day later, with other shots.
REPLAY = [
    *(make_lineup(HOME, 10), make_lineup(AWAY, 20)),
    *(OptaEvent(16, minute, team, 11, LOW) for minute, team in ((25, HOME), (35, AWAY), (55, HOME), (65, AWAY))),
    *(OptaEvent(13, minute, HOME, 11) for minute in (40, 75, 85)),
    *make_period_end(),
]
PASSING = [OptaEvent(1, 1, HOME, 11, {140: 50, 141: 50}, x=40)] * 100
CROSS = OptaEvent(1, 30, HOME, 11, {2: None, 140: 94, 141: 50}, y=5)
# Player 82 passes, clears and blocks outfield, and goes in goal after the red card.
EMERGENCY_KEEPER = [
    *(make_lineup(HOME, 70), make_lineup(AWAY, 80), *PASSING),
    *(OptaEvent(1, 5, AWAY, 82, {140: 60, 141: 50}, x=50), OptaEvent(12, 6, AWAY, 82, x=30)),
    *(OptaEvent(15, 10, HOME, 11, LOW), OptaEvent(10, 10, AWAY, 82)),
    *(OptaEvent(17, 60, AWAY, 80, {33: None}), OptaEvent(40, 61, AWAY, qualifiers={30: "82, 81", 131: "1, 2"})),
    OptaEvent(1, 70, AWAY, 82, {140: 60, 141: 50}, x=5),
    *make_period_end(),
]
# With no substitute left, player 98 goes in goal. Shot 4 is cleared off the line.
INJURED_KEEPER = [
    *(
        make_lineup(HOME, 96),
        make_lineup(AWAY, 97),
        OptaEvent(13, 5, HOME, 11),
        OptaEvent(15, 9, HOME, 11, LOW | {101: None}),
    ),
    *(OptaEvent(20, 70, AWAY, 97), OptaEvent(22, 70, AWAY, 98), OptaEvent(16, 80, HOME, 11, LOW), *make_period_end()),
]
OWN_GOALS = [
    *(
        make_lineup(HOME, 61),
        make_lineup(AWAY, 62),
        OptaEvent(16, 7, HOME, 11, LOW),
        OptaEvent(16, 33, HOME, 11, {28: None}, x=3),
    ),
    *(OptaEvent(16, 52, AWAY, 21, {28: None}, x=3), OptaEvent(13, 88, HOME, 11), *make_period_end()),
]
OWN_GOAL_CORRECTIONS = """\
shot_key,own_goal_key,corrected_outcome,corrected_goalkeeper_id,corrected_goalkeeper_name,is_simulated
opta:510:3,,own goal,,,false
,opta:510:4,goal,,,false
,opta:510:5,,63,A Trialist,false
opta:510:6,,,,,false
"""
IDS_WITH_COLONS = "match_id,shot_id,shooting_team,defending_team,outcome\na:b,c,East,West,goal\na,b:c,East,West,saved\n"
ON_TARGET = """\
match_id,shooting_team,defending_team,goalkeeper,outcome,play_type
x,North,South,Lee,saved,open_play
x,North,South,Lee,goal,penalty
"""
# With no date or score, the first could be either of the two Opta matches between these clubs.
SHEET = """\
match_id,date,competition,season,shooting_team,defending_team,goalkeeper,minute,outcome,play_type
undated,,Cup,Unknown,Aldermoor,Brückfeld,Kim,15,goal,
cup,2025-01-04,Cup,,Rovers,Brückfeld,Kim,15,goal,free_kick
cup,2025-01-04,Cup,,Rovers,Brückfeld,,20,off_target,penalty
,2025-02-01,U16,,Rovers,Academy,Sam,10,goal,
,2025-02-01,U18,,Rovers,Academy,Jo,10,saved,
1,2024-08-03,U18,,City,Academy,Jo,10,saved,
1,2025-08-02,U18,,City,Academy,Jo,10,saved,
"""
MAPPING = """Who is who

Person;Provider;Goalkeeper ID
Away One;Opta;20
away one;WhoScored;20
Away One;wyscout;999
Somebody;opta;19
Somebody else;opta;19
"""


def make_extra_time_match():
    """Return Wyscout's match 7. It ends on a shot, and the home keeper is replaced in extra time."""
    events = [
        *(("1H", 1, HOME, 100, 34), ("1H", 2, HOME, 101, 85)),
        ("1H", 9, HOME, 101, 100, 1208, 1801),
        ("1H", 9.01, AWAY, 200, 90, 1208, 1801),
        ("1H", 20, AWAY, 201, 72, 102),
        ("1H", 20.01, AWAY, 200, 90, 101),
        ("2H", 5, AWAY, 201, 35, 1205, 1802),
        ("2H", 5.01, HOME, 100, 90, 1205, 1801),
        ("2H", 46, AWAY, 201, 30, 101, 1209),
        ("2H", 46.01, HOME, 100, 91, 101),
        ("E1", 1, HOME, 101, 100, 2101),
        ("E2", 15, AWAY, 201, 100, 1203, 1801),
    ]
    return [make_wyscout_v2_event(7, *arguments) for arguments in events]


def make_shootout_match():
    """Return Wyscout's match 9, with no line-up. One keeper is sent off, and the other replaced for the shoot-out."""
    home, away = 3, 4
    events = [
        *(("1H", 1, home, 300, 34), ("1H", 2, away, 400, 34)),
        *(("1H", 9, home, 301, 100, 1208, 1801), ("1H", 9.01, away, 400, 90, 1208, 1801)),
        *(("1H", 30, away, 405, 85), ("1H", 35, home, 301, 100, 101, 1208)),
        *(("2H", 15, away, 400, 20, 1701), ("2H", 20, away, 405, 34)),
        *(("2H", 45, away, 401, 100, 101, 1208), ("2H", 45.01, home, 300, 90, 101)),
        *(("P", 1, away, 401, 35, 1205), ("P", 1.01, home, 309, 90, 1205)),
        *(("P", 2, home, 301, 35, 1205), ("P", 2.01, away, 405, 90, 1205)),
    ]
    return [make_wyscout_v2_event(9, *arguments) for arguments in events]


def make_v3_substitution_match():
    """Return Wyscout's match 11, in v3 with no line-up. The home substitute keeper's first event is a goal conceded."""
    home, away = 5, 6
    events = [
        *(("1H", "00:01:00", home, 500, "goalkeeper_exit", {}), ("1H", "00:02:00", away, 600, "goalkeeper_exit", {})),
        *(("1H", "00:03:00", home, 501, "pass", {}), ("1H", "00:04:00", home, 501, "corner", {})),
        ("2H", "01:00:00", away, 601, "shot", {"isGoal": True, "onTarget": True, "goalZone": "gt"}),
        ("2H", "01:00:01", home, 509, "shot_against", {}),
        ("2H", "01:29:00", away, 601, "shot", {"onTarget": True, "goalZone": "a new code"}),
        ("P", "02:01:00", home, 501, "postmatch_penalty", {"onTarget": True, "goalZone": "gl"}),
        ("P", "02:01:01", away, 600, "postmatch_penalty_faced", {}),
    ]
    return [make_wyscout_v3_event(11, *arguments[:5], **arguments[5]) for arguments in events]


def make_filtered_match(match_id, *subtypes):
    """Return a goalless Wyscout match with line-ups, and only events of `subtypes`."""
    keepers = {match_id * 10: 500, match_id * 10 + 1: 600}
    events = [
        make_wyscout_v2_event(match_id, period, 44, team, team, subtype)
        for period in ("1H", "2H")
        for team in keepers
        for subtype in subtypes
    ]
    sides = {
        team: {"teamId": team, "formation": {"lineup": [{"playerId": keeper_id}]}}
        for team, keeper_id in keepers.items()
    }
    players = [make_wyscout_keeper(keeper_id) for keeper_id in keepers.values()]
    return {"events": events, "match": {"wyId": match_id, "teamsData": sides}, "players": players}


def write_matches(input_directory):
    starters = [make_lineup(HOME, 92), make_lineup(AWAY, 94)]
    texts = {
        "a/events.txt": render_f24(DERBY, id=500),
        "b/c/names": render_f7(500, (10, 20), (2, 2)),
        "no-line-ups.xml": render_f24(
            [OptaEvent(16, 9, HOME, 11, LOW), OptaEvent(13, 12, AWAY, 21), *make_period_end()], id=501
        ),
        "its-line-ups.xml": render_f7(501, (30, 40), (1, 0), "20240401"),
        "goals-only.xml": render_f24(
            [make_lineup(HOME, 50), make_lineup(AWAY, 60), OptaEvent(16, 9, HOME, 11), *make_period_end()], id=502
        ),
        "stand-in.xml": render_f24(EMERGENCY_KEEPER, id=504),
        "nobody-in-goal.xml": render_f24([*PASSING, OptaEvent(52, 5, AWAY, 90), CROSS, *make_period_end()], id=505),
        "no-keeping.xml": render_f24([*starters, *PASSING, CROSS, *make_period_end()], id=506),
        "retired.xml": render_f24(INJURED_KEEPER, id=507),
        "saves-only.xml": render_f24(
            [*starters, OptaEvent(10, 9, AWAY, 94), OptaEvent(16, 20, HOME, 11), *make_period_end()], id=508
        ),
        "abandoned.xml": render_f24(
            [*starters, OptaEvent(13, 9, HOME, 11), OptaEvent(30, 60, HOME, qualifiers={54: 2})], id=509
        ),
        "own-goals.xml": render_f24(OWN_GOALS, id=510),
        "half-a-score.xml": render_f24(
            [*starters, OptaEvent(16, 9, HOME, 11)], id=511, home_team_id=HOME, home_score=1
        ),
        "fixes.csv": OWN_GOAL_CORRECTIONS,
        "colons.csv": IDS_WITH_COLONS,
        "sheet.csv": SHEET,
        "on-target.csv": ON_TARGET,
        "orphan.xml": render_f7(599, (10, 20), (0, 0)),
        "cut.xml": render_f24(DERBY, id=503)[:-200],
        "who is who.csv": MAPPING,
    }
    for name, text in texts.items():
        (input_directory / name).parent.mkdir(parents=True, exist_ok=True)
        (input_directory / name).write_text(text, encoding="utf-8")
    write_json(
        input_directory / "derby.json",
        {"matchId": 500, "matchCentreData": make_whoscored_match(DERBY, (2, 2), "2024-03-03")},
    )
    write_json(input_directory / "replay.json", make_whoscored_match(REPLAY, (2, 2), "2024-03-10"))
    home = {"lineup": [{"playerId": 100}], "substitutions": [{"minute": 101, "playerIn": 109, "playerOut": 100}]}
    sides = {
        "2": {"teamId": AWAY, "side": "away", "score": 1, "scoreET": 1, "formation": {"substitutions": "null"}},
        "1": {"teamId": HOME, "side": "home", "score": 1, "scoreET": 1, "formation": home},
    }
    write_json(
        input_directory / "events.json",
        [*make_extra_time_match(), *make_shootout_match(), make_wyscout_v2_event(8, "1H", 1, HOME, 100, 34)],
    )
    write_json(
        input_directory / "matches.json",
        [{"wyId": 7, "status": "Played", "label": "Up - Down, 1 - 1", "teamsData": sides}],
    )
    write_json(input_directory / "v3.json", make_v3_substitution_match())
    for match_id, subtypes in {12: (85, 30), 13: (100,), 14: (100, 30)}.items():
        write_json(input_directory / f"filtered-{match_id}.json", make_filtered_match(match_id, *subtypes))
    # Two providers' teams 1 and 2, with no names and no date, are not the same teams.
    write_json(
        input_directory / "nameless.json", [make_wyscout_v2_event(15, "1H", 1, team, 7, 85) for team in (HOME, AWAY)]
    )
    write_json(
        input_directory / "squads.json",
        {"players": {"1": [None, {"player": None}, {"player": make_wyscout_keeper(109)}]}},
    )
