version: 2

models:
  - name: int_listed_keepers
    description: >-
      One row for each row of a goalkeepers table that has a team, and each provider that has the team, with the
      keeper's id and the matches to which the row applies.
  - name: int_assigned_keepers
    description: >-
      One row for each shot or own goal against a team without a line-up, whose keeper is known from another provider's
      copy of the match or from a goalkeepers table. A keeper who faced nothing has one row, with a null shot_key.
  - name: int_keeper_details
    description: >-
      One row for each row of a goalkeepers table and each keeper that it describes, with the reason if it is not used.
