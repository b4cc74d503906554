slice_name: Keepers by skill (20 shots on target or more are ranked)
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [skill_rank, skill_rank_best, skill_rank_worst, goalkeeper_name, team_name, competition_name,
    season_name, matches, shots_on_target, goals_conceded, psxg_faced, goals_prevented, goals_prevented_low,
    goals_prevented_high, chance_league_does_as_well]
  order_by_cols: ['["season_key", true]', '["skill_rank", true]', '["shots_on_target", false]']
  show_cell_bars: false
  row_limit: 1000
  column_config:
    psxg_faced: {d3NumberFormat: .1f, d3SmallNumberFormat: .1f}
    goals_prevented: {d3NumberFormat: +.1f, d3SmallNumberFormat: +.1f, showCellBars: true}
    goals_prevented_low: {d3NumberFormat: +.1f, d3SmallNumberFormat: +.1f}
    goals_prevented_high: {d3NumberFormat: +.1f, d3SmallNumberFormat: +.1f}
    chance_league_does_as_well: {d3NumberFormat: .0%, d3SmallNumberFormat: .0%}
uuid: 1e1c4dfd-c500-55e2-8d7d-c89889d6a9e6
dataset_uuid: eb342414-9815-56bf-a5f1-67e5a13fe438
version: 1.0.0
