"""StatsBomb's numeric code ids by name. statsbombpy exports only the names."""

from cleansheet.tabular.headers import normalize_column_name

_CODE_LISTS = {
    "type": """2 Ball Recovery, 4 Duel, 6 Block, 9 Clearance, 10 Interception, 16 Shot, 18 Half Start,
        19 Substitution, 20 Own Goal Against, 22 Foul Committed, 23 Goal Keeper, 24 Bad Behaviour, 25 Own Goal For,
        27 Player Off, 30 Pass, 34 Half End, 35 Starting XI, 36 Tactical Shift, 37 Error, 42 Ball Receipt, 43 Carry,
        3 Dispossessed, 5 Camera On, 8 Offside, 14 Dribble, 17 Pressure, 21 Foul Won, 26 Player On, 28 Shield,
        29 Camera off, 33 50/50, 38 Miscontrol, 39 Dribbled Past, 40 Injury Stoppage, 41 Referee Ball-Drop""",
    "position": "1 Goalkeeper",
    "play_pattern": """1 Regular Play, 2 From Corner, 3 From Free Kick, 4 From Throw In, 5 Other, 6 From Counter,
        7 From Goal Kick, 8 From Keeper, 9 From Kick Off""",
    "shot_outcome": """96 Blocked, 97 Goal, 98 Off T, 99 Post, 100 Saved, 101 Wayward, 115 Saved Off Target,
        115 Saved Off T, 116 Saved to Post, 98 Off Target, 99 Off the Post, 99 Woodwork""",
    "shot_type": "61 Corner, 62 Free Kick, 65 Kick Off, 87 Open Play, 88 Penalty",
    "shot_body_part": "37 Head, 38 Left Foot, 40 Right Foot, 70 Other",
    "shot_technique": "89 Backheel, 90 Diving Header, 91 Half Volley, 92 Lob, 93 Normal, 94 Overhead Kick, 95 Volley",
    "pass_type": "61 Corner, 62 Free Kick, 63 Goal Kick, 64 Interception, 65 Kick Off, 66 Recovery, 67 Throw-in",
    "pass_height": "1 Ground Pass, 2 Low Pass, 3 High Pass",
    "pass_body_part": "37 Head, 38 Left Foot, 40 Right Foot, 68 Drop Kick, 69 Keeper Arm, 70 Other, 106 No Touch",
    "pass_outcome": "9 Incomplete, 74 Injury Clearance, 75 Out, 76 Pass Offside, 77 Unknown",
    "pass_technique": "104 Inswinging, 105 Outswinging, 107 Straight, 108 Through Ball",
    "goalkeeper_type": """25 Collected, 26 Goal Conceded, 27 Keeper Sweeper, 28 Penalty Conceded, 29 Penalty Saved,
        30 Punch, 31 Save, 32 Shot Faced, 33 Shot Saved, 34 Smother, 109 Penalty Saved to Post, 110 Saved to Post,
        113 Shot Saved Off Target, 114 Shot Saved to Post""",
    "goalkeeper_outcome": """4 Won, 13 Lost In Play, 14 Lost Out, 15 Success, 16 Success In Play, 17 Success Out,
        47 Claim, 48 Clear, 49 Collected Twice, 50 Fail, 52 In Play Danger, 53 In Play Safe, 55 No Touch,
        56 Saved Twice, 58 Touched In, 59 Touched Out, 117 Punched out""",
}

# Keyed by column, and then by normalized name.
CODE_IDS = {
    column: {
        normalize_column_name(name): int(code) for code, name in (pair.split(maxsplit=1) for pair in pairs.split(","))
    }
    for column, pairs in _CODE_LISTS.items()
}
UNKNOWN_CODE_ID = 0


def get_code_ids(column: str, *names: str) -> frozenset[int]:
    """Return the ids of the codes `names` in `column`."""
    return frozenset(CODE_IDS[column][normalize_column_name(name)] for name in names)
