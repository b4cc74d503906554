from cleansheet.modelling.registry import SPECS
from cleansheet.modelling.scoring import score_stream
from cleansheet.modelling.storage import load_selected_models


def model(dbt, session):
    models = load_selected_models(
        dbt.ref("cleansheet", "ml_fits").to_arrow_table(), dbt.ref("cleansheet", "ml_model_selection").to_arrow_table()
    )
    key_columns = ["shot_key", "move", "is_real_shot", "keeper_depth_m", "keeper_shooter_right_m"]
    candidates = dbt.ref("cleansheet", "int_position_candidates").select(
        *sorted({*key_columns, *SPECS["psxg_positioned"].columns})
    )
    return score_stream(candidates.to_arrow_reader(32768), "psxg_positioned", models, key_columns)
