from cleansheet.modelling.penalties.linking import link_kicks


def model(dbt, session):
    return link_kicks(dbt.ref("cleansheet", "int_penalties").to_arrow_table())
