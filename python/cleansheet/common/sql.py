"""Build SQL outside dbt: quote values, and render the project's macros and staging models with plain Jinja."""

import csv
import os
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from cleansheet.common import project

if TYPE_CHECKING:
    import duckdb


def quote_literal(text: str) -> str:
    """Return `text` as a SQL string literal."""
    return "'" + text.replace("'", "''") + "'"


def to_duckdb_path(path: str | os.PathLike[str]) -> str:
    """Return `path` decoded as UTF-8, which DuckDB expects in every locale."""
    return os.fsencode(path).decode()


def quote_identifier(name: str) -> str:
    """Return `name` as a quoted SQL identifier."""
    return '"' + name.replace('"', '""') + '"'


def fetch_records(connection: duckdb.DuckDBPyConnection, query: str, *parameters: object) -> list[dict[str, Any]]:
    """Run `query` with `parameters`, and return each row as a dict."""
    result = connection.execute(query, parameters)
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]


def render_macro(name: str, *arguments: object) -> str:
    """Return the SQL of the macro `name` in macros/formulas. `arguments` are SQL, and must never be user input."""
    return str(getattr(_load_formulas(), name)(*arguments))


def render_model(name: str, relations: Mapping[str, str]) -> str:
    """Return the SQL of the staging model `name`. `relations` has the SQL for its sources, and may replace a parent."""
    (file,) = (project.ROOT / "models" / "staging").glob(f"*/{name}.sql")
    return str(
        _compile_template(_read_macros("providers") + file.read_text(encoding="utf-8")).render(
            vars(_load_formulas()),
            config=lambda **_: "",
            raw_source=relations.__getitem__,
            ref=lambda _package, parent: relations.get(parent) or f"({render_model(parent, relations)})",
            decode_provider_code=_decode_provider_code,
        )
    )


def _decode_provider_code(provider: str, field: str, code: str) -> str:
    """Return the SQL of the macro `decode_provider_code`, with the seed's rows inlined."""
    with (project.SEEDS / f"{provider}_codes.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["field"] == field]
    return f"(case {code} {' '.join(_format_when_clause(row['code'], row['meaning']) for row in rows)} end)"


def _format_when_clause(code: str, meaning: str) -> str:
    return f"when {quote_literal(code)} then {quote_literal(meaning)}"


@cache
def _load_formulas() -> Any:
    return _compile_template(_read_macros("formulas")).module


def _read_macros(directory: str) -> str:
    return "".join(file.read_text(encoding="utf-8") for file in sorted((project.MACROS / directory).glob("*.sql")))


def _compile_template(source: str) -> Any:
    import jinja2

    return jinja2.Environment(undefined=jinja2.StrictUndefined).from_string(source)
