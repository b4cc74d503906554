"""Compare names, and match user input against the names in the data."""

import difflib
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Mapping

from cleansheet.errors import CleansheetError

# Letters that Unicode does not decompose into a base letter and a combining mark.
_TRANSLITERATIONS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "þ": "th"})
# The marks that writers omit: Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, joiners and
# apostrophes. In other scripts, such as Devanagari, Thai and kana, a mark is part of the spelling.
_OPTIONAL_MARKS = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670\u200c\u200d\ufe00-\ufe0f'’]"
)
_VIETNAMESE_SYLLABLE = re.compile(r"(ngh?|[cgknpt]h|tr|[bcdghklmnpqrstvx])?[aeiouy]{1,4}(ch|n[gh]|[cmnpt])?")
# The hook, the horn, or a tone on a circumflex or breve.
_VIETNAMESE_ONLY_MARKS = re.compile("[\u0309\u031b]|[\u0302\u0306][\u0300\u0301\u0303]|\u0323[\u0302\u0306]")
_VIETNAMESE_MARKS = re.compile("[đ\u0300-\u0303\u0306\u0309\u031b\u0323]")
VARIANT_SEPARATOR = "~"
_MAX_SUGGESTIONS = 3


def normalize_name(name: str) -> str:
    """Return the search key of `name`: lower case, without accents or punctuation, with single spaces."""
    text = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", name.casefold().translate(_TRANSLITERATIONS)))
    is_word_character = (char == "_" or unicodedata.category(char)[0] in "LMN" for char in text)
    return " ".join("".join(char if keep else " " for char, keep in zip(text, is_word_character, strict=True)).split())


def make_identity_key(name: str) -> str:
    """Return a key that is equal only for spellings of one name.

    It is `normalize_name(name)`, except in Vietnamese, where accents distinguish names. `VARIANT_SEPARATOR` and a hash
    of each word's accents are then appended. Their order is ignored, because Hòa is also written Hoà.
    """
    normalized, decomposed = normalize_name(name), unicodedata.normalize("NFD", name.casefold())
    marks = [sorted(_VIETNAMESE_MARKS.findall(word)) for word in re.split(r"[\s-]+", decomposed.strip())]
    if any(marks) and (
        _VIETNAMESE_ONLY_MARKS.search(decomposed) or all(map(_VIETNAMESE_SYLLABLE.fullmatch, normalized.split()))
    ):
        return f"{normalized}{VARIANT_SEPARATOR}{zlib.crc32(ascii(marks).encode()):08x}"
    return normalized


def has_conflicting_accents(names: Iterable[str | None]) -> bool:
    """Return whether two of `names` differ only in accents that distinguish names. An unaccented name fits either."""
    accented_keys = {key for key in map(make_identity_key, filter(None, names)) if VARIANT_SEPARATOR in key}
    return len(accented_keys) > len({key.partition(VARIANT_SEPARATOR)[0] for key in accented_keys})


def choose_name(query: str, names: Iterable[str], entity_type: str) -> str:
    """Return the single name that matches `query`.

    An exact match takes precedence over a normalized match, which takes precedence over a normalized substring.

    Parameters
    ----------
    query : str
        The user's input.
    names : iterable of str
        The candidate names. Duplicates are ignored.
    entity_type : str
        The noun for error messages, such as "team".

    Returns
    -------
    str
        The matching element of `names`.

    Raises
    ------
    CleansheetError
        If no name matches, or more than one does.
    """
    normalized_names = {name: normalize_name(name) for name in sorted(set(names))}
    if query in normalized_names:
        return query
    term = normalize_name(query)
    candidates = [name for name, normalized in normalized_names.items() if normalized == term]
    candidates = candidates or [name for name, normalized in normalized_names.items() if term and term in normalized]
    candidates = [name for name in candidates if _has_accented_words(query, [name])] or candidates
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise CleansheetError(f"More than one {entity_type} matches '{query}': {'; '.join(candidates)}.")
    raise _build_not_found_error(query, normalized_names, entity_type)


def find_people(query: str, aliases_by_key: Mapping[str, Iterable[str]], entity_type: str) -> list[str]:
    """Return the keys of the people whose names best match `query`.

    The first of these rules that matches anyone is used: a complete name, complete words, substrings of words, and
    the query with its first name reduced to an initial.

    Parameters
    ----------
    query : str
        The user's input.
    aliases_by_key : mapping of str to iterable of str
        Each person's names. The first is the one that error messages suggest.
    entity_type : str
        The noun for error messages, such as "keeper".

    Returns
    -------
    list of str
        One or more keys, in the order of `aliases_by_key`.

    Raises
    ------
    CleansheetError
        If nobody matches.
    """
    term = normalize_name(query)
    normalized_aliases = {key: list(map(normalize_name, aliases)) for key, aliases in aliases_by_key.items()}
    predicates: tuple[Callable[[list[str]], bool], ...] = (
        lambda aliases: term in aliases,
        lambda aliases: set(term.split()) <= set(" ".join(aliases).split()),
        lambda aliases: all(word in " ".join(aliases) for word in term.split()),
        # Some providers abbreviate the first name: T. Courtois.
        lambda aliases: f"{term[0]} {term.partition(' ')[2]}" in aliases,
    )
    for predicate in predicates:
        if term and (keys := [key for key, aliases in normalized_aliases.items() if predicate(aliases)]):
            return [key for key in keys if _has_accented_words(query, aliases_by_key[key])] or keys
    raise _build_not_found_error(query, (next(iter(aliases)) for aliases in aliases_by_key.values()), entity_type)


def is_same_season(query: str, season_name: str) -> bool:
    """Return whether `query` and `season_name`, such as 15/16 and 2015/2016, denote the same season."""
    query_years, season_years = re.findall(r"\d+", query), re.findall(r"\d+", season_name)
    if not query_years or len(query_years) != len(season_years):
        return normalize_name(query) == normalize_name(season_name)
    return all(
        left == right or (2 in (len(left), len(right)) and left[-2:] == right[-2:])
        for left, right in zip(query_years, season_years, strict=True)
    )


def _has_accented_words(query: str, names: Iterable[str]) -> bool:
    """Return whether `query` has accents that distinguish names, and `names` contain its words with those accents."""
    words = {make_identity_key(word) for name in names for word in name.split()}
    return VARIANT_SEPARATOR in make_identity_key(query) and set(map(make_identity_key, query.split())) <= words


def _build_not_found_error(query: str, names: Iterable[str], entity_type: str) -> CleansheetError:
    """Return an error that suggests the `names` most similar to `query`."""
    suggestions = sorted(set(names), key=lambda name: (-_compute_similarity(query, name), name))[:_MAX_SUGGESTIONS]
    hint = f" The nearest: {'; '.join(suggestions)}." if suggestions else ""
    return CleansheetError(f"No {entity_type} matches '{query}'.{hint}")


def _compute_similarity(query: str, name: str) -> float:
    """Return the highest similarity ratio between `query` and either `name` or one of its words."""
    term, normalized = normalize_name(query), normalize_name(name)
    return max(difflib.SequenceMatcher(None, term, text).ratio() for text in (normalized, *normalized.split()))
