version: 2

models:
  - name: ml_fits
    description: >
      One row for each term of each fit: the shipped models, and where the data allows a trained version for each
      provider, in full and without each fold.
  - name: ml_model_selection
    description: >-
      One row for each model and each provider whose rows it scores, with whether the shipped or the trained
      coefficients are used, and why. A model that scores nothing has one row.
    config: &model_source
      meta:
        # The unprefixed variable is ignored in another project, where it may mean something else.
        model_source: >-
          {%- set default = env_var('CLEANSHEET_MODEL_SOURCE', '') or 'auto' -%}
          {%- set default = var('model_source', default) if project_name == 'cleansheet' else default -%}
          {{ var('cleansheet_model_source', default) | lower }}
  - name: ml_shot_scores
    description: One row for each shot, with each scored column and the model that gave it.
    config: *model_source
  - name: ml_position_scores
    description: One row for each shot, reachable keeper position and aim point, with its psxg_positioned.
  - name: ml_action_scores
    description: One row for each contested pass of a keeper and each cross, with its model's probability.
  - name: ml_metrics
    description: One row for each model, split and subgroup.
  - name: ml_best_positions
    description: >-
      One row for each shot in ml_position_scores, with the position that has the lowest mean psxg_positioned over the
      standard aim points.
