version: 2

# The columns of each stg_<provider>__<table> are described under input_<table> in models/input_layer/input_layer.yml.
models:
  - name: base_statsbomb__events
    description: One row for each raw event, unpacked once for the staging models.
  - name: base_statsbomb__keeper_responses
    description: One row for each keeper event and the shot or pass that it responds to.
  - name: stg_statsbomb__matches
    description: One row for each event file in use, with its match record if one names the same two teams.
  - name: stg_statsbomb__players
    description: One row for each player in any line-up.
  - name: stg_statsbomb__shots
    description: One row for each shot, in metres from the centre of the goal under attack.
  - name: stg_statsbomb__own_goals
    description: One row for each own goal, with the team that conceded it.
  - name: stg_statsbomb__goalkeeper_presence_events
    description: One row for each event that shows who is in goal.
  - name: stg_statsbomb__keeper_passes
    description: One row for each pass by a keeper, in metres from the centre of that keeper's goal.
  - name: stg_statsbomb__deliveries
    description: One row for each raw pass, with what the opposing keeper did about it.
  - name: stg_statsbomb__keeper_actions
    description: One row for each defensive action, error, foul or card of a keeper.

unit_tests:
  - name: statsbomb_shots_are_converted_to_metres_from_the_goal
    description: >
      By hand, at 0.9144 m a yard. y = 30 is 10 yards to the shooter's left. The keeper in the frame
      is not a defender, and a shot assisted by a cross is a cross.
    model: stg_statsbomb__shots
    config: {enabled: "{{ project_name == 'cleansheet' }}"}
    given:
      - input: ref('base_statsbomb__events')
        rows:
          - match_id: "1"
            event_id: shot
            type_id: 16
            team_id: a
            location: "[110, 30]"
            shot: >-
              {outcome: {id: 100}, key_pass_id: cross, end_location: [120, 40, 1], freeze_frame: [
              {location: [119, 40], teammate: false, position: {id: 1}},
              {location: [115, 40], teammate: false, position: {id: 4}}]}
          - {match_id: "1", event_id: cross, type_id: 30, pass: "{cross: true, height: {id: 3}}"}
      - input: ref('base_statsbomb__keeper_responses')
        rows: [{match_id: "1", event_id: shot, team_id: b, player_id: keeper, is_by_goalkeeper: true}]
      - input: ref('statsbomb_codes')
    expect:
      rows:
        - {outcome: saved, play_type: cross, assist_height: high, named_goalkeeper_id: keeper,
           start_depth_m: 9.144, start_shooter_right_m: -9.144, end_height_m: 0.9144, keeper_depth_m: 0.9144}
