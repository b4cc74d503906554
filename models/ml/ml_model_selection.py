from cleansheet.modelling.registry import SELECTION_COLUMNS, read_datasets
from cleansheet.modelling.training import select_models


def model(dbt, session):
    relations = (
        dbt.ref("cleansheet", "int_shot_features"),
        dbt.ref("cleansheet", "int_pass_features"),
        dbt.ref("cleansheet", "int_deliveries"),
    )
    datasets = read_datasets(*relations, *SELECTION_COLUMNS)
    return select_models(
        datasets, dbt.ref("cleansheet", "ml_fits").to_arrow_table(), dbt.config.meta_get("model_source")
    )
