version: 2

models:
  - name: ml_penalty_links
    description: >-
      One row for each row of int_penalties, with the preferred record of its kick, and the linked taker, keeper
      and team keys.
  - name: ml_penalties
    description: One row for each penalty, merged from its records in int_penalties. fct_penalties publishes it.
  - name: ml_penalty_takers
    description: One row for each taker, with the probabilities by side, height and zone, and the best dive.
  - name: ml_penalty_forecasts
    description: One row for each ordering, subset and model of the forward test.
