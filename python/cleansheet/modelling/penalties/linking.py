"""Link the kicks, takers, keepers and teams that appear in several sources, so that each counts once."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from cleansheet.common.names import has_conflicting_accents
from cleansheet.modelling.penalties.blocking import CandidateIndex
from cleansheet.modelling.penalties.similarity import Kick, compare_names, compute_similarity, get_name_tokens
from cleansheet.modelling.penalties.teams import get_gender, resolve_teams

_KEY_COLUMNS = ("penalty_key", "counted_key", "taker_key", "goalkeeper_key", "team_key", "opponent_key")
_SCHEMA = pa.schema(dict.fromkeys((*_KEY_COLUMNS, "gender", "age_group"), pa.string()))
_CONTENT_FIELDS = (
    *("taker_key", "team_name", "gender", "match_id"),
    *("earliest_day", "match_minute", "side_keeper_view", "outcome"),
)
_CONTEXT_FIELDS = ("goalkeeper_key", "opponent_name", "match_id", "match_minute", "kick_number")
# Two tables can be versions of each other only if this many leading rows are equal.
_MIN_COMMON_PREFIX_ROWS = 5
_MAX_KICKS_PER_CONTEXT = 3


class _PersonClusters:
    """Disjoint sets of the keys in `role` that are the same person. Two ids of one event provider are never merged."""

    def __init__(self, kicks: list[Kick], role: str) -> None:
        self._role = role
        self._first_kicks = {kick[f"{role}_key"]: kick for kick in reversed(kicks) if kick[f"{role}_key"]}
        self._clusters = {key: [key] for key in self._first_kicks}
        self._merge_equal_names()

    def merge_keys(self, left: str | None, right: str | None) -> None:
        """Merge the clusters of two keys, unless the result would have two ids of one event provider."""
        if left is None or right is None or self._clusters[left] is self._clusters[right]:
            return
        kicks = self._first_kicks
        cluster = sorted(self._clusters[left] + self._clusters[right], key=lambda key: (kicks[key]["source_rank"], key))
        providers = [kicks[key]["provider"] for key in cluster if not kicks[key]["is_manual"]]
        if len(providers) == len(set(providers)):
            self._clusters.update(dict.fromkeys(cluster, cluster))

    def get_canonical_key(self, kick: Kick) -> str | None:
        """Return the key that the preferred source gives to the person in this role of `kick`."""
        key = kick[f"{self._role}_key"]
        return self._clusters[key][0] if key else None

    def _merge_equal_names(self) -> None:
        """Merge keys that share a name of two or more full words.

        Do not merge them if their feet, genders or Vietnamese accents differ, or if a provider has the name twice.
        """
        keys_by_name: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        for key, kick in self._first_kicks.items():
            for name in get_name_tokens(kick, self._role):
                if sum(len(word) > 1 for word in name) > 1:
                    keys_by_name[name].add(key)
        for keys in map(sorted, keys_by_name.values()):
            kicks = [self._first_kicks[key] for key in keys]
            feet = {kick.get(f"{self._role}_usual_foot") for kick in kicks} - {None}
            genders = {kick["gender"] for kick in kicks} - {None}
            names = (kick[f"{self._role}_name"] for kick in kicks)
            is_consistent = len(feet) < 2 and len(genders) < 2 and not has_conflicting_accents(names)
            if len({kick["provider"] for kick in kicks}) == len(keys) and is_consistent:
                for key in keys[1:]:
                    self.merge_keys(keys[0], key)


def link_kicks(penalties: pa.Table) -> pa.Table:
    """Resolve duplicate kicks and people across sources.

    Parameters
    ----------
    penalties : pyarrow.Table
        The rows of `int_penalties`. Sources are processed in order of `source_rank`.

    Returns
    -------
    pyarrow.Table
        For each `penalty_key`: `counted_key`, the canonical record of its kick, the canonical keys of its taker,
        keeper, team and opponent, and the team's `gender` and `age_group`.
    """
    sort_keys = [(name, "ascending") for name in ("source_rank", "source", "source_order", "penalty_key")]
    kicks = penalties.sort_by(sort_keys).to_pylist()
    kicks_by_source: defaultdict[str, list[Kick]] = defaultdict(list)
    for kick in kicks:
        kick["gender"] = get_gender(kick)
        kicks_by_source[kick["source"]].append(kick)
    takers, keepers = _PersonClusters(kicks, "taker"), _PersonClusters(kicks, "goalkeeper")
    canonical_keys = {kick["penalty_key"]: kick["penalty_key"] for kick in kicks}
    index = CandidateIndex(takers.get_canonical_key)
    tables_by_prefix: defaultdict[Any, list[list[Kick]]] = defaultdict(list)
    for source_kicks in kicks_by_source.values():
        copies = _match_table_version(source_kicks, tables_by_prefix) if source_kicks[0]["is_manual"] else []
        copy_links = {copy["penalty_key"]: canonical_keys[original["penalty_key"]] for copy, original in copies}
        canonical_keys |= copy_links
        identifiable = _select_identifiable_kicks(source_kicks[len(copies) :])
        for kick, original in _match_kicks(identifiable, index, takers, set(copy_links.values())):
            canonical_keys[kick["penalty_key"]] = original["penalty_key"]
            if compare_names(kick, original, "taker") is not False:
                takers.merge_keys(kick["taker_key"], original["taker_key"])
            if compare_names(kick, original, "goalkeeper"):
                keepers.merge_keys(kick["goalkeeper_key"], original["goalkeeper_key"])
        index.add_kicks([kick for kick in identifiable if canonical_keys[kick["penalty_key"]] == kick["penalty_key"]])
    links = [
        {
            "penalty_key": kick["penalty_key"],
            "counted_key": canonical_keys[kick["penalty_key"]],
            "taker_key": takers.get_canonical_key(kick),
            "goalkeeper_key": keepers.get_canonical_key(kick),
        }
        for kick in kicks
    ]
    for link, teams in zip(links, resolve_teams(kicks, links), strict=True):
        link |= {f"{role}_key": team.key for role, team in teams.items() if team}
        if team := teams["team"]:
            link |= {"gender": team.gender, "age_group": team.age_group}
    return pa.Table.from_pylist(links, _SCHEMA)


def _match_table_version(
    table: list[Kick], tables_by_prefix: defaultdict[Any, list[list[Kick]]]
) -> list[tuple[Kick, Kick]]:
    """Pair the leading rows of `table` with those of an earlier table that differs only by appended rows.

    Return an empty list if there is no such table. Add `table` to `tables_by_prefix`.
    """
    prefix = tuple(tuple(kick[name] for name in _CONTENT_FIELDS) for kick in table[:_MIN_COMMON_PREFIX_ROWS])
    pairings = (list(zip(table, candidate, strict=False)) for candidate in tables_by_prefix[prefix])
    copies = max((pairs for pairs in pairings if all(_is_copy(*pair) for pair in pairs)), key=len, default=[])
    tables_by_prefix[prefix].append(table)
    return copies


def _is_copy(left: Kick, right: Kick) -> bool:
    """Return whether two rows are equal, except that a context field may be null in either."""
    return all(left[name] == right[name] for name in _CONTENT_FIELDS) and all(
        len({left[name], right[name]} - {None}) < 2 for name in _CONTEXT_FIELDS
    )


def _select_identifiable_kicks(kicks: list[Kick]) -> list[Kick]:
    """Return the kicks that have a date, a fixture or a distinctive context.

    A context that one taker repeats more than `_MAX_KICKS_PER_CONTEXT` times is training, and identifies no kick.
    """
    signatures = [
        (kick["taker_key"], kick["earliest_day"], *(kick[name] for name in _CONTEXT_FIELDS)) for kick in kicks
    ]
    counts = Counter(signatures)
    return [
        kick
        for kick, signature in zip(kicks, signatures, strict=True)
        if kick["match_date"]
        or kick["fixture_key"]
        or (any(signature[2:]) and counts[signature] <= _MAX_KICKS_PER_CONTEXT)
    ]


def _match_kicks(
    kicks: list[Kick], index: CandidateIndex, takers: _PersonClusters, matched_keys: set[str]
) -> Iterator[tuple[Kick, Kick]]:
    """Yield pairs of a kick and its duplicate in `index`, skipping and extending `matched_keys`.

    Matching is greedy by similarity and one-to-one, so a taker's two kicks in one match stay distinct.
    """
    scored_pairs = []
    for kick, candidate in index.iter_candidate_pairs(kicks):
        taker_key = takers.get_canonical_key(kick)
        has_same_taker_key = taker_key is not None and taker_key == takers.get_canonical_key(candidate)
        if (similarity := compute_similarity(kick, candidate, has_same_taker_key=has_same_taker_key)) is not None:
            scored_pairs.append((similarity, kick, candidate))
    for _, kick, candidate in sorted(scored_pairs, key=lambda pair: -pair[0]):
        keys = (kick["penalty_key"], candidate["penalty_key"])
        if matched_keys.isdisjoint(keys):
            matched_keys.update(keys)
            yield kick, candidate
