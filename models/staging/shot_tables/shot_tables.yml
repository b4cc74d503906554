version: 2

# `cleansheet score` renders the formats' base models, so they must use only plain Jinja macros.
models:
  - name: base_fotmob__attempts
    description: One row for each shot or own goal of a FotMob shot map, in the input layer's coordinates.
  - name: base_percent_map__attempts
    description: One row for each shot or own goal from Sofascore or Understat, in the input layer's coordinates.
  - name: base_shot_tables__seasons
    description: One row for each dated match of a shot map, with the season that its date and round imply.
  - name: stg_shot_tables__players
    description: One row for each keeper in FotMob's line-ups.
  - name: base_spreadsheet__attempts
    description: One row for each shot or own goal of a spreadsheet, in the input layer's coordinates.
  - name: base_shot_tables__attempts
    description: One row for each shot or own goal of a shot map or a spreadsheet, in the order of its match.
  - name: stg_shot_tables__matches
    description: One row for each match that a table of shots names. Without a home team, its teams are in id order.
  - name: stg_shot_tables__shots
    description: One row for each shot of a table of shots, with or without a match.
  - name: stg_shot_tables__own_goals
    description: One row for each own goal, with the team that conceded it.
  - name: stg_shot_tables__goalkeeper_presence_events
    description: One row for each shot or own goal that names the keeper, or each change of keeper in a line-up.
