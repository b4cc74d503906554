"""The dbt exposures of the app and its Penalties page list the marts that its Python code queries."""

import re

import yaml

from support.harness import ROOT


def test_exposures_depend_on_every_mart_that_the_app_queries():
    paths = [path for package in ("app", "queries") for path in (ROOT / "python/cleansheet" / package).rglob("*.py")]
    names = {name for path in paths for name in re.findall(r"\w+", path.read_text(encoding="utf-8"))}
    queried_marts = names & {path.stem for path in (ROOT / "models/marts").rglob("*.*") if path.suffix != ".yml"}
    exposures = yaml.safe_load((ROOT / "models/exposures.yml").read_text(encoding="utf-8"))["exposures"]
    dependencies = {exposure["name"]: exposure["depends_on"] for exposure in exposures}
    assert "fct_shots" in queried_marts
    assert {f"ref('{mart}')" for mart in queried_marts} - {
        *dependencies["app"],
        *dependencies["penalty_sheets"],
    } == set()
