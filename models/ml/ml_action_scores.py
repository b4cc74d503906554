import pyarrow as pa

from cleansheet.modelling.registry import read_features
from cleansheet.modelling.scoring import score_dataset
from cleansheet.modelling.storage import load_selected_models
from cleansheet.modelling.terms import FeatureTable


def model(dbt, session):
    models = load_selected_models(
        dbt.ref("cleansheet", "ml_fits").to_arrow_table(), dbt.ref("cleansheet", "ml_model_selection").to_arrow_table()
    )
    passes = read_features("passes", dbt.ref("cleansheet", "int_pass_features"), "pass_key")
    crosses = read_features("crosses", dbt.ref("cleansheet", "int_deliveries"), "delivery_key")
    scores = [
        pa.table({"pass_key": passes["pass_key"], **score_dataset("passes", FeatureTable(passes), models)}),
        pa.table({"delivery_key": crosses["delivery_key"], **score_dataset("crosses", FeatureTable(crosses), models)}),
    ]
    return pa.concat_tables(scores, promote_options="default")
