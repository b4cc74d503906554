version: 2

seeds:
  - name: statsbomb_codes
    description: One row for each StatsBomb code that cleansheet uses, with its meaning in cleansheet's terms.
    config:
      column_types: {field: varchar, code: integer, meaning: varchar}
  - name: opta_codes
    description: >-
      One row for each Opta qualifier or event type that cleansheet maps, with its meaning in cleansheet's terms. Where
      an event has two for one field, the lower precedence wins.
    config:
      column_types: {field: varchar, code: integer, meaning: varchar, precedence: integer}
  - name: wyscout_codes
    description: One row for each Wyscout code that cleansheet maps, with its meaning in cleansheet's terms.
    config:
      column_types: {field: varchar, code: varchar, meaning: varchar}
  - name: shipped_coefficients
    description: >
      One row for each term of each shipped model, fitted on StatsBomb's open data. `cleansheet seeds` writes it, and
      keeps the `provider=` terms, which are calibration constants measured on other providers' shots.
    config:
      column_types:
        {model: varchar, place: integer, term: varchar, coefficient: double, mean: double, scale: double,
         training_rows: bigint}
  - name: shipped_skill_prior
    description: >
      One row: the typical standard deviation of true skill within a league, in goals prevented per shot on target.
      `cleansheet seeds` writes it.
    config:
      column_types: {skill_spread: double, keeper_seasons: integer}
  - name: threat_grid
    description: >
      One row for each cell of a 16 by 12 grid, counted from the team's own goal line: the probability that a possession
      there ends in a goal. `cleansheet seeds` writes it.
    config:
      column_types: {length_cell: integer, width_cell: integer, threat: double}
  - name: score_weights
    description: >
      One row for each pillar of goalkeeper_score: its default weight, and how many average opportunities (shots,
      passes, expected claims, balls in behind, minutes or kicks) are added to a keeper's own to shrink it.
    config:
      column_types: {pillar: varchar, weight: double, prior_opportunities: double}
