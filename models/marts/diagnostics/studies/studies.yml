version: 2

models:
  - name: fct_study_comparisons
    # In another project, the slow studies are built only if the variable cleansheet_studies is true.
    config: &study
      enabled: "{{ project_name == 'cleansheet' or var('cleansheet_studies', false) | lower == 'true' }}"
    description: >-
      One row for each study, model and split. Built only with the studies.
    constraints:
      - {type: primary_key, columns: [study, model, split]}
    columns:
      - {name: study, data_type: varchar,
         description: "One of three_way_split, expected_saves, added_positions, held_aside and boosted_yardstick."}
      - {name: model, data_type: varchar, description: "The model, or what was added to it."}
      - {name: split, data_type: varchar,
         description: "The matches that it is evaluated on. For held_aside, the competition that was left out of the
         fit."}
      - {name: shots, data_type: integer, description: How many shots.}
      - {name: observed, data_type: double, description: How many had the outcome that the model predicts.}
      - {name: expected, data_type: double, description: How many the model expected.}
      - {name: auc, data_type: double, description: The area under the ROC curve. 0.5 is guessing.}
      - {name: auc_low, data_type: double, description: "The lower bound of its 95% interval (DeLong)."}
      - {name: auc_high, data_type: double, description: The upper bound of that interval.}
      - {name: brier, data_type: double, description: The mean squared error. Lower is better.}
      - {name: brier_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: brier_high, data_type: double, description: The upper bound of that interval.}
      - {name: log_loss, data_type: double, description: The mean negative log-likelihood. Lower is better.}
      - &is_simulated {name: is_simulated, data_type: boolean,
         description: "True if the row comes from the simulated league."}

  - name: fct_study_expected_saves
    config: *study
    description: >-
      One row for each keeper-season: saves against three ways to expect them. Built only with the studies.
    constraints:
      - {type: primary_key, columns: [goalkeeper_season_key]}
    columns:
      - {name: goalkeeper_season_key, data_type: varchar, description: The primary key of fct_goalkeeper_seasons.}
      - {name: provider, data_type: varchar, description: "The data provider, or 'simulated'."}
      - *is_simulated
      - {name: goalkeeper_name, data_type: varchar, description: "The keeper's full name."}
      - {name: shots_on_target, data_type: integer, description: Saves plus goals conceded. Penalties in play count.}
      - {name: saves, data_type: integer, description: Saves of a ball that was going in.}
      - {name: expected_saves, data_type: double, description: The sum of xs over the shots on target.}
      - {name: expected_saves_from_xg, data_type: double,
         description: "Shots on target minus the sum of their pre-shot xg."}
      - {name: expected_saves_from_psxg, data_type: double, description: Shots on target minus the sum of their psxg.}

  - name: fct_study_learning_curves
    config: *study
    description: >-
      One row for each model, competition and number of training matches. Built only with the studies.
    constraints:
      - {type: primary_key, columns: [model, competition, training_matches]}
    columns:
      - {name: model, data_type: varchar, description: "The model's name."}
      - {name: competition, data_type: varchar,
         description: "The competition that gives both the training and the test matches, or 'all'."}
      - {name: training_matches, data_type: integer, description: How many matches the model was fitted on.}
      - {name: training_brier, data_type: double, description: The mean Brier score on those matches.}
      - {name: test_brier, data_type: double,
         description: "The mean Brier score on the test fold, over five folds and three draws of each."}
      - {name: variance, data_type: double,
         description: "The part of test_brier that comes from which matches were drawn."}
      - {name: bias_and_noise, data_type: double,
         description: "The rest, which no amount of data removes from this model."}
      - {name: shipped_brier, data_type: double,
         description: "The shipped model's Brier score on the same test. Optimistic on StatsBomb's open data."}
      - {name: elsewhere_brier, data_type: double,
         description: "The Brier score of a model fitted on the lake's other competitions. It estimates how the shipped
         model performs on a new league."}
      - {name: share_beating_shipped, data_type: double,
         description: "The share of the fits that beat the shipped model."}
      - {name: share_beating_elsewhere, data_type: double, description: The share that beat that other model.}
      - *is_simulated
