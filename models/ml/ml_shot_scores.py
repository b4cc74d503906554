from cleansheet.modelling.recalibration import recalibrate_scores
from cleansheet.modelling.registry import SELECTION_COLUMNS, read_features
from cleansheet.modelling.scoring import score_shots
from cleansheet.modelling.storage import load_selected_models


def model(dbt, session):
    shots = read_features(
        "shots", dbt.ref("cleansheet", "int_shot_features"), "shot_key", "flight_source", *SELECTION_COLUMNS
    )
    models = load_selected_models(
        dbt.ref("cleansheet", "ml_fits").to_arrow_table(), dbt.ref("cleansheet", "ml_model_selection").to_arrow_table()
    )
    scores = recalibrate_scores(
        score_shots(shots, models), shots, is_allowed=dbt.config.meta_get("model_source") != "shipped"
    )
    return scores.append_column("shot_key", shots["shot_key"])
