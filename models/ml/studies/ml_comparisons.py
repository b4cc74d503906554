from cleansheet.modelling.studies.comparisons import compare_models
from cleansheet.modelling.terms import FeatureTable


def model(dbt, session):
    return compare_models(
        FeatureTable(dbt.ref("cleansheet", "int_shot_features").to_arrow_table()).deduplicate_matches()
    )
