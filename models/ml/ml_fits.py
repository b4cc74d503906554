from cleansheet.modelling.registry import read_datasets
from cleansheet.modelling.training import fit_models


def model(dbt, session):
    datasets = read_datasets(
        dbt.ref("cleansheet", "int_shot_features"),
        dbt.ref("cleansheet", "int_pass_features"),
        dbt.ref("cleansheet", "int_deliveries"),
    )
    return fit_models(datasets, shipped=dbt.ref("cleansheet", "shipped_coefficients").to_arrow_table())
