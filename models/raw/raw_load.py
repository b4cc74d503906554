from cleansheet.ingest.dbt_loader import load_raw_tables


def model(dbt, session):
    return load_raw_tables(session, dbt.config.meta_get("settings"))
