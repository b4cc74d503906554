"""Parse the cells of an event table, in which a code may be a number, WhoScored's name for it, or a Python repr."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from cleansheet.tabular.headers import normalize_column_name

# A name that is not listed belongs to a code that no model reads.
_UNUSED_CODE = 0


def _parse_code_list(listing: str) -> dict[str, int]:
    return {name.lower(): int(code) for code, name in re.findall(r"(\d+) (\w+)", listing)}


_PERIODS = _parse_code_list(
    """1 FirstHalf, 2 SecondHalf, 3 FirstPeriodOfExtraTime, 4 SecondPeriodOfExtraTime, 5 PenaltyShootout, 14 PostGame,
    16 PreMatch"""
)
_OUTCOMES = _parse_code_list("0 Unsuccessful, 0 False, 1 Successful, 1 True")
_EVENT_TYPES = _parse_code_list(
    """1 Pass, 2 OffsidePass, 3 TakeOn, 4 Foul, 5 Out, 6 CornerAwarded, 7 Tackle, 8 Interception, 9 Turnover, 10 Save,
    11 Claim, 12 Clearance, 13 MissedShots, 13 Miss, 14 ShotOnPost, 14 Post, 15 SavedShot, 15 AttemptSaved, 16 Goal,
    17 Card, 18 SubstitutionOff, 18 PlayerOff, 19 SubstitutionOn, 19 PlayerOn, 22 PlayerBecomesGoalkeeper,
    23 GoalkeeperBecomesPlayer, 30 End, 38 TempGoal, 39 TempAttempt, 63 TempSave,
    32 Start, 34 FormationSet, 34 TeamSetUp, 40 FormationChange, 41 Punch, 42 GoodSkill, 43 DeletedEvent, 44 Aerial,
    45 Challenge, 49 BallRecovery, 50 Dispossessed, 51 Error, 52 KeeperPickup, 53 CrossNotClaimed, 54 Smother,
    55 OffsideProvoked, 56 ShieldBallOpp, 58 PenaltyFaced, 59 KeeperSweeper, 60 ChanceMissed, 61 BallTouch,
    74 BlockedPass, 10000 OffsideGiven"""
)
_QUALIFIERS = _parse_code_list(
    """2 Cross, 4 Throughball, 5 FreekickTaken, 6 CornerTaken, 8 GoalDisallowed, 9 Penalty, 15 Head, 20 RightFoot,
    21 OtherBodyPart, 22 RegularPlay, 23 FastBreak, 24 SetPiece, 25 FromCorner, 26 DirectFreekick, 28 OwnGoal,
    29 Assisted, 30 InvolvedPlayers, 31 Yellow, 32 SecondYellow, 33 Red, 44 PlayerPosition, 55 RelatedEventId,
    72 LeftFoot, 82 Blocked, 89 OneOnOne, 94 OutfielderBlock, 100 SixYardBlock, 101 SavedOffline, 102 GoalMouthY,
    103 GoalMouthZ, 108 Volley, 123 KeeperThrow, 124 GoalKick, 131 TeamPlayerFormation, 140 PassEndX, 141 PassEndY,
    145 FormationSlot, 146 BlockedX, 147 BlockedY, 173 ParriedSafe, 174 ParriedDanger, 177 Collected, 210 ShotAssist,
    233 OppositeRelatedEvent, 263 DirectCorner, 328 FirstTouch, 11111 IntentionalGoalAssist, 11113 KeyPass"""
)
_CODE_PATTERN = re.compile(r"""(?:\{.*['"]value['"]: ?)?(\d{1,6})(?:[.,]0)?(?:[,}].*)?""")
_PYTHON_SYNTAX_PATTERN = re.compile(r"(?<=[{ ])(\d+):|(?<=[{ ])(True|False|None|nan)(?=[,}])|(?<=\})(\s+)(?=\{)")
_SHOT_WORD_PATTERN = re.compile("shot|goal|save|miss|attempt|post")
_JSON_LITERALS = {"True": "true", "False": "false", "None": "null", "nan": "null"}


def parse_period(text: str) -> int:
    """Parse a period such as 2 or SecondHalf."""
    return _require_code(text, _PERIODS, "not a period such as 1 or FirstHalf")


def parse_outcome(text: str) -> int:
    """Parse an outcome such as 1, True or Successful."""
    return _require_code(text, _OUTCOMES, "not an outcome such as 1 or Successful")


def parse_event_type(text: str) -> int:
    """Parse a type such as 15 or SavedShot. An unlisted name is an error if it may be a kind of shot."""
    name = normalize_column_name(text)
    if name.isalpha() and name not in _EVENT_TYPES and not _SHOT_WORD_PATTERN.search(name):
        return _UNUSED_CODE
    return _require_code(text, _EVENT_TYPES, "not one of Opta's event types, such as 15 or SavedShot")


def parse_qualifiers(cell: object) -> dict[int, str]:
    """Return the value of each qualifier by its id, or raise ValueError. A flag's value is the empty string.

    `cell` is JSON, a Python repr or a nested Parquet value, in one of these shapes:

    - `[{"type": {"value": 102, "displayName": "GoalMouthY"}, "value": "52.5"}]`, with or without the brackets
    - `[{"type": "GoalMouthY", "value": "52.5"}]` or `[{"qualifierId": 102, "value": "52.5"}]`
    - `[{"GoalMouthY": "52.5"}, {"Head": True}]`
    - `{102: "52.5", 15: True}`
    """
    try:
        items = _decode_items(cell) if isinstance(cell, str) else cell if isinstance(cell, list) else [cell or {}]
        pairs = [pair for item in items for pair in _list_qualifier_pairs(item)]
        qualifiers = {
            _get_qualifier_id(key): "" if value is None or value is True else str(value) for key, value in pairs
        }
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ValueError("not a list of qualifiers") from error
    qualifiers.pop(_UNUSED_CODE, None)
    return qualifiers


def _find_code(text: str, codes: Mapping[str, int]) -> int | None:
    return int(match[1]) if (match := _CODE_PATTERN.fullmatch(text)) else codes.get(normalize_column_name(text))


def _require_code(text: str, codes: Mapping[str, int], reason: str) -> int:
    if (code := _find_code(text, codes)) is None:
        raise ValueError(reason)
    return code


def _decode_items(text: str) -> list[Any]:
    """Decode `text` as JSON after rewriting Python's syntax, which is much faster than `ast.literal_eval`."""
    json_text = _PYTHON_SYNTAX_PATTERN.sub(_rewrite_python_token, text.strip()).replace("'", '"')
    return msgspec.json.decode(json_text if json_text.startswith("[") else f"[{json_text}]", type=list)


def _rewrite_python_token(match: re.Match[str]) -> str:
    """Quote an integer key, translate a literal, or add the comma that NumPy omits between objects."""
    return f'"{match[1]}":' if match[1] else _JSON_LITERALS.get(match[2], ",")


def _list_qualifier_pairs(item: Any) -> list[tuple[Any, Any]]:
    if isinstance(item, tuple):
        return [item]
    if (key := item.get("type") or item.get("qualifierId") or item.get("qualifier_id")) is None:
        return list(item.items())
    return [((key.get("value") or key["displayName"]) if isinstance(key, dict) else key, item.get("value"))]


@lru_cache(maxsize=1024)
def _get_qualifier_id(key: str | int) -> int:
    return _find_code(str(key), _QUALIFIERS) or _UNUSED_CODE
