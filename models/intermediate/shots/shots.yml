version: 2

models:
  - name: int_own_goals
    description: One row for each own goal, with the keeper in goal.
  - name: int_corrections
    description: One row for each correction, with the shot and keeper that it names, or why it is not applied.
  - name: int_corrected_shots
    description: One row for each staged shot of any provider, with the corrections applied.
  - name: int_shots
    description: One row for each shot of any provider, with the keeper in goal and the score before it.
  - name: int_shot_features
    description: One row for each shot, with every model's features.
  - name: int_position_candidates
    description: One row for each shot on target, reachable keeper position and aim point, with its features.

unit_tests:
  - name: geometry_matches_values_worked_by_hand
    description: >
      `spot` is 12 yards out and ends 4 yards right and 2 high, so its angle is 2 atan(4/12). `save` starts 10 m out
      and is stopped at 2 m, so t = 1.25: it crosses at 1.25 x 2 = 2.5 m, and only the reference stretches its
      height, to 1.25 x 1.4630 m = 2 yards. `level` gets no nearer, so the reference takes t = 1.
    model: int_shot_features
    config: {enabled: "{{ project_name == 'cleansheet' }}"}
    given:
      - input: ref('int_shots')
        format: csv
        rows: |
          shot_key,start_depth_m,start_shooter_right_m,end_depth_m,end_shooter_right_m,end_height_m
          spot,10.9728,0,0,3.6576,1.8288
          save,10,0,2,2,1.46304
          level,3,4,3,1.8288,0
      - {input: ref('int_fixtures'), rows: []}
    expect:
      format: csv
      rows: |
        shot_key,distance_m,shot_angle,crossing_shooter_right_m,crossing_height_m,goalmouth_dist_from_centre,goalmouth_z
        spot,10.9728,0.643501,3.6576,1.8288,0.5,0.25
        save,10,0.701291,2.5,1.46304,0.341754,0.25
        level,5,1.083765,-3.6576,0,0.25,0
