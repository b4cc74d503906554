"""`cleansheet export postgres`, against a real server."""

import contextlib
from concurrent.futures import ThreadPoolExecutor, wait

import duckdb
import pytest
from adbc_driver_postgresql import dbapi

from cleansheet.errors import CleansheetError
from cleansheet.exports.postgres import export_to_postgres
from support.harness import ROOT, fetch_rows, run_program
from support.manual import iter_examples
from support.postgres_server import PASSWORD, start_postgres

INITIAL_MARTS = """
create table dim_keepers (k varchar primary key, name varchar, "Save%" double);
insert into dim_keepers values ('a', 'Subašić', 70), ('b', 'Lloris', 60);
create table fct_saves (k varchar, n integer, saves integer, primary key (k, n));
insert into fct_saves values ('a', 1, 3), ('b', 1, 4);
"""
UPDATED_MARTS = INITIAL_MARTS + "update dim_keepers set \"Save%\" = 71; delete from dim_keepers where k = 'b';"
WIDENED_MARTS = UPDATED_MARTS + "alter table dim_keepers add column born date default '1984-10-27';"


@pytest.fixture(scope="module")
def server():
    with start_postgres() as running_server:
        yield running_server


@pytest.fixture
def url(server):
    execute_sql(f"{server[0]}/postgres", "drop schema if exists cleansheet cascade")
    return f"{server[0]}/postgres"


def execute_sql(url, *statements):
    with dbapi.connect(url, autocommit=True) as connection, connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
        return cursor.fetchall()


def export_marts(url, marts_sql, schema="cleansheet", timeout_s=20):
    with duckdb.connect() as marts:
        export_to_postgres(marts.execute(marts_sql), url, schema, timeout_s)


@contextlib.contextmanager
def open_reader(url):
    with dbapi.connect(url) as connection, connection.cursor() as cursor:

        def read_keys():
            cursor.execute("select k from cleansheet.dim_keepers order by k")
            return cursor.fetchall()

        cursor.execute("set transaction isolation level repeatable read")
        yield read_keys


def test_export_preserves_values_types_keys_and_comments(simulated_lake, url):
    output = run_program(
        "cleansheet", "export", "postgres", "--home", simulated_lake, CLEANSHEET_POSTGRES_URL=url
    ).stdout
    assert "SIMULATED" in output
    assert PASSWORD not in output
    for name, key, comment in fetch_rows(
        simulated_lake,
        """select table_name, constraint_column_names, comment from duckdb_tables()
        join duckdb_constraints() using (table_name) where constraint_type = 'PRIMARY KEY'""",
    ):
        order = f"order by {', '.join(key)} limit 300"
        assert execute_sql(url, f"select * from cleansheet.{name} {order}") == fetch_rows(
            simulated_lake, f"from {name} {order}"
        )
        table = f"'cleansheet.{name}'::regclass"
        assert execute_sql(
            url,
            f"""select (select count(*) from cleansheet.{name}), obj_description({table}),
            replace(pg_get_constraintdef(oid), '"', '')
            from pg_constraint where conrelid = {table} and contype = 'p'""",
        ) == [
            (
                fetch_rows(simulated_lake, f"select count(*) from {name}")[0][0],
                comment,
                f"PRIMARY KEY ({', '.join(key)})",
            )
        ]
    postgres_columns = execute_sql(
        url,
        """select table_name::text, column_name::text, data_type::text,
        col_description(('cleansheet.' || table_name)::regclass, ordinal_position)
        from information_schema.columns where table_schema = 'cleansheet' and table_name != '_cleansheet_marts'""",
    )
    duckdb_rows = fetch_rows(
        simulated_lake, "select table_name, column_name, data_type, comment from duckdb_columns() where not internal"
    )
    postgres_types = {"VARCHAR": "text", "DOUBLE": "double precision"}
    assert set(postgres_columns) == {
        (table, name, postgres_types.get(data_type, data_type.lower()), text)
        for table, name, data_type, text in duckdb_rows
    }
    assert ("fct_fbref_goalkeeping", "Save%", "double precision") in {column[:3] for column in postgres_columns}


def test_documented_queries_match_on_duckdb_and_postgres(simulated_lake, url):
    queries = [
        example.code.rstrip(";\n")
        for example in iter_examples(ROOT / "docs" / "queries.md")
        if example.language == "sql"
    ]
    assert len(queries) == 10
    run_program("cleansheet", "export", "postgres", url, "--home", simulated_lake)
    for query in queries:
        duckdb_rows = fetch_rows(simulated_lake, query)
        assert duckdb_rows, query
        assert execute_sql(url, "set search_path = cleansheet", query) == [pytest.approx(row) for row in duckdb_rows]


def test_documented_grants_allow_another_role_to_read(url):
    (grants,) = [example.code for example in iter_examples(ROOT / "docs" / "bi.md") if example.language == "sql"]
    export_marts(url, INITIAL_MARTS)
    execute_sql(url, "create role bi", *filter(str.strip, grants.split(";")))
    export_marts(url, INITIAL_MARTS + "create table fct_later (k varchar primary key)")
    assert execute_sql(url, "set role bi", "select count(*) from cleansheet.dim_keepers, cleansheet.fct_later") == [
        (0,)
    ]


def test_non_utf8_database_preserves_names_or_fails(server, url):
    execute_sql(url, *(f"create database {name} encoding '{name}' template template0" for name in ("latin1", "latin2")))
    export_marts(f"{server[0]}/latin2", INITIAL_MARTS)
    assert execute_sql(f"{server[0]}/latin2", "select max(length(name)) from cleansheet.dim_keepers") == [
        (len("Subašić"),)
    ]
    with pytest.raises(CleansheetError, match=r"nothing was changed.*LATIN1"):
        export_marts(f"{server[0]}/latin1", INITIAL_MARTS)


@pytest.mark.parametrize("second_marts_sql", [UPDATED_MARTS, WIDENED_MARTS])
def test_views_indexes_and_added_columns_survive_a_second_export(url, second_marts_sql):
    export_marts(url, INITIAL_MARTS)
    execute_sql(
        url,
        "create view mine as select * from cleansheet.dim_keepers",
        "create index by_name on cleansheet.dim_keepers (name)",
        "create table cleansheet.notes as select 'mine' as note",
        "alter table cleansheet.dim_keepers add column note text",
        "update cleansheet.dim_keepers set note = 'tall'",
    )
    export_marts(url, second_marts_sql)
    assert execute_sql(url, "select * from mine") == [("a", "Subašić", 71)]
    assert execute_sql(url, "select note from cleansheet.dim_keepers union all table cleansheet.notes") == [
        ("tall",),
        ("mine",),
    ]
    assert execute_sql(url, "select count(*) from pg_indexes where indexname = 'by_name'") == [(1,)]


def test_open_reader_does_not_block_or_see_an_export(url):
    export_marts(url, INITIAL_MARTS)
    with open_reader(url) as read_keys:
        assert read_keys() == [("a",), ("b",)]
        export_marts(url, UPDATED_MARTS, timeout_s=1)
        assert read_keys() == [("a",), ("b",)]
    assert execute_sql(url, "select k from cleansheet.dim_keepers") == [("a",)]


def test_new_column_waits_for_an_open_reader_without_blocking_others(url):
    export_marts(url, INITIAL_MARTS)
    with ThreadPoolExecutor() as pool:
        with open_reader(url) as read_keys:
            read_keys()
            with pytest.raises(CleansheetError, match="reader's transaction stayed open"):
                export_marts(url, WIDENED_MARTS, timeout_s=0.5)
            pending_export = pool.submit(export_marts, url, WIDENED_MARTS)
            assert not wait([pending_export], timeout=1).done
            assert execute_sql(url, "set lock_timeout = 3000", "select count(*) from cleansheet.dim_keepers") == [(2,)]
        pending_export.result()
    assert execute_sql(url, "select born::text from cleansheet.dim_keepers") == [("1984-10-27",)]


def test_removed_columns_are_cleared_and_new_types_and_keys_applied(url):
    export_marts(url, INITIAL_MARTS)
    execute_sql(
        url,
        "create view mine as select name, saves from cleansheet.dim_keepers left join cleansheet.fct_saves using (k)",
    )
    export_marts(
        url,
        """create table dim_keepers (k varchar, n integer, "Save%" varchar, primary key (k, n));
        insert into dim_keepers values ('a', 1, 'high'), ('a', 2, 'low')""",
    )
    assert execute_sql(url, "select * from mine") == [(None, None)] * 2
    assert execute_sql(url, 'select "Save%" from cleansheet.dim_keepers order by n') == [("high",), ("low",)]


@pytest.mark.parametrize("was_managed", [False, True])
def test_unmanaged_table_aborts_the_export(url, was_managed):
    export_marts(url, INITIAL_MARTS if was_managed else INITIAL_MARTS + "drop table fct_saves")
    execute_sql(
        url, "drop table if exists cleansheet.fct_saves", "create table cleansheet.fct_saves as select 'mine' as k"
    )
    with pytest.raises(CleansheetError, match="cleansheet did not create it"):
        export_marts(url, UPDATED_MARTS)
    assert execute_sql(url, "table cleansheet.fct_saves") == [("mine",)]
    assert execute_sql(url, "select count(*) from cleansheet.dim_keepers") == [(2,)]


def test_late_failure_rolls_back_the_export(url):
    export_marts(url, INITIAL_MARTS)
    execute_sql(url, "alter table cleansheet.fct_saves add constraint few check (saves < 9)")
    with pytest.raises(CleansheetError, match=r"nothing was changed.*few"):
        export_marts(url, UPDATED_MARTS + "update fct_saves set saves = 9")
    assert execute_sql(url, "select count(*) from cleansheet.dim_keepers") == [(2,)]


def test_concurrent_exports_are_serialized(url):
    with ThreadPoolExecutor() as pool:
        list(pool.map(export_marts, [url] * 3, [INITIAL_MARTS] * 3))
    assert execute_sql(url, "select count(*) from cleansheet.dim_keepers") == [(2,)]


def test_schema_owner_needs_no_other_privilege(url):
    execute_sql(url, f"create role coach login password '{PASSWORD}'", "create schema keepers authorization coach")
    export_marts(url.replace("analyst", "coach"), INITIAL_MARTS, "keepers")
    assert execute_sql(url, "select count(*) from keepers.dim_keepers") == [(2,)]


def test_special_characters_are_preserved(url):
    text, schema = "<script>'; {{ x }} \\ $1 %s", 'Club\'s "data"'
    quoted = text.replace("'", "''")
    marts = (
        INITIAL_MARTS
        + f"update dim_keepers set name = '{quoted}' || chr(0); comment on table dim_keepers is '{quoted}'"
    )
    for _ in range(2):
        export_marts(url, marts, schema)
    query = 'select distinct name, obj_description(tableoid) from "Club\'s ""data""".dim_keepers'
    assert execute_sql(url, query) == [(text + "\ufffd", text)]


@pytest.mark.parametrize(
    ("argument_templates", "reason"),
    [
        (["postgres", "postgresql://analyst:Tiger@{address}/postgres"], "password authentication failed"),
        (["postgres", "postgresql://analyst@{address}/postgres?password=Tiger"], "password authentication failed"),
        (["postgres", f"postgresql://analyst:{PASSWORD}@{{address}}/nowhere"], '"nowhere" does not exist'),
        (["postgres", "postgresql://analyst:50%Tiger@{address}/postgres"], "%25"),
        (["postgres", "postgresql://analyst@{address}/postgres?password=a&Tiger=b"], "%26"),
        (["postgres", "postgresql://analyst:a", "Tiger@{address}/postgres"], "one URL"),
        (["postgresql://analyst:Tiger@{address}/postgres"], "one URL"),
    ],
)
def test_password_is_absent_from_errors_and_logs(simulated_lake, server, argument_templates, reason):
    arguments = [template.format(address=server[0].partition("@")[2]) for template in argument_templates]
    output = run_program("cleansheet", "export", *arguments, ok=False, CLEANSHEET_HOME=simulated_lake).stdout
    assert reason in output
    assert "Tiger" not in output + server[1].read_text()
