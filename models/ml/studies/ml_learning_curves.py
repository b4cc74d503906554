from cleansheet.modelling.storage import deserialize_models
from cleansheet.modelling.studies.learning_curves import compute_learning_curves
from cleansheet.modelling.terms import FeatureTable


def model(dbt, session):
    shipped = deserialize_models(dbt.ref("cleansheet", "shipped_coefficients").to_arrow_table().to_pylist())
    shots = FeatureTable(dbt.ref("cleansheet", "int_shot_features").to_arrow_table()).deduplicate_matches()
    return compute_learning_curves(shots, {shipped_model.spec.name: shipped_model for shipped_model in shipped})
