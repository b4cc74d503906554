from cleansheet.tracking.shots import SCHEMA, measure_shots


def model(dbt, session):
    tracks = dbt.ref("cleansheet", "stg_tracking__tracks").to_arrow_table()
    if not len(tracks):
        return SCHEMA.empty_table()
    return measure_shots(tracks, dbt.ref("cleansheet", "int_shots_to_track").to_arrow_table())
