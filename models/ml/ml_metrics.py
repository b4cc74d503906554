from cleansheet.modelling.evaluation import evaluate_models
from cleansheet.modelling.registry import EVALUATION_PREFIXES, read_datasets


def model(dbt, session):
    relations = (
        dbt.ref("cleansheet", "int_shot_features"),
        dbt.ref("cleansheet", "int_pass_features"),
        dbt.ref("cleansheet", "int_deliveries"),
    )
    datasets = read_datasets(*relations, *EVALUATION_PREFIXES)
    return evaluate_models(datasets, dbt.ref("cleansheet", "ml_fits").to_arrow_table())
