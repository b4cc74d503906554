"""Identify the competition and the season of an FBref table, from its cells or its path."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cleansheet.common.names import normalize_name
from cleansheet.common.team_categories import infer_gender


class Competition(NamedTuple):
    """A competition. `is_calendar_year` is None if it is not known whether its seasons span two years."""

    name: str
    country_codes: str = ""
    gender: str | None = None
    is_calendar_year: bool | None = None
    aliases: str = ""


# Aliases are a regular expression on normalized words. A name precedes any that it contains.
_COMPETITIONS = (
    Competition("Women's Super League", "eng", "female", False, "wsl|fa wsl|fa womens super league"),
    Competition("NWSL", "us usa", "female", True),
    Competition("Liga F", "es esp", "female", False),
    Competition("Frauen-Bundesliga", "de ger", "female", False),
    Competition("Première Ligue", "fr fra", "female", False, "d1 feminine|division 1 feminine"),
    Competition("Women's World Cup", "int", "female", True, "wwc|fifa womens world cup"),
    Competition("Women's Champions League", "", "female", False, "uwcl"),
    Competition("Premier League", "eng", "male", False, "epl|pl|english premier league"),
    Competition("Segunda División", "es esp", "male", False, "la ?liga 2"),
    Competition("La Liga", "es esp", "male", False),
    Competition("2. Bundesliga", "de ger", "male", False, "bundesliga 2|2 fussball bundesliga"),
    Competition("Bundesliga", "de ger", "male", False, "fussball bundesliga"),
    Competition("Brasileirão", "br bra", "male", True, "(campeonato )?brasileiro( serie a)?|brazil serie a"),
    Competition("Serie A", "it ita", "male", False),
    Competition("Serie B", "it ita", "male", False),
    Competition("Ligue 1", "fr fra", "male", False),
    Competition("Ligue 2", "fr fra", "male", False),
    Competition("European Championship", "int", "male", True, "uefa euro|euros?"),
    Competition("Championship", "eng", "male", False, "efl championship"),
    Competition("Eredivisie", "nl ned", "male", False),
    Competition("Primeira Liga", "pt por", "male", False, "liga portugal"),
    Competition("Belgian Pro League", "be bel", "male", False, "jupiler pro league"),
    Competition("Major League Soccer", "us usa", "male", True, "mls"),
    Competition("Liga MX", "mx mex", "male", False),
    Competition("Liga Profesional Argentina", "ar arg", "male", True),
    Competition("Champions League", "", "male", False, "u?cl|uefa champions league"),
    Competition("Conference League", "", "male", False, "u?ecl|(uefa )?europa conference league"),
    Competition("Europa League", "", "male", False, "u?el|uefa europa league"),
    Competition("Copa Libertadores", "", "male", True, "libertadores"),
    Competition("Copa América", "int", "male", True),
    Competition("World Cup", "int", "male", True, "fifa world cup"),
)
_PATTERNS = {
    competition: re.compile(
        "|".join(filter(None, [competition.aliases, normalize_name(competition.name).replace(" ", " ?")]))
    )
    for competition in _COMPETITIONS
}
# Beside a known name in a path, these show another competition, as in Austrian-Bundesliga.
_OTHER_COMPETITION_PATTERN = re.compile(
    r"\b(\w+ian|scottish|welsh|austria|russia|ukraine|ecuador|afc|caf|concacaf|usl|club world|u\d\d|league 2)\b"
)
_COUNTRY_PREFIX_PATTERN = re.compile(r"([a-z]{2,3}) ?(?=[^a-z\s])|([A-Z]{3})-")
_YEAR_RANGE_PATTERN = re.compile(r"(?<!\d)(?:19|20)?(\d\d)[-_/– ]?(?:19|20)?(\d\d)(?!\d)")
_YEAR_PATTERN = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_DATE_PATTERN = re.compile(r"\d{4}[-_.]\d\d[-_.]\d\d(?!\d)|(?<!\d)\d\d[-_.]\d\d[-_.]\d{4}")
_MIN_AGE_COUNT = 5


def split_country(text: str) -> tuple[str, str]:
    """Return the country code, or "", and the rest of a cell such as `eng Liverpool` or `ENG-Premier League`."""
    match = _COUNTRY_PREFIX_PATTERN.match(text)
    if match is None or text[match.end() :][:1].islower():
        return "", text
    return (match[1] or match[2]).lower(), text[match.end() :]


def parse_competition(text: str, country: str | None, gender: str | None) -> Competition:
    """Return the competition that a cell names. A namesake in another `country` or of another `gender` differs."""
    prefix, name = split_country(text)
    # Only its accent distinguishes Brazil's Série A from Italy's.
    words, country = "brasileirao" if name == "Série A" else normalize_name(name), (prefix or country or "").lower()
    known = next((competition for competition, pattern in _PATTERNS.items() if pattern.fullmatch(words)), None)
    if known is None:
        return Competition(name, country, gender or infer_gender(name))
    if country and known.country_codes and country not in known.country_codes.split():
        return Competition(f"{name} ({country.upper()})", country, gender)
    if gender == "female" and known.gender == "male":
        return known._replace(name=f"Women's {known.name}", gender=gender)
    return known


def find_competition(path: str) -> str | None:
    """Return the name of the competition in the innermost component of `path` that has one."""
    for component in _iter_components(path):
        if match := re.fullmatch(r"(?:competition|comp|league)=(.+)", component, re.IGNORECASE):
            return match[1]
        words = re.sub(r"(?<=[a-z])(?=\d{4})", " ", normalize_name(component).replace("_", " "))
        for competition, pattern in _PATTERNS.items():
            other_words, count = re.subn(rf"\b(?:{pattern.pattern})\b", "", words)
            if count and not _OTHER_COMPETITION_PATTERN.search(other_words):
                return competition.name
    return None


def find_season(path: str) -> str | None:
    """Return the season or year in the innermost component of `path` that has exactly one."""
    for component in (_DATE_PATTERN.sub("", text) for text in _iter_components(path)):
        seasons = {match[0] for match in _YEAR_RANGE_PATTERN.finditer(component) if _is_consecutive(match)}
        if len(seasons := seasons or set(_YEAR_PATTERN.findall(component))) == 1:
            return str(seasons.pop())
    return None


def parse_season(text: str, competition: Competition, age_years: Sequence[int], *, is_end_year: bool) -> str:
    """Return a season's name, such as 2021/2022 or 2022.

    Parameters
    ----------
    text : str
        Two consecutive years in any spelling, or one year.
    competition : Competition
    age_years : sequence of int
        Each keeper's year of birth plus age. FBref gives ages at the start of the season, so for a season that starts
        in August of year Y, about 60% of these are Y and the others Y - 1.
    is_end_year : bool
        Whether one year is known to be the last of its season.

    Raises
    ------
    ValueError
        If `text` is not a season, or could be either of two.
    """
    match = _YEAR_RANGE_PATTERN.fullmatch(text)
    if not (_YEAR_PATTERN.fullmatch(text) and int(text) > 1930):
        if match is None or not _is_consecutive(match):
            raise ValueError("not a season such as 2023-2024 or 2024")
        start_year = int(match[1]) + (1900 if int(match[1]) > 70 else 2000)
        return f"{start_year}/{start_year + 1}"
    year, has_ages = int(text), len(age_years) >= _MIN_AGE_COUNT
    is_early = has_ages and sum(age_year <= year - 2 for age_year in age_years) > 0.15 * len(age_years)
    if competition.is_calendar_year or (competition.is_calendar_year is None and not is_early):
        return text
    if is_end_year or (has_ages and max(age_years) == year - 1 and is_early):
        return f"{year - 1}/{year}"
    if has_ages and max(age_years) == year and not is_early:
        return f"{year}/{year + 1}"
    raise ValueError(f"which could be {year - 1}-{year} or {year}-{year + 1}: write both years")


def _is_consecutive(match: re.Match[str]) -> bool:
    return (int(match[1]) + 1) % 100 == int(match[2])


def _iter_components(path: str) -> Iterator[str]:
    *directories, file_name = path.split("/")
    yield file_name.rpartition(".")[0] or file_name
    yield from reversed(directories)
