"""Score a table of shots without a lake, by running the build's SQL and the shipped models on in-memory DuckDB."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from cleansheet.errors import CleansheetError, UnreadableFileError
from cleansheet.ingest.providers import diagnosis
from cleansheet.ingest.providers.shot_tables import matches, spreadsheet, vocabulary
from cleansheet.scoring.engine import SCORED_COLUMNS, score_staged
from cleansheet.scoring.formats import FORMATS
from cleansheet.tabular import Table, has_columns, read_file_prefix, read_table
from cleansheet.tabular.headers import contains_columns, normalize_column_name
from cleansheet.tabular.readers import check_file_size
from cleansheet.tabular.writers import check_suffix, write_table

if TYPE_CHECKING:
    import pandas as pd

REJECTED_REASON = "rejected_reason"
_MAX_REJECTIONS_SHOWN = 20
# The columns of a plain table that scoring does not need, and so does not report as unread.
_UNSCORED_NAMES = (
    *(column.name for column in vocabulary.TEMPLATE),
    *(*matches.DATE, *matches.COMPETITION, *matches.SEASON, *vocabulary.MATCH_ID, *vocabulary.COMMENT_COLUMNS),
    *(*vocabulary.SHOOTING_TEAM, *vocabulary.DEFENDING_TEAM, *vocabulary.GOALKEEPER, *vocabulary.SHOOTER),
    *("shot_id", "goalkeeper_id", *SCORED_COLUMNS, REJECTED_REASON),
)


def score(frame: pd.DataFrame) -> pd.DataFrame:
    """Add the shipped models' columns to a table of shots.

    Parameters
    ----------
    frame : pandas.DataFrame
        A plain table of shots, a FotMob, Sofascore or Understat shot map, a statsbombpy export, or rows of
        ``fct_shots``. It is not modified.

    Returns
    -------
    pandas.DataFrame
        The same rows, index and columns, then ``psxg``, ``psxg_positioned``, ``psxg_reference``, ``xs``, ``xg``
        and the models that produced them. An invalid row has null scores and a ``rejected_reason``.

    Raises
    ------
    CleansheetError
        If `frame` is not a DataFrame, or its columns match no supported format.

    Warns
    -----
    UserWarning
        If a plain table has a column that is not read, or an invalid cell that is ignored.
    """
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise CleansheetError(f"cleansheet.score takes a pandas DataFrame, but `frame` is a {type(frame).__name__}.")
    names = [str(name) for name in frame.columns]
    table = Table(pa.table([_convert_to_arrow(cells) for _, cells in frame.items()], names=names))
    try:
        added = _compute_score_columns(table)
    except UnreadableFileError as error:
        raise CleansheetError(f"The table cannot be scored: {error}.") from error
    if messages := table.list_warnings():
        warnings.warn("\n".join(messages[:_MAX_REJECTIONS_SHOWN]), stacklevel=2)
    kept_names = _select_input_columns(names)
    inputs = frame.iloc[:, list(kept_names)].rename(columns={names[index]: name for index, name in kept_names.items()})
    return pd.concat([inputs, added.to_pandas(use_threads=False).set_axis(frame.index)], axis=1)


def score_file(input_path: Path, output_path: Path) -> list[str]:
    """Score a file of shots and write the result.

    Parameters
    ----------
    input_path : Path
        A CSV, Excel or Parquet file in a format that `score` accepts.
    output_path : Path
        A different .csv, .xlsx or .parquet file.

    Returns
    -------
    list of str
        Summary lines: the shot count per model, the first rejected rows, and the first unread columns and cells.

    Raises
    ------
    CleansheetError
        If the input is unreadable or has no valid row, or if the output cannot be written.
    """
    check_suffix(output_path)
    if output_path.exists() and output_path.samefile(input_path):
        raise CleansheetError(f"{output_path} is the input file, which is never overwritten. Choose another --out.")
    try:
        check_file_size(input_path.stat().st_size)
        prefix = read_file_prefix(input_path)
        columns = next((columns for columns, _ in FORMATS if has_columns(prefix, columns)), None)
        if columns is None:
            raise UnreadableFileError(
                diagnosis.describe_unsupported_format(input_path.suffix, prefix)
                or diagnosis.describe_unread_table(prefix, _list_formats(), is_table=True)
                or "it is not a CSV, Excel or Parquet table with a header"
            )
        table = read_table(input_path.read_bytes(), columns)
        added = _compute_score_columns(table)
    except UnreadableFileError as error:
        raise CleansheetError(f"{input_path}: {error}.") from error
    rejections = [
        f"  {line}" for line in table.list_rejections()[: min(int(table.is_rejected.sum()), _MAX_REJECTIONS_SHOWN)]
    ]
    if table.is_rejected.all():
        raise CleansheetError("\n".join([f"{input_path} holds no shot that can be scored.", *rejections]))
    kept_names = _select_input_columns(table.cells.column_names)
    cells = table.cells.select(list(kept_names))
    write_table(
        pa.table([*cells.columns, *added.columns], names=[*kept_names.values(), *added.column_names]), output_path
    )
    model_counts = added["psxg_model"].drop_null().value_counts().to_pylist()
    counts = sorted((-entry["counts"], entry["values"]) for entry in model_counts)
    models = ", ".join(f"{-count:,} by {model}" for count, model in counts) or "none"
    summary = [f"Wrote {len(table):,} rows to {output_path}. Shots on target: {models}."]
    if rejections:
        summary += [f"Not scored ({table.is_rejected.sum():,}, see {REJECTED_REASON}) in {input_path}:", *rejections]
    if messages := table.list_warnings():
        summary += [f"Not used in {input_path}:", *(f"  {line}" for line in messages[:_MAX_REJECTIONS_SHOWN])]
    return summary


def _list_formats() -> list[diagnosis.TableFormat]:
    """Return the table formats that can be scored."""
    scored_columns = [columns for columns, _ in FORMATS]
    return [table_format for table_format in diagnosis.list_table_formats() if table_format.columns in scored_columns]


def _compute_score_columns(table: Table) -> pa.Table:
    """Return SCORED_COLUMNS and REJECTED_REASON for each row of `table`."""
    keys = set(map(normalize_column_name, table.cells.column_names))
    columns, stage = next((entry for entry in FORMATS if contains_columns(keys, entry[0])), (None, None))
    if stage is None:
        raise UnreadableFileError(diagnosis.describe_missing_columns(table.cells.column_names, _list_formats()))
    scores = score_staged(stage(table))
    # A provider's export and a copy of fct_shots have many columns that scoring does not need.
    if columns == spreadsheet.COLUMNS and not table.has_columns(["is_simulated"]):
        table.note_unread_columns(_UNSCORED_NAMES)
    if not table.is_rejected.any():
        return scores.append_column(REJECTED_REASON, table.get_null_column(pa.string()))
    reasons = np.full(len(table), None, object)
    for row in np.flatnonzero(table.is_rejected).tolist():
        reasons[row] = table.get_rejection_reason(row)
    return scores.append_column(REJECTED_REASON, pa.array(reasons, pa.string()))


def _select_input_columns(names: list[str]) -> dict[int, str]:
    """Return the output name of each input column to keep, by index.

    Scores from an earlier run are dropped. A user's column with a score's name is renamed `input_<name>`.
    """
    added = {*SCORED_COLUMNS, REJECTED_REASON}
    if "psxg_model_hash" in names:
        stale_names = added | {"goals_prevented", "psxg_source", "is_out_of_fold"}
        return {index: name for index, name in enumerate(names) if name not in stale_names}
    return {index: f"input_{name}" if name in added else name for index, name in enumerate(names)}


def _convert_to_arrow(cells: pd.Series) -> pa.Array:
    try:
        return pa.array(cells, from_pandas=True)
    except pa.ArrowException, OverflowError:
        # The column has mixed types, so convert each cell to a string.
        return pa.array([str(cell) for cell in cells], pa.string())
