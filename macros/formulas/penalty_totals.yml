version: 2

macros:
  - name: is_possibly_latest_kick
    description: A window expression that is true unless another kick of the person, with a known team, is surely later.
    arguments:
      - {name: person_key, type: column, description: The key of the taker or the keeper.}
      - &role {name: role, type: string, description: "The person's side of the kick: team or opponent."}
  - name: get_latest_team_name
    description: An aggregate of the team of the kicks that are `is_possibly_latest`. Null if they have several teams.
    arguments: [*role]
  - name: select_penalty_takers
    description: One row for each profile, with the taker's counts of kicks.
    arguments:
      - &kicks {name: kicks, type: relation, description: Rows of fct_penalties.}
      - {name: profiles, type: relation, description: The profiles that were estimated from those rows.}
  - name: select_penalty_keepers
    description: One row for each keeper, with goals and saves against those of the other keepers in `kicks`.
    arguments: [*kicks]
