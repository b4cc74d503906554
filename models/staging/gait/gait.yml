version: 2

# The gait commands write these tables. The marts of the same names describe the columns.
models:
  - name: stg_gait__clips
    description: One row for each video file that the gait commands have read.
  - name: stg_gait__results
    description: One row for each method, cut and protocol that was evaluated.
  - name: stg_gait__confusion
    description: One row for each result, true side and predicted side.
  - name: stg_gait__predictions
    description: One row for each video file and model that `gait predict` has run.
