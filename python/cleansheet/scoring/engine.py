"""Compute the features of staged shots, and score them with the shipped models."""

import csv
import itertools
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.common import project, sql
from cleansheet.modelling import storage
from cleansheet.modelling.logistic import Model
from cleansheet.modelling.scoring import copy_columns, score_shots
from cleansheet.scoring.formats import StagedShots

SCORED_COLUMNS = (
    *("psxg", "psxg_positioned", "psxg_reference", "xs", "xg", "psxg_model", "psxg_model_hash"),
    *("psxg_positioned_model_hash", "psxg_reference_model_hash", "xs_model", "xs_model_hash", "xg_model_hash"),
)
_BATCH_SIZE = 32768
_MAX_PREPARED_ROWS = 100
_PREPARED_STATEMENT_LOCK = threading.Lock()


def score_staged(staged: StagedShots) -> pa.Table:
    """Return a row of SCORED_COLUMNS for each of `staged.row_keys`."""
    query = _render_features_sql(staged.shots_sql)
    scores = (_score_with_prepared_statement if len(staged.raw_rows) <= _MAX_PREPARED_ROWS else _score_in_batches)(
        query, staged.raw_rows
    )
    keys, scores = scores["row_key"].combine_chunks(), scores.select(SCORED_COLUMNS)
    return scores if keys.equals(staged.row_keys) else scores.take(pc.index_in(staged.row_keys, keys))


def _score_in_batches(query: str, raw_rows: pa.Table) -> pa.Table:
    with _connect() as database:
        # Replace all-null columns with constants, so that DuckDB folds the features derived from them.
        columns = [
            f"cast_to_type(null, {name}) as {name}" if column.null_count == len(column) else name
            for name, column in zip(map(sql.quote_identifier, raw_rows.column_names), raw_rows.columns, strict=True)
        ]
        # DuckDB parallelizes over record batches.
        batched_rows = pa.Table.from_batches(raw_rows.to_batches(_BATCH_SIZE), raw_rows.schema)
        database.from_arrow(batched_rows).project(", ".join(columns)).create_view("raw_rows")
        features = database.sql(query).to_arrow_reader(_BATCH_SIZE)
        worker_count = min(pa.cpu_count(), 4)
        with ThreadPoolExecutor(worker_count) as pool:
            futures: list[Future[pa.Table]] = []
            for batch in itertools.chain([features.schema.empty_table()], features):
                futures.append(pool.submit(_score_features, pa.table(batch)))
                # Bound the number of feature batches in memory.
                wait(futures[: -worker_count - 1])
    return pa.concat_tables(future.result() for future in futures)


def _score_with_prepared_statement(query: str, raw_rows: pa.Table) -> pa.Table:
    with _PREPARED_STATEMENT_LOCK:
        database = _prepare_statement(query, raw_rows.schema)
        database.begin()
        try:
            database.from_arrow(raw_rows).insert_into("raw_rows")
            return _score_features(database.sql("execute features").to_arrow_table())
        finally:
            database.rollback()


@cache
def _prepare_statement(query: str, schema: pa.Schema) -> duckdb.DuckDBPyConnection:
    """Return a connection with `query` prepared as `features`.

    It is cached, because planning the query takes far longer than running it on a few rows.
    """
    database = _connect()
    database.from_arrow(schema.empty_table()).create("raw_rows")
    database.execute(f"pragma disable_optimizer; set threads = 1; prepare features as {query}")
    return database


def _score_features(features: pa.Table) -> pa.Table:
    return (
        score_shots(features, _load_shipped_models())
        .select(SCORED_COLUMNS)
        .append_column("row_key", copy_columns(features, ["row_key"])[0])
    )


@cache
def _render_features_sql(shots_sql: str) -> str:
    feature_names = sorted(set().union(*(model.spec.columns for model in _load_shipped_models())) - {"fold"})
    features = sql.render_macro(
        "select_shot_features", f"(({shots_sql}) union all by name {sql.render_macro('select_empty_shots')})"
    )
    return f"select row_key, {', '.join(feature_names)} from ({features})"


@cache
def _load_shipped_models() -> list[Model]:
    with (project.SEEDS / "shipped_coefficients.csv").open(encoding="utf-8", newline="") as file:
        models = storage.deserialize_models(csv.DictReader(file))
    return [model for model in models if model.spec.dataset == "shots"]


def _connect() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"autoinstall_known_extensions": False, "enable_external_access": False})
