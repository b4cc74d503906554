from cleansheet.modelling.skill import estimate_skill


def model(dbt, session):
    prior = dbt.ref("cleansheet", "shipped_skill_prior").to_arrow_table()
    return estimate_skill(dbt.ref("cleansheet", "int_skill_samples").to_arrow_table(), prior["skill_spread"][0].as_py())
