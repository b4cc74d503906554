"""Parse Opta files and run their staging models in memory, without dbt."""

import json

import duckdb

from cleansheet.common import project
from cleansheet.common.sql import render_model
from cleansheet.ingest.providers import opta


def stage_files(contents):
    """Return a connection with a view for each staging model, such as `shots`. `contents` maps paths to contents."""
    connection = duckdb.connect(config={"threads": 1})
    file_columns = "$provider as provider, $path as path, false as is_stale"
    for name, schema in opta.SCHEMAS.items():
        connection.register("parsed", schema.empty_table())
        connection.execute(
            f"create table opta_{name} as select *, {file_columns} from parsed", {"provider": "", "path": ""}
        )
    for path, content in contents.items():
        result = parse_content(path, content)
        for name, table in result.tables.items():
            connection.register("parsed", table)
            connection.execute(
                f"insert into opta_{name} select *, {file_columns} from parsed",
                {"provider": result.provider, "path": path},
            )
    connection.read_csv(project.SEEDS / "opta_codes.csv").create("opta_codes")
    relations = {name: name for name in (*(f"opta_{name}" for name in opta.SCHEMAS), "opta_codes")}
    connection.execute(f"create table events as {render_model('base_opta__events', relations)}")
    for name in ("matches", "shots", "own_goals", "keeper_actions", "keeper_passes", "deliveries", "rejections"):
        model_sql = render_model(f"stg_opta__{name}", relations | {"base_opta__events": "main.events"})
        connection.execute(f"create view {name} as {model_sql}")
    return connection


def parse_content(path, content):
    """Parse `content`, which is bytes, text, or an object to serialize as JSON."""
    if not isinstance(content, bytes):
        content = (content if isinstance(content, str) else json.dumps(content)).encode()
    assert opta.can_read(content[:65536])
    return opta.parse_file(path.rpartition("/")[2], content)
