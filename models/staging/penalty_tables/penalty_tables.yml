version: 2

models:
  - name: stg_penalty_table__kicks
    description: One row for each kick of each manually entered penalty table, with its sides as the keeper sees them.

unit_tests:
  - name: the_shooters_left_is_the_keepers_right
    model: stg_penalty_table__kicks
    config: {enabled: "{{ project_name == 'cleansheet' }}"}
    given:
      - {input: ref('raw_load'), rows: []}
      - input: source('cleansheet_raw', 'penalty_table_kicks')
        rows:
          - {place: 1, side_shooter_view: left, dive_shooter_view: right}
          - {place: 2, side_keeper_view: left, dive_shooter_view: centre}
    expect:
      rows:
        - {source_order: 1, side_keeper_view: right, dive_keeper_view: left}
        - {source_order: 2, side_keeper_view: left, dive_keeper_view: centre}

  - name: file_with_many_not_scored_kicks_does_not_distinguish_saves
    model: stg_penalty_table__kicks
    config: {enabled: "{{ project_name == 'cleansheet' }}"}
    given:
      - {input: ref('raw_load'), rows: []}
      - input: source('cleansheet_raw', 'penalty_table_kicks')
        rows:
          - {path: mixed, outcome: saved}
          - {path: mixed, outcome: not_scored}
          - {path: exact, outcome: saved}
          - {path: exact, outcome: goal}
    expect:
      rows:
        - {source: mixed, tells_saves_from_misses: false}
        - {source: mixed, tells_saves_from_misses: false}
        - {source: exact, tells_saves_from_misses: true}
        - {source: exact, tells_saves_from_misses: true}
