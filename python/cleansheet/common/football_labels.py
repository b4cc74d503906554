"""Format football labels and data credits, consistently across charts, reports and the app."""

from collections.abc import Iterable, Mapping
from typing import Any

from cleansheet.common.formatting import format_count

SIMULATED_LABEL = "SIMULATED DATA: invented clubs and players"
UNNAMED_KEEPERS_NOTE = "Where the data does not say who was in goal, goals prevented are given by team."
NO_PSXG_NOTE = "A rank needs PSxG, which comes from complete shots or from FBref's advanced goalkeeping table."
_PROVIDER_LABELS = {
    "statsbomb": "StatsBomb",
    "statsperform": "Stats Perform",
    "whoscored": "WhoScored",
    "fotmob": "FotMob",
    "fbref": "FBref",
    "penalty_table": "typed tables",
    "skillcorner": "SkillCorner",
}


def format_provider(provider: str) -> str:
    """Return the display name of a provider code, such as `StatsBomb` for `statsbomb`."""
    return _PROVIDER_LABELS.get(provider, provider[:1].upper() + provider[1:])


def format_credit(providers: Iterable[str], *, is_simulated: bool) -> str:
    """Return the data credit: `SIMULATED_LABEL` if `is_simulated`, else the distinct `providers`, or "" if none."""
    names = ", ".join(sorted({format_provider(provider) for provider in providers}))
    return SIMULATED_LABEL if is_simulated else f"Data: {names}. Models: cleansheet." if names else ""


def format_shots_on_target(shot_count: float) -> str:
    """Return a label such as `3 shots on target`."""
    return f"{format_count(shot_count, 'shot')} on target"


def format_gender_prefix(gender: str | None) -> str:
    """Return `men’s ` or `women’s `, with the trailing space, or "" if `gender` is unknown."""
    return {"male": "men’s ", "female": "women’s "}.get(gender or "", "")


def format_league(row: Mapping[str, Any]) -> str:
    """Return the `competition_name` and `season_name` of `row`, omitting an unknown season."""
    return f"{row['competition_name']} {row['season_name']}".removesuffix(" Unknown season")


def format_season_span(rows: Iterable[Mapping[str, Any]]) -> str:
    """Return the seasons of ranking `rows`: one name, or the first and last, such as `2018/2019 to 2020/2021`."""
    names = sorted({name for row in rows for name in row["season_name"].split(", ")})
    return " to ".join(dict.fromkeys((names[0], names[-1])))


def format_scoreline(match: Mapping[str, Any]) -> str:
    """Return `Home 2–1 Away` for a row of dim_matches, or `Home v Away` if the score is unknown."""
    score = "v" if match["home_score"] is None else f"{match['home_score']}–{match['away_score']}"
    return f"{match['home_team_name']} {score} {match['away_team_name']}"
