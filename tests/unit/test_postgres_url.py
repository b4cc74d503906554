"""Validation of PostgreSQL URLs, without a connection."""

import pytest

from cleansheet.errors import CleansheetError
from cleansheet.exports.postgres_connection import normalize_url


@pytest.mark.parametrize(
    "url", ["postgresql://me:a@Tiger@host/db", "postgresql://me:1/Tiger@host", "postgresql://me:Tiger/db", "Tiger"]
)
def test_url_with_an_unescaped_password_is_rejected(url):
    with pytest.raises(CleansheetError, match="should look like") as error_info:
        normalize_url(url)
    assert "Tiger" not in str(error_info.value)
