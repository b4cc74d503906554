"""Open the published marts."""

import os

import duckdb

from cleansheet.common.sql import quote_literal, to_duckdb_path
from cleansheet.errors import LakeError
from cleansheet.lake.paths import LakePaths


def connect(home: str | os.PathLike[str] | None = None) -> duckdb.DuckDBPyConnection:
    """Open a read-only connection to the marts of the latest release.

    The connection never blocks a build, and does not see a later one.

    Parameters
    ----------
    home : str or path-like, optional
        The lake's directory. It defaults to CLEANSHEET_HOME, and then to ./lake.

    Returns
    -------
    duckdb.DuckDBPyConnection
        A connection in which each mart can be queried by its bare name.

    Raises
    ------
    LakeError
        If no release has been published, or its database cannot be opened.
    """
    lake = LakePaths.resolve(home)
    if not lake.database.is_file():
        raise LakeError(f"There is no lake in {lake.root} yet. Run `cleansheet build`, or name another with --home.")
    # Opened by path, DuckDB would return the replaced file while any other connection to that path is open.
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    try:
        path = quote_literal(to_duckdb_path(lake.database))
        connection.execute(f"attach {path} as cleansheet (read_only); use cleansheet")
    except duckdb.Error as error:
        raise LakeError(f"{lake.database} cannot be opened: {error}") from error
    return connection
