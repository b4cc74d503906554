"""Open a PostgreSQL transaction, with error messages that never contain the password."""

import contextlib
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cleansheet.common.extras import require_extra
from cleansheet.errors import CleansheetError

if TYPE_CHECKING:
    from adbc_driver_manager.dbapi import Cursor

_INVALID_URL_MESSAGE = (
    "The URL should look like postgresql://user:password@host:5432/database. In a password, write "
    "@ / ? & % and a space as %40 %2F %3F %26 %25 and %20, or omit the password and set PGPASSWORD."
)
_HOST = r"(\[[\w:.%]+\]|[\w.%-]*)(:\d+)?"
# libpq parses a fragment of an unescaped password as a host, port or database, and then quotes it in its error.
_URL_PATTERN = re.compile(
    rf"postgres(ql)?(\+\w+)?://(?P<rest>([^@/?\s]*@)?{_HOST}(,{_HOST})*(/[^@?\s]*)?(\?\w+=[^@&\s]*(&\w+=[^@&\s]*)*)?)",
    re.IGNORECASE,
)
_CONNECT_TIMEOUT_S = 15


def normalize_url(url: str) -> str:
    """Validate `url` and return it in libpq's form, without the driver name that SQLAlchemy URLs include."""
    match = _URL_PATTERN.fullmatch(url.strip())
    if not match:
        raise CleansheetError(_INVALID_URL_MESSAGE)
    address, _, options = match["rest"].partition("?")
    # libpq uses the last value of a repeated option. The driver sends UTF-8 without declaring it to the server.
    settings = filter(None, [f"connect_timeout={_CONNECT_TIMEOUT_S}", options, "client_encoding=UTF8"])
    return f"postgresql://{address}?{'&'.join(settings)}"


@contextlib.contextmanager
def open_transaction(url: str) -> Iterator[Cursor]:
    """Yield a cursor on the server at `url`, commit on success, and translate driver errors to CleansheetError."""
    require_extra("postgres", "The export", "adbc_driver_postgresql")
    from adbc_driver_postgresql import dbapi

    try:
        connection = dbapi.connect(normalize_url(url))
    except dbapi.Error as error:
        quotes_url = re.search("URI|percent-encoded|invalid .* value", str(error))
        raise CleansheetError(
            _INVALID_URL_MESSAGE if quotes_url else f"Cannot connect: {_format_error(error)}"
        ) from None
    try:
        with connection, connection.cursor() as cursor:
            yield cursor
            connection.commit()
    except dbapi.Error as error:
        raise CleansheetError(
            f"The PostgreSQL export failed, and nothing was changed: {_format_error(error)}"
        ) from None


def _format_error(error: Exception) -> str:
    """Return the server's message on one line, without the driver's prefix, the query or the SQLSTATE."""
    message = re.split(r"\s*(?:Query was|\. SQLSTATE)", str(error))[0]
    return " ".join(re.sub(r"^.*?(ERROR:|Failed to connect:)", "", message, count=1).split())
