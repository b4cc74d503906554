version: 2

models:
  - name: fct_model_coefficients
    description: >-
      One row for each term of each set of coefficients in use. Log-odds are the sum of coefficient times
      (term - mean) / scale. A model has several sets only in a lake with several providers.
    constraints:
      - {type: primary_key, columns: [model, provider, term]}
    columns:
      - &model {name: model, data_type: varchar, description: "The model's name."}
      - {name: term, data_type: varchar, description: "The term's formula, in the features' names."}
      - {name: coefficient, data_type: double,
         description: "The change in log-odds for one standard deviation of the term."}
      - {name: mean, data_type: double, description: "The term's mean in training."}
      - {name: scale, data_type: double, description: "The term's standard deviation in training."}
      - {name: place, data_type: integer, description: "The term's index in the model. The intercept is 0."}
      - {name: source, data_type: varchar,
         description: "Whether the coefficients are shipped, or trained on this lake."}
      - {name: model_hash, data_type: varchar, description: "A hash of the coefficients, which scored rows also carry."}
      - {name: provider, data_type: varchar,
         description: "The provider whose rows a trained set was fitted on and scores. A shipped set has the value any."}
      - &is_simulated {name: is_simulated, data_type: boolean,
         description: "True if the row comes from the simulated league."}

  - name: fct_model_metrics
    description: >-
      One row for each model, split and subgroup, on this lake's data.
    constraints:
      - {type: primary_key, columns: [model, split, subgroup_type, subgroup]}
    columns:
      - *model
      - {name: split, data_type: varchar,
         description: "out_of_fold for the fit on this lake, shipped for the shipped model (which has seen much of
         StatsBomb's open data), or provider."}
      - {name: subgroup_type, data_type: varchar,
         description: "One of all, population, provider, competition, gender, body_part and distance."}
      - {name: subgroup, data_type: varchar,
         description: "The subgroup. 'judged shots' are those on target, excluding penalties."}
      - {name: is_in_use, data_type: boolean,
         description: "True if this split's model is the one that this build uses."}
      - &shots {name: shots, data_type: integer,
         description: "How many shots, or for other models how many passes or crosses."}
      - {name: observed, data_type: double, description: How many had the outcome that the model predicts.}
      - {name: expected, data_type: double, description: How many the model expected.}
      - {name: auc, data_type: double, description: The area under the ROC curve. 0.5 is guessing.}
      - {name: auc_low, data_type: double, description: "The lower bound of its 95% interval (DeLong)."}
      - {name: auc_high, data_type: double, description: The upper bound of that interval.}
      - {name: brier, data_type: double, description: The mean squared error. Lower is better.}
      - {name: brier_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: brier_high, data_type: double, description: The upper bound of that interval.}
      - {name: log_loss, data_type: double, description: The mean negative log-likelihood. Lower is better.}
      - *is_simulated

  - name: fct_model_calibration
    description: >-
      One row for each provider, scored column and probability bin of width 0.1: what was predicted and what happened,
      outside shoot-outs.
    constraints:
      - {type: primary_key, columns: [provider, model, bin_low]}
    columns:
      - &provider {name: provider, data_type: varchar, description: "The data provider, or 'simulated'."}
      - *is_simulated
      - {name: model, data_type: varchar, description: The column of fct_shots.}
      - {name: bin_low, data_type: double, description: The lowest probability of the bin.}
      - {name: bin_high, data_type: double, description: The highest probability of the bin.}
      - *shots
      - {name: predicted_rate, data_type: double, description: The mean probability.}
      - {name: observed_rate, data_type: double, description: "The share that were goals, or for xs saves."}
      - {name: observed_rate_low, data_type: double, description: "The lower bound of its 95% interval (Wilson)."}
      - {name: observed_rate_high, data_type: double, description: The upper bound of that interval.}

  - name: fct_shot_reliability
    description: >-
      One row for each provider and sample size: the split-half reliability of goals prevented per shot. It
      needs eight keepers.
    constraints:
      - {type: primary_key, columns: [provider, shots]}
    columns:
      - *provider
      - *is_simulated
      - {name: shots, data_type: integer, description: "The sample: each keeper's first `shots` shots on target."}
      - &keepers {name: keepers, data_type: integer, description: How many keepers have such a sample.}
      - &split_half_correlation {name: split_half_correlation, data_type: double,
         description: "The correlation between the odd and the even half."}
      - &split_half_correlation_low {name: split_half_correlation_low, data_type: double,
         description: "The lower bound of its 95% interval."}
      - &split_half_correlation_high {name: split_half_correlation_high, data_type: double,
         description: "The upper bound of that interval."}
      - &reliability {name: reliability, data_type: double,
         description: "The share of the differences between keepers that is signal, 0 to 1 (Spearman-Brown)."}

  - name: fct_metric_reliability
    description: >-
      One row for each provider and metric: its split-half reliability over a keeper's alternate matches of a season,
      among keepers with ten or more. It needs eight keepers.
    constraints:
      - {type: primary_key, columns: [provider, metric]}
    columns:
      - *provider
      - *is_simulated
      - {name: metric, data_type: varchar, description: A rate of fct_goalkeeper_seasons.}
      - {name: mean_matches, data_type: double,
         description: "The keepers' mean number of matches. Reliability is for a season of that length."}
      - *keepers
      - *split_half_correlation
      - *split_half_correlation_low
      - *split_half_correlation_high
      - *reliability
