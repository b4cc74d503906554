"""Regenerate the shipped seeds, using the same dbt models as a build with `model_source` set to "trained"."""

import csv
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from cleansheet.build.dbt_runner import Settings, build_model
from cleansheet.common import project
from cleansheet.errors import CleansheetError
from cleansheet.ingest.discovery import resolve_input_path
from cleansheet.ingest.load_state import LoadState
from cleansheet.ingest.loading import load_files
from cleansheet.ingest.locking import lock_lake
from cleansheet.ingest.providers.statsbomb.ball_actions import read_ball_actions
from cleansheet.lake.paths import LakePaths
from cleansheet.modelling.registry import SPECS
from cleansheet.modelling.skill import estimate_prior_std_dev
from cleansheet.modelling.storage import SEED_COLUMNS, deserialize_models, serialize_models
from cleansheet.modelling.threat import fit_threat_grid

_SETTINGS = Settings(model_source="trained")


def regenerate_seeds(family: str, input_directory: Path) -> list[Path]:
    """Fit a family of models in a temporary lake, and overwrite its seeds.

    Parameters
    ----------
    family : {"shots", "actions"}
        "shots" is the shot models and the skill prior. "actions" is the pass and cross models and the threat grid.
    input_directory : Path
        The provider files to train on.

    Returns
    -------
    list of Path
        The seed files that were written.

    Raises
    ------
    CleansheetError
        If there is too little data to fit a model of the family, or the skill prior.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, lock_lake(lake := LakePaths.resolve(home)):
        state = load_files(lake, input_directory).state
        return [
            _write_coefficients(lake, family),
            _write_skill_prior(lake) if family == "shots" else _write_threat_grid(input_directory, state),
        ]


def _write_coefficients(lake: LakePaths, family: str) -> Path:
    """Write the largest provider's trained coefficients for each model of `family`, and keep all other models."""
    model_names = {name for name, spec in SPECS.items() if (spec.dataset == "shots") == (family == "shots")}
    models = deserialize_models(build_model(lake, _SETTINGS, "ml_fits").to_pylist())
    shipped = {model.spec.name: model for model in models if model.source == "shipped"}
    trained = {
        model.spec.name: model
        for model in sorted(models, key=lambda model: model.fit.training_rows)
        if model.source == "trained" and model.spec.name in model_names
    }
    if missing := model_names - set(trained):
        raise CleansheetError(f"There is too little data to fit {', '.join(sorted(missing))}. No seed was changed.")
    for name, model in trained.items():
        # The providers' calibration constants are measured against a fit on StatsBomb's data.
        if model.provider == "statsbomb" and name in shipped:
            trained[name] = replace(model, fit=model.fit.add_calibration(shipped[name].fit.calibration))
    rows = serialize_models(replace(model, fold_fits={}) for _, model in sorted((shipped | trained).items()))
    return _write_seed(
        "shipped_coefficients", SEED_COLUMNS, (row.values() for row in rows.select(SEED_COLUMNS).to_pylist())
    )


def _write_skill_prior(lake: LakePaths) -> Path:
    samples = build_model(lake, _SETTINGS, "int_skill_samples")
    sample_count = sum(samples["is_fair_sample"].to_pylist())
    if not sample_count:
        raise CleansheetError("The data has no fair sample of a league, so shipped_skill_prior.csv was not changed.")
    row = round(estimate_prior_std_dev(samples), 4), sample_count
    return _write_seed("shipped_skill_prior", ("skill_spread", "keeper_seasons"), [row])


def _write_threat_grid(input_directory: Path, state: LoadState) -> Path:
    actions = [
        action
        for source in state.iter_match_sources()
        if source.path == source.selected_path and source.load_result.provider == "statsbomb"
        for action in read_ball_actions(resolve_input_path(input_directory, source.path).read_bytes())
    ]
    grid = fit_threat_grid(*(np.array(column, np.float64) for column in zip(*actions, strict=True)))
    rows = [(*cell, round(threat, 5)) for cell, threat in np.ndenumerate(grid)]
    return _write_seed("threat_grid", ("length_cell", "width_cell", "threat"), rows)


def _write_seed(name: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> Path:
    path = project.SEEDS / f"{name}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])
    return path
