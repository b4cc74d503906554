"""Serialize models as table rows, one per term. dbt models and the shipped seed both use this format."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa

from cleansheet.modelling.logistic import Fit, Model
from cleansheet.modelling.registry import SPECS

SEED_COLUMNS = ("model", "place", "term", "coefficient", "mean", "scale", "training_rows")
# `place` is the index of the term, with the intercept at 0. `held_out_fold` is null for the fit on all rows, and
# `provider` for a shipped model.
_SCHEMA = pa.schema(
    {
        "model": pa.string(),
        "source": pa.string(),
        "provider": pa.string(),
        "model_hash": pa.string(),
        "held_out_fold": pa.int32(),
        "place": pa.int32(),
        "term": pa.string(),
        "coefficient": pa.float64(),
        "mean": pa.float64(),
        "scale": pa.float64(),
        "training_rows": pa.int64(),
    }
)


def serialize_models(models: Iterable[Model]) -> pa.Table:
    """Return a row for each term of each model's full fit and fold fits."""
    rows = []
    for model in models:
        for fold, fit in ((None, model.fit), *model.fold_fits.items()):
            terms = zip(fit.terms, fit.coefficients, fit.means, fit.scales, strict=True)
            rows += [
                (model.spec.name, model.source, model.provider, model.fit.hash, fold, index, *term, fit.training_rows)
                for index, term in enumerate([("intercept", fit.intercept, 0.0, 1.0), *terms])
            ]
    return pa.Table.from_pylist([dict(zip(_SCHEMA.names, row, strict=True)) for row in rows], _SCHEMA)


def deserialize_models(rows: Iterable[Mapping[str, Any]]) -> list[Model]:
    """Rebuild models from their rows.

    Parameters
    ----------
    rows : iterable of mappings
        Rows of `serialize_models` or of the seed `shipped_coefficients`. Seed rows have no `source`, `provider`
        or `held_out_fold`, and are read as shipped full fits. Numbers may be strings.

    Returns
    -------
    list of Model
        Sorted by name, source and provider. Models that are not in `SPECS` are skipped.
    """
    grouped: defaultdict[tuple[str, str, str], dict[int | None, list[Mapping[str, Any]]]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: int(row["place"])):
        key = row["model"], row.get("source", "shipped"), row.get("provider") or ""
        grouped[key].setdefault(row.get("held_out_fold"), []).append(row)
    return [
        Model(
            SPECS[name],
            source,
            _deserialize_fit(by_fold[None]),
            {fold: _deserialize_fit(by_fold[fold]) for fold in sorted(key for key in by_fold if key is not None)},
            provider or None,
        )
        for (name, source, provider), by_fold in sorted(grouped.items())
        if name in SPECS
    ]


def load_selected_models(fits: pa.Table, selection: pa.Table) -> list[Model]:
    """Return the shipped models in `fits`, and the trained ones that `training.select_models` chose in `selection`."""
    selected = {(row["model"], row["source"], row["provider"]) for row in selection.to_pylist()}
    return [
        model
        for model in deserialize_models(fits.to_pylist())
        if model.source == "shipped" or (model.spec.name, model.source, model.provider) in selected
    ]


def _deserialize_fit(rows: list[Mapping[str, Any]]) -> Fit:
    intercept, *terms = rows
    coefficients, means, scales = (tuple(float(row[key]) for row in terms) for key in ("coefficient", "mean", "scale"))
    names = tuple(row["term"] for row in terms)
    return Fit(names, coefficients, means, scales, float(intercept["coefficient"]), int(intercept["training_rows"]))
