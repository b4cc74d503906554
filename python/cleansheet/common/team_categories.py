"""Infer a team's gender and age group from a competition's name, a team's name or a typed label."""

import re
from functools import lru_cache

from cleansheet.common.names import normalize_name

_GENDER_PATTERNS = {
    "female": re.compile(
        r"\b(wom[ae]ns?|ladies|girls?|female|frauen\w*|damen|vrouwen|kvinn\w+|kvinde\w+|f[ae]m+[ei]nin\w*|femen[ií]l?"
        r"|femminile|[nu]?wsl|uwcl|wfc|swpl|liga f|damallsvenskan|toppserien|w league|we league|premiere ligue)\b"
    ),
    "male": re.compile(r"\b(mens?|male|herren|masculin\w*|maschile)\b"),
}
_AGE_GROUP_PATTERN = re.compile(r"\b(?:u|under|sub|o|onder) ?([6-9]|1\d|2[0-3])s?\b")
_YOUTH_PATTERN = re.compile(r"\b(youth|reserves|primavera|premier league 2)\b")


@lru_cache(maxsize=4096)
def infer_gender(text: str) -> str | None:
    """Return "female" or "male" if `text` says so, as "FA Women's Super League" does, and otherwise None."""
    words = normalize_name(text).replace("_", " ")
    return next((gender for gender, pattern in _GENDER_PATTERNS.items() if pattern.search(words)), None)


@lru_cache(maxsize=4096)
def infer_age_group(text: str) -> str | None:
    """Return an age group such as "U18", "youth" if `text` gives no age, or None if it names neither."""
    words = normalize_name(text).replace("_", " ")
    if match := _AGE_GROUP_PATTERN.search(words):
        return f"U{match[1]}"
    return "youth" if _YOUTH_PATTERN.search(words) else None
