version: 2

models:
  - name: stg_user_inputs__rejections
    description: One row for each input file, or row of one, that was rejected.
  - name: stg_user_inputs__score_weights
    description: One row for each pillar of goalkeeper_score, with the effective weight.
  - name: stg_user_inputs__corrections
    description: One row for each correction to a shot, as the analyst entered it.
  - name: stg_user_inputs__goalkeepers
    description: One row for each row of the goalkeepers tables. A missing date is infinite.
  - name: stg_user_inputs__keeper_mapping
    description: One row for each row of the keeper mapping files.
