"""Test the matching of user input against names."""

import pytest

from cleansheet.common.names import choose_name, find_people, is_same_season, make_identity_key, normalize_name
from cleansheet.errors import CleansheetError
from cleansheet.queries.lookup import build_ambiguity_error

TEAM_NAMES = ["Inter", "INTER", "Inter Miami", "Málaga", "Málaga B", "Málaga"]
ALIASES_BY_KEY = {"mononym": ["Ray"], "surname": ["Ann Ray"], "substring": ["Bo Murray"], "initial": ["T. Oak"]}


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Łukasz  FABIAŃSKI", "lukasz fabianski"), ("N’Golo", "ngolo"), ("Marc-André", "marc andre"), ("?!", "")],
)
def test_normalization_removes_case_accents_and_punctuation(name, expected):
    assert normalize_name(name) == expected


@pytest.mark.parametrize(
    "names",
    [
        ("राम सिंह", "रोमी सिंह"),
        ("มานี", "มานู"),
        ("Lê Văn Thư", "Lê Văn Thử"),
        ("Phan Văn Thanh", "Phan Văn Thành"),
        ("かと", "かど"),
    ],
)
def test_names_that_differ_in_a_significant_mark_are_distinct_and_searchable(names):
    assert len(set(map(make_identity_key, names))) == 2
    for name in names:
        assert find_people(name.upper(), {key: [key] for key in names}, "keeper") == [name]
        assert choose_name(name.upper(), names, "team") == name


@pytest.mark.parametrize(
    "names", [("José García", "JOSE Garcia", "José Garcia"), ("Hòa", "HOÀ"), ("Пётр", "петр"), ("مُحَمَّد", "محمد")]
)
def test_spellings_of_one_name_share_an_identity_key(names):
    assert len(set(map(make_identity_key, names))) == 1


def test_query_without_accents_finds_every_vietnamese_variant():
    assert find_people("van thu", {"a": ["Lê Văn Thư"], "b": ["Lê Văn Thử"]}, "keeper") == ["a", "b"]


@pytest.mark.parametrize(("query", "expected"), [("INTER", "INTER"), ("malaga", "Málaga"), ("miam", "Inter Miami")])
def test_choose_name_prefers_exact_then_normalized_then_substring(query, expected):
    assert choose_name(query, TEAM_NAMES, "team") == expected


@pytest.mark.parametrize(
    ("query", "expected_message"),
    [
        ("inter", "More than one team matches 'inter': INTER; Inter."),
        ("Miamy", "No team matches 'Miamy'. The nearest: Inter Miami;"),
        ("", "No team matches ''."),
    ],
)
def test_choose_name_rejects_an_ambiguous_or_unknown_query(query, expected_message):
    with pytest.raises(CleansheetError, match=expected_message):
        choose_name(query, TEAM_NAMES, "team")


@pytest.mark.parametrize(
    ("query", "expected_keys"),
    [
        ("ray", ["mononym"]),
        ("ray ann", ["surname"]),
        ("ra", ["mononym", "surname", "substring"]),
        ("Tom Oak", ["initial"]),
    ],
)
def test_find_people_uses_the_strictest_rule_that_matches(query, expected_keys):
    assert find_people(query, ALIASES_BY_KEY, "keeper") == expected_keys


def test_punctuation_alone_matches_nobody():
    with pytest.raises(CleansheetError, match="No keeper matches"):
        find_people("?", ALIASES_BY_KEY, "keeper")


@pytest.mark.parametrize(
    ("query", "season_name", "expected"),
    [
        ("15/16", "2015/2016", True),
        ("2015-16", "2015/2016", True),
        ("2016", "2015/2016", False),
        ("1918", "2018", False),
        ("apertura", "Apertura", True),
    ],
)
def test_season_names_match_across_year_formats(query, season_name, expected):
    assert is_same_season(query, season_name) is expected


@pytest.mark.parametrize(("candidate_count", "expected_last_line"), [(15, "  Ann Ray  [14]"), (17, "  and 2 more")])
def test_ambiguity_error_lists_at_most_15_candidates(candidate_count, expected_last_line):
    error = build_ambiguity_error("Ambiguous:", {str(index): "Ann\nRay" for index in range(candidate_count)})
    assert str(error).splitlines()[-1] == expected_last_line
