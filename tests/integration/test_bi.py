"""The dbt docs lineage graph and the Superset dashboard bundle."""

import shutil
import zipfile

import duckdb
import yaml

from support.harness import fetch_rows, read_json, run_program


def test_dbt_docs_trace_every_mart_back_to_the_input(simulated_lake, tmp_path):
    home = shutil.copytree(simulated_lake, tmp_path / "lake", ignore=shutil.ignore_patterns("simulated", "releases"))
    run_program("dbt", "docs", "generate", "--target-path", tmp_path, "--log-path", tmp_path, CLEANSHEET_HOME=home)
    manifest, catalog = read_json(tmp_path / "manifest.json"), read_json(tmp_path / "catalog.json")
    assert catalog["sources"].keys() == manifest["sources"].keys()
    reached, pending = set(), list(manifest["sources"])
    while pending:
        reached.add(node := pending.pop())
        pending += set(manifest["child_map"][node]) - reached
    marts = {f"model.cleansheet.{name}" for (name,) in fetch_rows(home, "show tables")}
    assert marts <= reached & catalog["nodes"].keys()


def test_superset_dashboard_references_the_lake_and_existing_columns(simulated_lake, tmp_path):
    run_program("cleansheet", "export", "superset", "--out", tmp_path / "dashboard.zip", "--home", simulated_lake)
    with zipfile.ZipFile(tmp_path / "dashboard.zip") as bundle:
        files = {name: yaml.safe_load(bundle.read(name)) for name in bundle.namelist()}
    path = files["cleansheet/databases/cleansheet.yaml"]["sqlalchemy_uri"].removeprefix("duckdb:///").partition("?")[0]
    datasets = [content for name, content in files.items() if "/datasets/" in name]
    assert datasets
    with duckdb.connect(path, read_only=True) as marts:
        for dataset in datasets:
            expressions = [column["column_name"] for column in dataset["columns"]]
            expressions += [metric["expression"] for metric in dataset["metrics"]]
            assert marts.sql(f"select {', '.join(expressions)} from {dataset['table_name']} group by all").fetchall()
