version: 2

models:
  - name: fct_penalty_forecast_metrics
    description: >-
      One row for each model of a kick's side, on each subset of a test in which every kick is forecast from earlier
      kicks alone.
    constraints:
      - {type: primary_key, columns: [ordering, subset, model]}
    columns:
      - {name: ordering, data_type: varchar,
         description: "by_date, or by_row for kicks with no date or season, taken in their table's order."}
      - {name: subset, data_type: varchar, description: "One of all, taker_seen_before and taker_seen_5_times."}
      - {name: model, data_type: varchar, description: "One of overall_rates, foot_alone and taker_history."}
      - {name: is_simulated, data_type: boolean,
         description: "True if the row comes from the simulated league."}
      - {name: kicks, data_type: integer, description: "Kicks forecast."}
      - {name: log_loss, data_type: double, description: "Lower is better. A third for each side gives 1.099."}
      - {name: accuracy, data_type: double, description: "The share that went to the likeliest side."}
      - {name: gain_over_foot, data_type: double, description: "foot_alone's log loss minus this model's."}
      - {name: gain_over_foot_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: gain_over_foot_high, data_type: double, description: "The upper bound of its 95% interval."}
