version: 2

models:
  - name: input_keeper_seasons
    description: >-
      One row for each keeper, team and season of a provider that reports season totals and no matches. It follows the
      rules in input_layer.yml.
    constraints:
      - {type: primary_key, columns: [provider, competition_id, season_id, team_id, goalkeeper_id]}
    columns:
      - {name: provider, data_type: varchar, description: "Required. The provider's name."}
      - {name: competition_id, data_type: varchar, description: "Required. The provider's id of the competition."}
      - {name: competition_name, data_type: varchar, description: "Required. The competition's name."}
      - {name: gender, data_type: varchar, description: "Either male or female."}
      - {name: season_id, data_type: varchar, description: "Required. The provider's id of the season."}
      - {name: season_name, data_type: varchar, description: "Required. The season's name."}
      - {name: team_id, data_type: varchar, description: "Required. The provider's id of the team."}
      - {name: team_name, data_type: varchar, description: "Required. The team's name."}
      - {name: goalkeeper_id, data_type: varchar, description: "Required. The provider's id of the keeper."}
      - {name: goalkeeper_name, data_type: varchar, description: "Required. The keeper's name."}
      - {name: nationality, data_type: varchar, description: "The keeper's country."}
      - {name: goals_against, data_type: bigint, description: "Goals conceded plus own goals."}
      - {name: estimated_shots_on_target, data_type: bigint,
         description: "Used for skill where shots_on_target is null. Never published."}
      - {name: psxg_faced, data_type: double, description: "The provider's PSxG. Null if goals_conceded is."}
      - {name: psxg_model, data_type: varchar, description: "Whose model that is, where known."}
      - {name: is_career_psxg_model, data_type: boolean, description: "True for the one model whose PSxG careers sum."}
      - {name: minutes_played, data_type: double, description: "As in fct_goalkeeper_seasons."}
      - {name: non_penalty_psxg_per_shot, data_type: double, description: "As in fct_goalkeeper_seasons."}
      - {name: mean_defensive_action_distance_m, data_type: double, description: "As in fct_goalkeeper_seasons."}
      - {name: matches, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: starts, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: wins, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: draws, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: losses, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: clean_sheets, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: shots_on_target, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: saves, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: goals_conceded, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: own_goals_conceded, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: free_kick_goals_conceded, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: corner_goals_conceded, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: penalties_faced, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: penalties_conceded, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: penalties_saved, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: penalties_missed, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: passes, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: passes_launched, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: throws, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: goal_kicks, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: goal_kicks_launched, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: crosses_faced, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: crosses_stopped, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: actions_outside_box, data_type: bigint, description: "As in fct_goalkeeper_seasons."}
      - {name: pass_length_total_m, data_type: double, description: "The total length of the passes."}
      - {name: goal_kick_length_total_m, data_type: double, description: "The total length of the goal kicks."}
