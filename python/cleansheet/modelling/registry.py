"""The registry of models, the score columns that they fill, and the features that they read."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

from cleansheet.modelling.action_models import ACTION_SCORE_COLUMNS, ACTION_SPECS
from cleansheet.modelling.shot_models import SHOT_SCORE_COLUMNS, SHOT_SPECS
from cleansheet.modelling.terms import FeatureTable

SPECS = {spec.name: spec for spec in (*SHOT_SPECS, *ACTION_SPECS)}

# For each dataset and score column, the names of the models that may fill it, in order of preference.
SCORE_COLUMNS: dict[str, Mapping[str, Sequence[str]]] = {"shots": SHOT_SCORE_COLUMNS, **ACTION_SCORE_COLUMNS}
# The columns that `training.choose_source` and `evaluation.evaluate_models` read besides the features.
SELECTION_COLUMNS = ("match_key", "team_key", "opponent_key")
EVALUATION_PREFIXES = ("by_", "provider_")
# Without batches, DuckDB materializes its own full copy of the result beside Arrow's.
_BATCH_SIZE = 100_000


def read_features(dataset: str, relation: Any, *extra_prefixes: str) -> pa.Table:
    """Read the rows and columns that a dataset's models need.

    Parameters
    ----------
    dataset : {"shots", "passes", "crosses"}
    relation : duckdb.DuckDBPyRelation
        The dataset's feature table.
    *extra_prefixes : str
        Also read the columns whose names start with any of these.

    Returns
    -------
    pyarrow.Table
        The rows that are in the population of at least one model.
    """
    specs = [spec for spec in SPECS.values() if spec.dataset == dataset]
    flags = {"is_repeat", "is_incomplete_match", *(spec.exclusion_flag for spec in specs)}
    required = flags.union(*(spec.columns for spec in specs))
    columns = [name for name in relation.columns if name in required or name.startswith(extra_prefixes)]
    condition = " or ".join({spec.population for spec in specs})
    return relation.filter(condition).select(*columns).to_arrow_reader(_BATCH_SIZE).read_all()


def read_datasets(shots: Any, passes: Any, crosses: Any, *extra_prefixes: str) -> dict[str, FeatureTable]:
    """Apply `read_features` to the three DuckDB relations, and return the results by dataset name."""
    relations = {"shots": shots, "passes": passes, "crosses": crosses}
    return {name: FeatureTable(read_features(name, relation, *extra_prefixes)) for name, relation in relations.items()}
