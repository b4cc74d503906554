"""Run each supported table format through its staging models, up to the inputs of the feature macros."""

from collections.abc import Callable, Mapping
from functools import cache
from types import ModuleType
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cleansheet.common import sql
from cleansheet.ingest.providers import statsbomb
from cleansheet.ingest.providers.shot_tables import fotmob, sofascore, spreadsheet, understat
from cleansheet.ingest.providers.statsbomb import dialects
from cleansheet.ingest.providers.statsbomb.export import validate_events
from cleansheet.tabular import Columns, Table


class StagedShots(NamedTuple):
    """Parsed rows and the query that stages them.

    `shots_sql` reads the table `raw_rows` and returns a `row_key` column. `row_keys` has the key of each input row.
    """

    raw_rows: pa.Table
    shots_sql: str
    row_keys: pa.Array


def _make_stager(provider: ModuleType) -> Callable[[Table], StagedShots]:
    """Return the staging function for `provider`, a module in `shot_tables`."""

    def stage(table: Table) -> StagedShots:
        row_indices = pa.array(np.arange(len(table)))
        # Rows of `fct_shots` keep their provider, and so its calibration.
        is_exported = "psxg_model_hash" in table.cells.column_names
        providers = table.read_text("provider") if is_exported else table.get_null_column(pa.string())
        added_columns = {"event_order": row_indices, "provider": providers.fill_null(provider.NAME)}
        raw_rows = table.select_valid_rows(provider.read_shot_columns(table) | added_columns)
        return StagedShots(raw_rows, _render_shot_table_sql(provider.NAME), row_indices)

    return stage


@cache
def _render_shot_table_sql(provider: str) -> str:
    attempts = sql.render_model(f"base_{provider}__attempts", {f"{provider}_shots": "raw_rows"})
    shots_sql = f"(select *, event_order as row_key from ({attempts}) where outcome != 'own_goal')"
    return sql.render_macro("classify_shots", shots_sql)


def _stage_statsbomb(table: Table) -> StagedShots:
    match_ids = table.read_ids("match_id")
    # Treat each shot without a match_id as a match of its own.
    matches = [name or f"row-{index}" for index, name in enumerate(match_ids.to_pylist())]
    keys: list[str | None] = [None] * len(table)
    events = {}
    for index, event in validate_events(table):
        keys[index] = f"{matches[index]}:{event.id}"
        events[keys[index]] = matches[index], event
    raw_rows = statsbomb.build_events_table(
        [event for _, event in events.values()], [match_id for match_id, _ in events.values()]
    )
    is_in_match = pc.is_in(raw_rows["match_id"], match_ids)
    return StagedShots(
        raw_rows.append_column("has_match", is_in_match), _render_statsbomb_sql(), pa.array(keys, pa.string())
    )


@cache
def _render_statsbomb_sql() -> str:
    relations: Mapping[str, str] = {"base_statsbomb__events": "unpacked"}
    events = sql.render_model(
        "base_statsbomb__events", {"statsbomb_events": "(select *, 'statsbomb' as provider, '' as path from raw_rows)"}
    )
    keyed = "select *, match_id as match_key"
    shots_sql = (
        f"({keyed}, match_id || ':' || shot_id as row_key from ({sql.render_model('stg_statsbomb__shots', relations)}))"
    )
    return f"""with unpacked as materialized ({events}),
        classified as materialized ({sql.render_macro("classify_shots", shots_sql)}),
        own_goals as ({keyed} from ({sql.render_model("stg_statsbomb__own_goals", relations)}))
        select
            classified.*,
            case when match_id in (select match_id from raw_rows where has_match) then leads.shooter_lead end
                as shooter_lead
        from classified
        inner join ({sql.render_macro("select_shooter_leads", "classified", "own_goals")}) as leads
            using (match_key, shot_id)"""


FORMATS: tuple[tuple[Columns, Callable[[Table], StagedShots]], ...] = (
    (dialects.COLUMNS, _stage_statsbomb),
    (fotmob.COLUMNS, _make_stager(fotmob)),
    (spreadsheet.COLUMNS, _make_stager(spreadsheet)),
    (sofascore.COLUMNS, _make_stager(sofascore)),
    (understat.COLUMNS, _make_stager(understat)),
)
