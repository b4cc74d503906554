version: 2

# Opta, Stats Perform and WhoScored share these models. Their ids collide, so every join is also on `provider`.
models:
  - name: base_opta__events
    description: One row for each event of the match and each starting keeper, in order, with the player's name.
  - name: stg_opta__matches
    description: One row for each event file in use, with what its header and any line-up file say of the match.
  - name: stg_opta__players
    description: One row for each player that any file names.
  - name: stg_opta__shots
    description: One row for each shot, in metres from the centre of the goal under attack.
  - name: stg_opta__own_goals
    description: One row for each own goal, with the team that conceded it.
  - name: stg_opta__goalkeeper_presence_events
    description: One row for each event that shows who is in goal.
  - name: stg_opta__keeper_passes
    description: One row for each pass by a keeper, in metres from that keeper's goal.
  - name: stg_opta__deliveries
    description: One row for each pass that ends in the last third, with the keeper's response.
  - name: stg_opta__keeper_actions
    description: One row for each defensive action, foul or card of a keeper.
  - name: stg_opta__rejections
    description: One row for each line-up file that belongs to no event file.
