"""Create the tables of the dbt source `cleansheet_raw` from a lake's parsed files."""

import glob
from collections.abc import Iterable, Mapping, Sequence

import duckdb
import pyarrow as pa

from cleansheet.common.sql import quote_literal, to_duckdb_path
from cleansheet.ingest.load_state import LoadState, get_parquet_name
from cleansheet.ingest.parquet_files import download_parquet_files
from cleansheet.ingest.providers.registry import ALL_PROVIDERS
from cleansheet.lake import gait_results
from cleansheet.lake.paths import LakePaths

_TEXT, _BOOLEAN = pa.string(), pa.bool_()


def create_raw_tables(
    connection: duckdb.DuckDBPyConnection,
    schema: str,
    lake: LakePaths,
    state: LoadState,
    score_weights: Mapping[str, float],
) -> None:
    """Create or replace every raw table in `schema`, which is a quoted, qualified name.

    A provider's table is a view over its Parquet files. Those also hold rows of input files that have since changed or
    been deleted, so the view keeps only the files that `state` names, and of each match only the selected copy.
    """

    def create_table(name: str, table: pa.Table) -> None:
        connection.from_arrow(table).query("new_rows", f"create or replace table {schema}.{name} as from new_rows")

    download_parquet_files(lake, state)
    connection.execute(f"create schema if not exists {schema}")
    for name, table in _build_metadata_tables(state, score_weights).items():
        create_table(name, table)
    for name in gait_results.SCHEMAS:
        create_table(f"gait_{name}", gait_results.read_gait_table(lake, name))
    batch_tables = {(result.batch_id, name) for _, result in state.iter_load_results() for name in result.tables}
    for provider in ALL_PROVIDERS:
        for table_name, arrow_schema in provider.SCHEMAS.items():
            name = f"{provider.NAME}_{table_name}"
            files = sorted(get_parquet_name(name, batch_id) for batch_id, table in batch_tables if table == name)
            # The empty table supplies any column that files from an earlier version of the parser lack.
            create_table(f"empty_{name}", arrow_schema.append(pa.field("file_id", _TEXT)).empty_table())
            rows = f"{schema}.empty_{name}"
            if files:
                paths = (quote_literal(glob.escape(to_duckdb_path(lake.parquet_directory / file))) for file in files)
                parquet = f"read_parquet([{', '.join(paths)}], union_by_name = true, hive_partitioning = false)"
                rows = f"(from {rows} union all by name from {parquet})"
            connection.execute(
                f"""create or replace view {schema}.{name} as
                select * exclude (modified_at) from {rows}
                inner join {schema}.files using (file_id)
                anti join {schema}.superseded_matches using (file_id, match_id)"""
            )


def _build_metadata_tables(state: LoadState, score_weights: Mapping[str, float]) -> dict[str, pa.Table]:
    files = (
        (
            result.file_id,
            "simulated" if state.is_simulated else result.provider,
            path,
            state.files[path].rejection_reason is not None,
            result.modified_ns // 1000,
        )
        for path, result in state.iter_load_results()
    )
    superseded_matches = (
        (source.load_result.file_id, source.match.match_id)
        for source in state.iter_match_sources()
        if source.path != source.selected_path
    )
    return {
        "files": _build_table(
            files, file_id=_TEXT, provider=_TEXT, path=_TEXT, is_stale=_BOOLEAN, modified_at=pa.timestamp("us")
        ),
        "superseded_matches": _build_table(superseded_matches, file_id=_TEXT, match_id=_TEXT),
        "rejections": _build_table(state.list_rejections(), path=_TEXT, reason=_TEXT, is_earlier_version_used=_BOOLEAN),
        "score_weights": _build_table(score_weights.items(), pillar=_TEXT, weight=pa.float64()),
    }


def _build_table(rows: Iterable[Sequence[object]], **column_types: pa.DataType) -> pa.Table:
    return pa.Table.from_pylist([dict(zip(column_types, row, strict=True)) for row in rows], pa.schema(column_types))
