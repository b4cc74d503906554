from cleansheet.modelling.penalties.takers import build_taker_profiles


def model(dbt, session):
    return build_taker_profiles(dbt.ref("cleansheet", "ml_penalties").to_arrow_table())
