"""Resolve the teams of penalty records across sources. A shared name alone never makes two teams one."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from cleansheet.common.team_categories import infer_age_group, infer_gender
from cleansheet.modelling.penalties.similarity import Kick, compare_names, split_name

type _Evidence = tuple[int, Hashable, Hashable]

# The person who belongs to the team in each role of a kick.
_PERSON_ROLES = {"team": "taker", "opponent": "goalkeeper"}


@dataclass(eq=False)
class Team:
    """One or more sources' teams that are the same. `key` is from the preferred source."""

    key: str
    rank: int
    gender: str | None = None
    age_group: str | None = None
    # The id that each provider gives to this team. A key that is made from the name is not an id.
    ids_by_provider: dict[str, str] = field(default_factory=dict)
    member_keys: list[str] = field(default_factory=list)


def get_gender(kick: Kick) -> str | None:
    """Return the gender that the source of `kick` states, or else the one that its names imply."""
    return kick["gender"] or infer_gender(_join_labels(kick, "team", "opponent"))


def resolve_teams(kicks: list[Kick], links: list[dict[str, str | None]]) -> list[dict[str, Team | None]]:
    """Return the "team" and the "opponent" of each kick.

    Two sources' teams are merged if they share a kick, or if they share a name and a player or a competition.

    Parameters
    ----------
    kicks : list of Kick
        The records, with the preferred source first, and with `gender` from `get_gender`.
    links : list of dict
        For each of `kicks`, its `counted_key` and its canonical `taker_key` and `goalkeeper_key`.
    """
    teams: dict[str, Team] = {}
    source_keys = [{role: _register_team(teams, kick, role) for role in _PERSON_ROLES} for kick in kicks]
    keys_by_evidence: defaultdict[_Evidence, dict[str, None]] = defaultdict(dict)
    kicks_by_key = {kick["penalty_key"]: kick for kick in kicks}
    for kick, link, keys in zip(kicks, links, source_keys, strict=True):
        for role, key in keys.items():
            if key:
                for evidence in _iter_evidence(kick, link, role, kicks_by_key[link["counted_key"]]):
                    keys_by_evidence[evidence][key] = None
    # Apply the strongest evidence first, because a merge can rule out a later one.
    for evidence in sorted(keys_by_evidence, key=lambda evidence: evidence[0]):
        sharing_keys = list(keys_by_evidence[evidence])
        for key in sharing_keys[1:]:
            compatible = {teams[other] for other in sharing_keys if _can_merge(teams[key], teams[other])}
            # A typed United that fits both a men's and a women's United belongs to neither.
            if all(_can_merge(left, right) for left in compatible for right in compatible):
                _merge_teams(teams, compatible)
    return [{role: teams[key] if key else None for role, key in keys.items()} for keys in source_keys]


def _register_team(teams: dict[str, Team], kick: Kick, role: str) -> str | None:
    """Add the team in `role` of `kick` to `teams`, and return its key there.

    If the source's key is made from the name, append the gender and age group, which the name does not distinguish.
    """
    key: str | None = kick[f"{role}_key"]
    if key is None:
        return None
    gender, age_group = kick["gender"], infer_age_group(_join_labels(kick, role))
    source_id = key.partition(":")[2]
    has_id = source_id.isdigit() or not set(split_name(kick[f"{role}_name"] or "")) <= set(split_name(source_id))
    key = key if has_id else ":".join(filter(None, (key, gender, age_group)))
    if key not in teams:
        teams[key] = Team(key, len(teams), gender, age_group, {kick["provider"]: key} if has_id else {}, [key])
    teams[key].gender = teams[key].gender or gender
    return key


def _join_labels(kick: Kick, *roles: str) -> str:
    labels = (kick["team_category"], kick["competition_name"], *(kick[f"{role}_name"] for role in roles))
    return ", ".join(filter(None, labels))


def _iter_evidence(kick: Kick, link: dict[str, str | None], role: str, counted_kick: Kick) -> Iterator[_Evidence]:
    """Yield values that only the same team shares. The first element is 0 for the strongest."""
    if not kick["is_manual"] or compare_names(kick, counted_kick, role) is not False:
        yield 0, role, link["counted_key"]
    name = split_name(kick[f"{role}_name"] or "")
    if person_key := link[f"{_PERSON_ROLES[role]}_key"]:
        yield 1, name, person_key
    if kick["competition_name"]:
        yield 2, name, (split_name(kick["competition_name"]), kick["gender"] == "female")


def _can_merge(left: Team, right: Team) -> bool:
    return (
        len({left.gender, right.gender} - {None}) < 2
        and left.age_group == right.age_group
        and all(right.ids_by_provider.get(provider, key) == key for provider, key in left.ids_by_provider.items())
    )


def _merge_teams(teams: dict[str, Team], same_teams: set[Team]) -> None:
    preferred, *duplicates = sorted(same_teams, key=lambda team: team.rank)
    for duplicate in duplicates:
        preferred.gender = preferred.gender or duplicate.gender
        preferred.ids_by_provider |= duplicate.ids_by_provider
        preferred.member_keys += duplicate.member_keys
        teams.update(dict.fromkeys(duplicate.member_keys, preferred))
