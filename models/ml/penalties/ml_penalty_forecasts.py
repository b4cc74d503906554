from cleansheet.modelling.penalties.backtest import backtest_side_models


def model(dbt, session):
    return backtest_side_models(dbt.ref("cleansheet", "ml_penalties").to_arrow_table())
