"""Decide whether two records describe the same penalty kick."""

from functools import lru_cache
from typing import Any

from cleansheet.common.names import has_conflicting_accents, normalize_name

type Kick = dict[str, Any]
# Whether two records agree on each field, or None if either lacks it.
type _Agreement = dict[str, bool | None]

MAX_MINUTE_DIFFERENCE = 2
_EXACT_FIELDS = ("match_date", "match_id", "is_shootout", "is_goal", "side_keeper_view", "kick_number")
_FIELD_WEIGHTS = {"match_date": 3, "time": 2}


def compute_similarity(left: Kick, right: Kick, *, has_same_taker_key: bool) -> int | None:
    """Return the weighted count of fields that agree, or None if the records are different kicks.

    `has_same_taker_key` is whether the two takers have already been resolved to the same person.
    """
    if len({left["gender"], right["gender"]} - {None}) > 1:
        return None
    agrees: _Agreement = {"taker": has_same_taker_key or compare_names(left, right, "taker")}
    is_same_fixture = left["fixture_key"] is not None and left["fixture_key"] == right["fixture_key"]
    if agrees["taker"] is False and not is_same_fixture:
        return None
    agrees |= {role: compare_names(left, right, role) for role in ("goalkeeper", "team", "opponent")}
    agrees |= {name: None if None in (left[name], right[name]) else left[name] == right[name] for name in _EXACT_FIELDS}
    are_manual = left["is_manual"] and right["is_manual"]
    agrees["match_id"] = agrees["match_id"] if are_manual else None
    minutes = left["match_minute"], right["match_minute"]
    if None in minutes:
        agrees["time"] = agrees["kick_number"]
    else:
        # Some sources record stoppage time as minute 90.
        agrees["time"] = abs(min(minutes[0], 90) - min(minutes[1], 90)) <= MAX_MINUTE_DIFFERENCE
    if is_same_fixture:
        is_duplicate = bool(agrees["taker"] or (agrees["time"] and agrees["is_goal"]))
    elif agrees["match_date"] is None:
        bounded = [kick for kick in (left, right) if kick["earliest_day"]]
        is_duplicate = _is_undated_duplicate(agrees) and all(
            first["earliest_day"] <= second["latest_day"] for first in bounded for second in bounded
        )
    else:
        is_duplicate = _is_dated_duplicate(agrees, has_same_taker_key) and (
            not are_manual or _can_be_manual_duplicate(agrees)
        )
    if not is_duplicate or agrees["is_shootout"] is False:
        return None
    return sum(_FIELD_WEIGHTS.get(name, 1) for name, is_equal in agrees.items() if is_equal) + has_same_taker_key


def compare_names(left: Kick, right: Kick, role: str) -> bool | None:
    """Return whether the names in `role` match, as `L. Messi` matches `Lionel Andrés Messi`.

    Return None if a name is missing, or if the names only share a word, as `South Korea` and `Korea Republic` do.
    """
    pairs = [(first, second) for first in get_name_tokens(left, role) for second in get_name_tokens(right, role)]
    if any(_is_abbreviation(first, second) or _is_abbreviation(second, first) for first, second in pairs):
        names = (left[f"{role}_name"], right[f"{role}_name"])
        return names[0] == names[1] or not has_conflicting_accents(names)
    has_shared_word = any(len(word) > 2 and word in second for first, second in pairs for word in first)
    return None if not pairs or has_shared_word else False


def get_name_tokens(kick: Kick, role: str) -> list[tuple[str, ...]]:
    """Return the normalized words of the full name and of the nickname in `role`, omitting a missing name."""
    return [split_name(name) for name in (kick[f"{role}_name"], kick.get(f"{role}_known_as")) if name]


@lru_cache(maxsize=65536)
def split_name(name: str) -> tuple[str, ...]:
    """Return the normalized words of `name`."""
    return tuple(normalize_name(name).split())


def _is_abbreviation(short_name: tuple[str, ...], long_name: tuple[str, ...]) -> bool:
    """Return whether `short_name` has a full word, and consists of words and initials of `long_name`."""
    full_words = [word for word in short_name if len(word) > 1]
    initials = {word[0] for word in long_name if word not in full_words}
    return bool(full_words) and all(word in (long_name if len(word) > 1 else initials) for word in short_name)


def _is_dated_duplicate(agrees: _Agreement, has_same_taker_key: bool) -> bool:
    """Apply the rule for two records whose dates are at most one day apart."""
    if not agrees["taker"]:
        return bool(agrees["team"] and agrees["time"]) and agrees["is_goal"] is not False
    context = {agrees[name] for name in ("goalkeeper", "team", "opponent", "time")}
    return True in context or (bool(agrees["match_date"]) and (has_same_taker_key or context == {None}))


def _can_be_manual_duplicate(agrees: _Agreement) -> bool:
    """Apply the extra rule for manual tables, whose training kicks repeat a taker and keeper on consecutive days."""
    return agrees["time"] is not False and bool(agrees["match_date"] or agrees["time"] or agrees["opponent"])


def _is_undated_duplicate(agrees: _Agreement) -> bool:
    """Apply the rule for records that are not both dated.

    A taker often repeats a side and an outcome, so the time or the match context must also agree.
    """
    context = {agrees[name] for name in ("goalkeeper", "opponent", "match_id")}
    if False in (agrees["is_goal"], agrees["time"]):
        return False
    if agrees["time"] and True in context:
        return bool(agrees["taker"]) or False not in context
    if not agrees["taker"] or False in context:
        return False
    if agrees["time"]:
        return bool(agrees["team"]) or agrees["side_keeper_view"] is not False
    return True in context and agrees["side_keeper_view"] is not False
