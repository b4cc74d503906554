"""Check the project's structure in dbt's manifest, both as the root project and as a package."""

import re

import jinja2
import pytest

from support.harness import ROOT, read_json, run_program

# In DAG order, with the allowed name prefixes. A model may read only its own layer and earlier ones.
LAYER_PREFIXES = {
    "raw": ("raw_",),
    "staging": ("base_", "stg_"),
    "input_layer": ("input_",),
    "intermediate": ("int_",),
    "ml": ("ml_",),
    "marts/dimensions": ("dim_",),
    "marts/facts": ("fct_",),
    "marts/aggregates": ("fct_", "int_"),
    "marts/diagnostics": ("fct_", "rpt_", "int_"),
}
LAYERS = list(LAYER_PREFIXES)
PROVIDER_NAMES = ("statsbomb", "opta", "wyscout", "fotmob", "whoscored")
PROVIDER_DIRECTORIES = ("statsbomb", "opta", "wyscout", "fbref", "shot_tables")
MART_PREFIXES = ("fct_", "dim_", "rpt_")
SOURCE_DIRECTORY = ROOT / "python" / "cleansheet"


def parse_project(project_directory, output_directory, *options):
    """Run `dbt parse` in `project_directory` and return the manifest."""
    paths = ("--target-path", output_directory, "--log-path", output_directory)
    run_program("dbt", "parse", *paths, *options, cwd=project_directory, CLEANSHEET_HOME=output_directory)
    return read_json(output_directory / "manifest.json")


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    return parse_project(ROOT, tmp_path_factory.mktemp("manifest"))


@pytest.fixture(scope="module")
def models(manifest):
    """Every model's node, with its `parents` and `tests` as nodes."""
    nodes = manifest["nodes"] | manifest["sources"]
    return [
        node
        | {
            "parents": [nodes[parent_id] for parent_id in manifest["parent_map"][node_id]],
            "tests": [test for test in nodes.values() if test.get("attached_node") == node_id],
        }
        for node_id, node in manifest["nodes"].items()
        if node["resource_type"] == "model"
    ]


def get_layer(model):
    return "/".join(model["fqn"][1:3]) if model["fqn"][1] == "marts" else model["fqn"][1]


def get_parents(model, resource_type="model"):
    return [parent for parent in model["parents"] if parent["resource_type"] == resource_type]


def is_provider_staging(model):
    return get_layer(model) == "staging" and model["fqn"][2] in PROVIDER_DIRECTORIES


def has_documented_contract(model):
    has_primary_key = any(constraint["type"] == "primary_key" for constraint in model["constraints"])
    has_key_test = any(test["test_metadata"]["name"] == "unique_key" for test in model["tests"])
    is_documented = all(column["description"] for column in model["columns"].values())
    return model["contract"]["enforced"] and (has_primary_key or has_key_test) and is_documented


def find_mart_names(*directories, pattern="*.py"):
    """Return the mart names that occur in the files under `directories` of the Python package."""
    files = [file for directory in directories for file in (SOURCE_DIRECTORY / directory).rglob(pattern)]
    return {name for file in files for name in re.findall(r"\b(?:fct|dim|rpt)_\w+", file.read_text(encoding="utf-8"))}


RULES = {
    "name has the layer's prefix": lambda model: model["name"].startswith(LAYER_PREFIXES[get_layer(model)]),
    "reads no later layer": lambda model: all(
        LAYERS.index(get_layer(parent)) <= LAYERS.index(get_layer(model)) for parent in get_parents(model)
    ),
    "description starts with the grain": lambda model: (
        get_layer(model) == "raw" or re.match(r"One row for each \w", model["description"])
    ),
    "has a parent": lambda model: get_layer(model) == "raw" or model["parents"],
    "only staging reads a source": lambda model: get_layer(model) == "staging" or not get_parents(model, "source"),
    "staging reads only raw and base models": lambda model: (
        get_layer(model) != "staging"
        or all(parent["name"].startswith(("raw_", "base_")) for parent in get_parents(model))
    ),
    "only the input layer reads a provider's staging model": lambda model: (
        get_layer(model) in ("staging", "input_layer") or not any(map(is_provider_staging, get_parents(model)))
    ),
    "no provider is named after the input layer": lambda model: (
        LAYERS.index(get_layer(model)) <= LAYERS.index("input_layer")
        or not any(name in model["raw_code"].lower() for name in PROVIDER_NAMES)
    ),
    "only marts are public": lambda model: (model["access"] == "public") == model["name"].startswith(MART_PREFIXES),
    "marts and the input layer have a contract, a key and column descriptions": lambda model: (
        not model["name"].startswith(("input_", *MART_PREFIXES)) or has_documented_contract(model)
    ),
    "only a study reads a study": lambda model: (
        "study" in model["tags"] or not any("study" in parent["tags"] for parent in model["parents"])
    ),
    # In a package, dbt resolves an unqualified ref to the root project's model of that name, if there is one.
    "every ref names the package": lambda model: all(ref["package"] == "cleansheet" for ref in model["refs"]),
}


@pytest.mark.parametrize("rule", RULES)
def test_every_model_follows_rule(models, rule):
    assert [model["name"] for model in models if not RULES[rule](model)] == []


def test_every_provider_staging_model_feeds_its_input_model(manifest, models):
    for model in filter(is_provider_staging, models):
        if model["name"].startswith("stg_"):
            table = model["name"].partition("__")[2]
            assert f"model.cleansheet.input_{table}" in manifest["child_map"][model["unique_id"]]


def test_every_source_is_described_and_used(manifest):
    for source_id, source in manifest["sources"].items():
        has_freshness_check = source["loaded_at_field"] or source["loaded_at_query"]
        assert source["description"], source_id
        assert manifest["child_map"][source_id] or has_freshness_check, source_id


def test_every_formula_macro_is_documented_with_its_arguments(manifest):
    macros = [macro for macro in manifest["macros"].values() if macro["path"].startswith("macros/formulas/")]
    assert macros
    for macro in macros:
        signature = jinja2.Environment().parse(macro["macro_sql"]).find(jinja2.nodes.Macro).args
        documented_names = [argument["name"] for argument in macro["arguments"] if argument["description"]]
        assert macro["description"], macro["name"]
        assert documented_names == [argument.name for argument in signature], macro["name"]


def test_exposures_match_the_marts_named_in_the_source(manifest, models):
    exposures = {
        exposure["name"]: {ref["name"] for ref in exposure["refs"]} for exposure in manifest["exposures"].values()
    }
    marts = {model["name"] for model in models if model["access"] == "public"}
    assert exposures.pop("superset") == find_mart_names("exports", pattern="*.yaml") & marts
    assert set().union(*exposures.values()) == find_mart_names("app", "cli", "queries", "reports") & marts
    assert find_mart_names("app") & marts <= exposures["app"] | exposures["penalty_sheets"]


@pytest.mark.parametrize("has_studies", [False, True])
def test_package_is_isolated_from_the_root_project(tmp_path, has_studies):
    files = {
        "dbt_project.yml": "{name: club, profile: club}",
        "packages.yml": "packages: [{local: dbt_packages/cleansheet}]",
        "profiles.yml": "club: {target: dev, outputs: {dev: {type: duckdb, path: club.duckdb}}}",
        "models/int_shots.sql": "{{ config(schema='club') }} select {{ clamp() }} as value",
        "macros/clamp.sql": "{% macro clamp() %} 1 {% endmacro %}",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    (tmp_path / "dbt_packages").mkdir()
    (tmp_path / "dbt_packages" / "cleansheet").symlink_to(ROOT)
    variables = "cleansheet_studies: true, cleansheet_model_source: trained" if has_studies else ""

    manifest = parse_project(tmp_path, tmp_path / "target", "--vars", f"{{model_source: unrelated, {variables}}}")

    nodes = manifest["nodes"]
    assert manifest["child_map"]["model.club.int_shots"] == []
    assert [name for name, node in nodes.items() if "macro.club.clamp" in node["depends_on"]["macros"]] == [
        "model.club.int_shots"
    ]
    assert manifest["exposures"] == manifest["unit_tests"] == {}
    assert any("study" in node["tags"] for node in nodes.values()) == has_studies
    model_source = nodes["model.cleansheet.ml_model_selection"]["config"]["meta"]["model_source"]
    assert model_source == ("trained" if has_studies else "auto")
