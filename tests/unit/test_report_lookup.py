"""Resolution of the keeper and competition that a user gives to `cleansheet report`."""

import pytest

from cleansheet.common.names import find_people
from cleansheet.errors import CleansheetError

ALIASES_BY_KEY = {
    "hart": ["Joe Hart", "Charles Joseph John Hart"],
    "hartley": ["Ann Hartley"],
    "fabianski": ["Łukasz Fabiański"],
    "alisson": ["Alisson", "Alisson Ramsés Becker"],
    "becker": ["T. Becker"],
}


@pytest.mark.parametrize(
    ("query", "expected_keys"),
    [
        ("hart", ["hart"]),
        ("Charles Hart", ["hart"]),
        ("LUKASZ fabianski", ["fabianski"]),
        ("fabia", ["fabianski"]),
        ("alisson", ["alisson"]),
        ("becker", ["alisson", "becker"]),
        ("Tom Becker", ["becker"]),
    ],
)
def test_partial_and_unaccented_names_match(query, expected_keys):
    assert find_people(query, ALIASES_BY_KEY, "keeper") == expected_keys


def test_unknown_name_suggests_the_nearest():
    with pytest.raises(CleansheetError, match="The nearest: Łukasz Fabiański;"):
        find_people("Fabiansky", ALIASES_BY_KEY, "keeper")
