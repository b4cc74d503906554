"""Find the records that may be duplicates of a kick, in a time that does not depend on the number of records."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from cleansheet.modelling.penalties.similarity import MAX_MINUTE_DIFFERENCE, Kick, get_name_tokens, split_name

# A larger block is divided by sub-keys. A larger sub-block identifies no kick, so only exact copies are taken from it.
_MAX_BLOCK_SIZE = 32
_ANY = "*"
_CONTEXT_ROLES = ("goalkeeper", "opponent", "match")
_ROLE_SETS = [frozenset(roles) for size in range(4) for roles in itertools.combinations(_CONTEXT_ROLES, size)]
_EXACT_FIELDS = (
    *("earliest_day", "match_minute", "kick_number", "side_keeper_view", "is_goal"),
    *("goalkeeper_name", "opponent_name"),
)

type _Keys = list[Hashable]


class CandidateIndex:
    """Kicks in blocks by day, fixture, taker and team.

    Parameters
    ----------
    get_taker_key : callable
        Returns the canonical key of a kick's taker.
    """

    def __init__(self, get_taker_key: Callable[[Kick], str | None]) -> None:
        self._get_taker_key = get_taker_key
        self._blocks: defaultdict[Hashable, list[Kick]] = defaultdict(list)
        self._sub_blocks: defaultdict[Hashable, defaultdict[Hashable, list[Kick]]] = defaultdict(
            lambda: defaultdict(list)
        )
        self._subdivided_counts: Counter[Hashable] = Counter()

    def add_kicks(self, kicks: list[Kick]) -> None:
        """Index the `kicks` of one source."""
        for kick, exact_key in zip(kicks, self._iter_exact_keys(kicks), strict=True):
            keys: _Keys = [exact_key, *((owner, bool(kick["match_date"])) for owner in self._list_owners(kick))]
            keys += [kick["match_date"].toordinal()] if kick["match_date"] else []
            for key in filter(None, [*keys, kick["fixture_key"]]):
                self._blocks[key].append(kick)

    def iter_candidate_pairs(self, kicks: list[Kick]) -> Iterator[tuple[Kick, Kick]]:
        """Yield each of the `kicks` of one source with each indexed kick that may be its duplicate."""
        if not self._blocks:
            return
        for kick, exact_key in zip(kicks, self._iter_exact_keys(kicks), strict=True):
            date, owners = kick["match_date"], self._list_owners(kick)
            # Dates from sources in different time zones can differ by one day.
            days = [date.toordinal() + offset for offset in (0, -1, 1)] if date else []
            owner_keys = itertools.product(owners, [False] if date else [False, True])
            candidates = itertools.chain(
                self._blocks.get(exact_key, [])[:_MAX_BLOCK_SIZE],
                self._blocks.get(kick["fixture_key"], []),
                *(self._find_in_block(key, kick) for key in [*days, *owner_keys]),
            )
            for candidate in {candidate["penalty_key"]: candidate for candidate in candidates}.values():
                yield kick, candidate

    def _list_owners(self, kick: Kick) -> _Keys:
        """Return the keys that find candidates without a date: the taker and the team's name."""
        return list(filter(None, (self._get_taker_key(kick), split_name(kick["team_name"] or ""))))

    def _iter_exact_keys(self, kicks: list[Kick]) -> Iterator[Hashable]:
        """Yield each kick's content and occurrence number, which pair the n-th equal rows of two sources."""
        counts: Counter[Hashable] = Counter()
        for kick in kicks:
            owners = self._list_owners(kick)
            content = (owners[0] if owners else None, *(kick[name] for name in _EXACT_FIELDS))
            counts[content] += 1
            yield content, counts[content]

    def _find_in_block(self, key: Hashable, kick: Kick) -> Iterable[Kick]:
        """Return all of a small block, or the kicks of a large one that share a sub-key with `kick`."""
        block = self._blocks.get(key, [])
        if len(block) <= _MAX_BLOCK_SIZE:
            return block
        sub_blocks, is_day = self._sub_blocks[key], isinstance(key, int)
        for member in block[self._subdivided_counts[key] :]:
            for sub_key in self._iter_sub_keys(member, is_day=is_day, is_lookup=False):
                sub_blocks[sub_key].append(member)
        self._subdivided_counts[key] = len(block)
        found = filter(None, map(sub_blocks.get, self._iter_sub_keys(kick, is_day=is_day, is_lookup=True)))
        return [candidate for sub_block in found if len(sub_block) <= _MAX_BLOCK_SIZE for candidate in sub_block]

    def _iter_sub_keys(self, kick: Kick, *, is_day: bool, is_lookup: bool) -> Iterable[Hashable]:
        """Return the sub-keys under which `kick` is stored, or looked up if `is_lookup`.

        They are the conditions that `compute_similarity` requires: a compatible taker, and without two dates also a
        compatible minute and context.
        """
        takers = _add_wildcards([*_list_words(kick, "taker"), *filter(None, [self._get_taker_key(kick)])], is_lookup)
        if is_day:
            return takers
        return itertools.product(takers, _list_minute_keys(kick, is_lookup), _list_context_keys(kick, is_lookup))


def _add_wildcards(values: _Keys, is_lookup: bool) -> _Keys:
    """Return keys under which equal `values` meet, and a record with no value meets every record."""
    if is_lookup:
        return [*values, None] if values else [_ANY]
    return [*(values or [None]), _ANY]


def _list_words(kick: Kick, role: str) -> _Keys:
    return list(dict.fromkeys(word for name in get_name_tokens(kick, role) for word in name if len(word) > 1))


def _list_minute_keys(kick: Kick, is_lookup: bool) -> _Keys:
    if kick["match_minute"] is None:
        return _add_wildcards([], is_lookup)
    minute, tolerance = min(int(kick["match_minute"]), 90), MAX_MINUTE_DIFFERENCE if is_lookup else 0
    return _add_wildcards([*range(minute - tolerance, minute + tolerance + 1)], is_lookup)


def _list_context_keys(kick: Kick, is_lookup: bool) -> _Keys:
    """Return keys under which two records meet if they share a word of context, or have no context role in common."""
    words = {role: _list_words(kick, role) for role in _CONTEXT_ROLES[:2]}
    words["match"] = [kick["match_id"]] if kick["is_manual"] and kick["match_id"] else []
    roles = frozenset(role for role, role_words in words.items() if role_words)
    role_sets = [role_set for role_set in _ROLE_SETS if role_set.isdisjoint(roles)] if is_lookup else [roles]
    return [*((role, word) for role, role_words in words.items() for word in role_words), *role_sets]
