version: 2

models:
  - name: base_wyscout__names
    description: One row for each player, team and competition that any file names.
  - name: base_wyscout__sides
    description: One row for each side of each match that has a record.
  - name: base_wyscout__events
    description: One row for each event, starting player and substitute, in one order.
  - name: stg_wyscout__matches
    description: One row for each match whose events are in use, with its record if it has one.
  - name: stg_wyscout__players
    description: One row for each player that any file names.
  - name: stg_wyscout__shots
    description: One row for each shot, in metres from the centre of the goal under attack, with a zone for placement.
  - name: stg_wyscout__own_goals
    description: One row for each own goal, with the team that conceded it.
  - name: stg_wyscout__goalkeeper_presence_events
    description: One row for each event that shows who is in goal.
  - name: stg_wyscout__keeper_passes
    description: One row for each pass by a keeper, in metres from that keeper's goal.
  - name: stg_wyscout__keeper_actions
    description: One row for each foul or card of a keeper.
