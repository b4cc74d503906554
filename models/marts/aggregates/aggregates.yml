version: 2

models:
  - name: fct_goalkeeper_stats
    description: >-
      One row for each keeper in each match. What the match's data does not cover is null.
    constraints:
      - {type: primary_key, columns: [goalkeeper_match_key]}
      - {type: check, expression: "shots_on_target = saves + goals_conceded"}
      - {type: check, expression: "minutes_played between 0 and 120"}
    columns:
      - &goalkeeper_match_key {name: goalkeeper_match_key, data_type: varchar,
         description: "The primary key of fct_goalkeeper_stats."}
      - &goalkeeper_season_key {name: goalkeeper_season_key, data_type: varchar,
         description: "The primary key of fct_goalkeeper_seasons."}
      - &provider {name: provider, data_type: varchar, description: "The data provider, or 'simulated'."}
      - &is_simulated {name: is_simulated, data_type: boolean,
         description: "True if the row comes from the simulated league."}
      - &goalkeeper_key {name: goalkeeper_key, data_type: varchar, description: Joins to dim_goalkeepers.}
      - &goalkeeper_id {name: goalkeeper_id, data_type: varchar, description: "The provider's id of the keeper."}
      - &goalkeeper_name {name: goalkeeper_name, data_type: varchar, description: "The keeper's full name."}
      - &goalkeeper_known_as {name: goalkeeper_known_as, data_type: varchar,
         description: "The keeper's nickname, or else the full name."}
      - &gender {name: gender, data_type: varchar, description: "Male or female football, where the provider says."}
      - {name: career_key, data_type: varchar,
         description: "Joins to goalkeeper_key in fct_goalkeeper_careers. It differs only for a mapped keeper."}
      - {name: counts_in_career, data_type: boolean,
         description: "False if the career takes this match from another provider, which holds it in more detail."}
      - &match_key {name: match_key, data_type: varchar, description: Joins to dim_matches.}
      - {name: match_id, data_type: varchar, description: "The provider's id of the match."}
      - &match_date {name: match_date, data_type: date, description: The date of the match.}
      - &season_key {name: season_key, data_type: varchar, description: Joins to dim_competitions.}
      - &competition_id {name: competition_id, data_type: varchar,
         description: "The provider's id of the competition. Null if no match record names it."}
      - &competition_name {name: competition_name, data_type: varchar, description: The competition.}
      - &season_id {name: season_id, data_type: varchar, description: "The provider's id of the season."}
      - &season_name {name: season_name, data_type: varchar, description: The season.}
      - &team_key {name: team_key, data_type: varchar, description: Joins to dim_teams.}
      - &team_id {name: team_id, data_type: varchar, description: "The provider's id of the team."}
      - &team_name {name: team_name, data_type: varchar, description: The team.}
      - {name: opponent_key, data_type: varchar, description: The other team. Joins to dim_teams.}
      - &opponent_name {name: opponent_name, data_type: varchar, description: The other team.}
      - &team_matches_unattributed {name: team_matches_unattributed, data_type: integer,
         description: "The team's matches this season with a shot on target that names no keeper. No keeper's totals
           include them."}
      - {name: is_home, data_type: boolean, description: True if the team is listed at home.}
      - {name: is_starter, data_type: boolean, description: True if the keeper began the match in goal.}
      - {name: match_result, data_type: varchar, description: "The team's win, draw or loss, before any shoot-out."}
      - {name: team_goals_for, data_type: integer, description: "The team's goals in the whole match."}
      - {name: team_goals_against, data_type: integer, description: The goals against the team in the whole match.}
      - {name: is_clean_sheet, data_type: boolean,
         description: "True if the keeper played the whole match and the team conceded nothing."}
      - &minutes_played {name: minutes_played, data_type: double,
         description: "Minutes in goal. A whole match is 90, or 120 with extra time."}
      - &shots_faced {name: shots_faced, data_type: integer,
         description: "All shots against, on target or not, outside shoot-outs. Null for a table with no misses."}
      - &shots_on_target {name: shots_on_target, data_type: integer,
         description: "Saves plus goals conceded. Penalties in play count."}
      - &saves {name: saves, data_type: integer, description: Saves of a ball that was going in.}
      - &goals_conceded {name: goals_conceded, data_type: integer,
         description: "Goals from shots. Own goals and shoot-outs do not count."}
      - &own_goals_conceded {name: own_goals_conceded, data_type: integer,
         description: "Own goals while this keeper was in goal."}
      - &save_percentage {name: save_percentage, data_type: double, description: Saves per 100 shots on target.}
      - &psxg_faced {name: psxg_faced, data_type: double,
         description: "The goals that an average keeper concedes from the same shots on target."}
      - &provider_psxg_faced {name: provider_psxg_faced, data_type: double,
         description: "The provider's own post-shot xG of the same shots. Null unless it gives one for each of them."}
      - &psxg_variance {name: psxg_variance, data_type: double,
         description: "The sum of psxg times 1 - psxg: the variance of goals conceded for an average keeper."}
      - &goals_prevented {name: goals_prevented, data_type: double, description: psxg_faced minus goals_conceded.}
      - &goals_prevented_vs_league {name: goals_prevented_vs_league, data_type: double,
         description: "Goals prevented, centred so that a competition's season sums to zero. Null unless every match is
         from a season with is_fair_sample."}
      - &goals_prevented_positioning {name: goals_prevented_positioning, data_type: double,
         description: "The part of goals prevented owed to where the keeper stood: psxg minus psxg_positioned."}
      - &goals_prevented_reaction {name: goals_prevented_reaction, data_type: double,
         description: "The rest of goals prevented: psxg_positioned (or else psxg) minus goals."}
      - &expected_saves {name: expected_saves, data_type: double, description: The sum of xs over the shots on target.}
      - &non_penalty_shots_on_target {name: non_penalty_shots_on_target, data_type: integer,
         description: "Shots on target, excluding penalties."}
      - &non_penalty_goals_conceded {name: non_penalty_goals_conceded, data_type: integer,
         description: "Goals conceded, excluding penalties."}
      - &non_penalty_psxg_faced {name: non_penalty_psxg_faced, data_type: double,
         description: "PSxG faced, excluding penalties."}
      - &non_penalty_goals_prevented {name: non_penalty_goals_prevented, data_type: double,
         description: "Goals prevented, excluding penalties."}
      - &penalties_faced {name: penalties_faced, data_type: integer,
         description: "Penalties in play, on target or not."}
      - &penalties_conceded {name: penalties_conceded, data_type: integer,
         description: "Penalties in play that were scored."}
      - &penalties_saved {name: penalties_saved, data_type: integer, description: Penalties in play that were saved.}
      - &penalties_missed {name: penalties_missed, data_type: integer,
         description: "Penalties in play that were off target."}
      - &free_kick_goals_conceded {name: free_kick_goals_conceded, data_type: integer,
         description: "Goals from direct free kicks."}
      - &corner_goals_conceded {name: corner_goals_conceded, data_type: integer,
         description: "Goals from attacks that began with a corner."}
      - &shootout_kicks_faced {name: shootout_kicks_faced, data_type: integer, description: Kicks faced in shoot-outs.}
      - &shootout_saves {name: shootout_saves, data_type: integer, description: Kicks saved in shoot-outs.}
      - &shootout_goals_conceded {name: shootout_goals_conceded, data_type: integer,
         description: "Kicks conceded in shoot-outs."}
      - &saves_held {name: saves_held, data_type: integer,
         description: "Saves that the keeper held, at the second attempt too."}
      - &saves_parried_safe {name: saves_parried_safe, data_type: integer,
         description: "Saves pushed out of play or to safety."}
      - &saves_parried_into_danger {name: saves_parried_into_danger, data_type: integer,
         description: "Saves pushed where an opponent could profit."}
      - &rebounds {name: rebounds, data_type: integer,
         description: "Saves that were followed by a shot within five seconds."}
      - &rebound_xg {name: rebound_xg, data_type: double, description: The xg of those rebounds.}
      - &rebound_goals {name: rebound_goals, data_type: integer, description: Rebounds that were scored.}
      - &positioned_shots {name: positioned_shots, data_type: integer,
         description: "Shots faced, on target or not and excluding penalties, at which the keeper's position is known."}
      - &psxg_lost_to_position {name: psxg_lost_to_position, data_type: double,
         description: "The PSxG that the safest reachable position would have saved."}
      - &passes {name: passes, data_type: integer, description: "Passes and throws, excluding goal kicks."}
      - &passes_completed {name: passes_completed, data_type: integer, description: Those that reached a team-mate.}
      - &passes_launched {name: passes_launched, data_type: integer, description: Those longer than 40 yards.}
      - &passes_launched_completed {name: passes_launched_completed, data_type: integer,
         description: "Launched passes that reached a team-mate."}
      - &throws {name: throws, data_type: integer, description: Passes that were thrown or rolled.}
      - &goal_kicks {name: goal_kicks, data_type: integer, description: Goal kicks taken.}
      - &goal_kicks_completed {name: goal_kicks_completed, data_type: integer,
         description: "Goal kicks that reached a team-mate."}
      - &goal_kicks_launched {name: goal_kicks_launched, data_type: integer,
         description: "Goal kicks longer than 40 yards."}
      - &goal_kicks_launched_completed {name: goal_kicks_launched_completed, data_type: integer,
         description: "Launched goal kicks that reached a team-mate."}
      - &passes_valued {name: passes_valued, data_type: integer,
         description: "Passes and goal kicks that the models score: all but those not contested."}
      - &completions_over_expected {name: completions_over_expected, data_type: double,
         description: "Completions minus those of an average keeper, goal kicks included."}
      - &pass_value_added {name: pass_value_added, data_type: double,
         description: "The threat that passes and goal kicks added, in goals, less what the lost ones cost."}
      - &pass_value_over_expected {name: pass_value_over_expected, data_type: double,
         description: "That value, minus an average keeper's from the same attempts."}
      - &passes_under_pressure {name: passes_under_pressure, data_type: integer,
         description: "Passes made while pressed."}
      - &passes_into_danger {name: passes_into_danger, data_type: integer,
         description: "Completed passes and goal kicks whose receiver was pressed."}
      - &possessions {name: possessions, data_type: integer, description: Possessions in which the keeper passed.}
      - &possessions_ending_well {name: possessions_ending_well, data_type: integer,
         description: "Those that went on to a shot, a corner or a free kick in the other half."}
      - &crosses_faced {name: crosses_faced, data_type: integer,
         description: "Opposing crosses and corners that ended in the penalty area."}
      - &crosses_claimed {name: crosses_claimed, data_type: integer, description: Those that the keeper caught.}
      - &crosses_punched {name: crosses_punched, data_type: integer, description: Those that the keeper punched.}
      - &crosses_missed {name: crosses_missed, data_type: integer,
         description: "Those that the keeper came for and missed."}
      - &crosses_stopped {name: crosses_stopped, data_type: integer, description: Claimed plus punched.}
      - &cross_attempts {name: cross_attempts, data_type: integer, description: Crosses that the keeper came for.}
      - &expected_cross_attempts {name: expected_cross_attempts, data_type: double,
         description: "How many of the same crosses an average keeper comes for."}
      - &cross_attempts_over_expected {name: cross_attempts_over_expected, data_type: double,
         description: "Attempts minus expected attempts."}
      - &balls_in_behind {name: balls_in_behind, data_type: integer,
         description: "Opposing through balls, and passes of 25 m forward or more, that ended within 30 m of the goal
         line."}
      - &defensive_actions {name: defensive_actions, data_type: integer,
         description: "Claims, punches, sweeps, smothers, recoveries, clearances, interceptions, tackles and blocks."}
      - &actions_outside_box {name: actions_outside_box, data_type: integer,
         description: "Defensive actions outside the penalty area, by its depth or its width."}
      - &errors_leading_to_shot {name: errors_leading_to_shot, data_type: integer,
         description: "Errors, by the provider's judgement, that led to a shot or a goal."}
      - &errors_leading_to_goal {name: errors_leading_to_goal, data_type: integer,
         description: "Those that led to a goal."}
      - &fouls {name: fouls, data_type: integer, description: Fouls committed.}
      - &yellow_cards {name: yellow_cards, data_type: integer, description: First yellow cards.}
      - &red_cards {name: red_cards, data_type: integer, description: "Sendings-off, for a second yellow too."}
      - &expected_save_percentage {name: expected_save_percentage, data_type: double,
         description: "Expected saves per 100 shots on target."}
      - &goals_prevented_per_shot {name: goals_prevented_per_shot, data_type: double,
         description: "Goals prevented per shot on target, not shrunk."}
      - &non_penalty_psxg_per_shot {name: non_penalty_psxg_per_shot, data_type: double,
         description: "How hard the shots were: PSxG per shot on target, excluding penalties."}
      - &held_percentage {name: held_percentage, data_type: double,
         description: "Saves held, per 100 whose handling is known."}
      - &parried_into_danger_percentage {name: parried_into_danger_percentage, data_type: double,
         description: "Saves parried into danger, per 100 whose handling is known."}
      - &pass_completion_percentage {name: pass_completion_percentage, data_type: double,
         description: "Completions per 100 passes, excluding goal kicks."}
      - &launch_percentage {name: launch_percentage, data_type: double,
         description: "Launches per 100 passes of known length, excluding goal kicks."}
      - &throw_percentage {name: throw_percentage, data_type: double, description: Throws per 100 passes.}
      - &goal_kick_launch_percentage {name: goal_kick_launch_percentage, data_type: double,
         description: "Launches per 100 goal kicks of known length."}
      - &completion_over_expected_percentage {name: completion_over_expected_percentage, data_type: double,
         description: "Completions over expected, per 100 valued passes."}
      - &pass_into_danger_percentage {name: pass_into_danger_percentage, data_type: double,
         description: "Passes into danger, per 100 completed passes and goal kicks."}
      - &possession_ending_well_percentage {name: possession_ending_well_percentage, data_type: double,
         description: "Possessions that ended well, per 100."}
      - &cross_stop_percentage {name: cross_stop_percentage, data_type: double,
         description: "Crosses stopped, per 100 faced."}
      - &cross_attempt_over_expected_percentage {name: cross_attempt_over_expected_percentage, data_type: double,
         description: "Attempts over expected, per 100 crosses faced."}
      - &cross_success_percentage {name: cross_success_percentage, data_type: double,
         description: "Crosses stopped, per 100 attempts."}
      - &positioning_per_shot {name: positioning_per_shot, data_type: double,
         description: "Goals prevented by positioning, per shot on target."}
      - &reaction_per_shot {name: reaction_per_shot, data_type: double,
         description: "Goals prevented by reaction, per shot on target."}
      - &psxg_lost_to_position_per_shot {name: psxg_lost_to_position_per_shot, data_type: double,
         description: "PSxG lost to position, per shot on target, excluding penalties."}
      - &rebound_xg_per_save {name: rebound_xg_per_save, data_type: double, description: Rebound xg per save.}
      - &value_added_per_pass {name: value_added_per_pass, data_type: double, description: Value added per valued pass.}
      - &value_over_expected_per_pass {name: value_over_expected_per_pass, data_type: double,
         description: "Value over expected per valued pass."}
      - &sweeps_per_ball_in_behind {name: sweeps_per_ball_in_behind, data_type: double,
         description: "Actions outside the box per ball in behind."}
      - &mean_keeper_depth_m {name: mean_keeper_depth_m, data_type: double,
         description: "The keeper's mean distance from the goal line at a shot."}
      - &mean_keeper_off_bisector_m {name: mean_keeper_off_bisector_m, data_type: double,
         description: "The keeper's mean distance from the bisector at a shot."}
      - &mean_pass_length_m {name: mean_pass_length_m, data_type: double,
         description: "The mean length of a pass, excluding goal kicks."}
      - &mean_goal_kick_length_m {name: mean_goal_kick_length_m, data_type: double,
         description: "The mean length of a goal kick."}
      - &mean_defensive_action_distance_m {name: mean_defensive_action_distance_m, data_type: double,
         description: "The mean distance from goal of all defensive actions."}
      - &mean_outside_box_distance_m {name: mean_outside_box_distance_m, data_type: double,
         description: "The mean distance from goal of those outside the box."}
      - {name: keeper_depth_total_m, data_type: double, description: "The sum of the keeper's depth at those shots."}
      - {name: keeper_off_bisector_total_m, data_type: double,
         description: "The sum of the keeper's distance from the bisector at those shots."}
      - {name: passes_with_length, data_type: integer, description: "Passes whose length is known."}
      - {name: goal_kicks_with_length, data_type: integer, description: "Goal kicks whose length is known."}
      - {name: pass_length_total_m, data_type: double, description: "The sum of the passes' known lengths."}
      - {name: goal_kick_length_total_m, data_type: double, description: "The sum of the goal kicks' known lengths."}
      - {name: defensive_action_distance_total_m, data_type: double,
         description: "The sum of their distances from the goal's centre."}
      - {name: outside_box_distance_total_m, data_type: double,
         description: "The sum of those actions' distances from the goal's centre."}

  - name: fct_goalkeeper_seasons
    description: >-
      One row for each keeper, for one team, in one season of a competition. A total is over the matches that cover
      it.
    constraints:
      - {type: primary_key, columns: [goalkeeper_season_key]}
      - {type: check, expression: "shots_on_target = saves + goals_conceded"}
      - {type: check, expression: "goalkeeper_score between 0 and 100"}
    columns:
      - *goalkeeper_season_key
      - *provider
      - *is_simulated
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name
      - *goalkeeper_known_as
      - *gender
      - *season_key
      - *competition_id
      - *competition_name
      - *season_id
      - *season_name
      - *team_matches_unattributed
      - {name: is_fair_sample, data_type: boolean,
         description: "True if the lake's matches are representative of the league, and not limited to one or two
         clubs."}
      - {name: is_reported_total, data_type: boolean,
         description: "True if the provider gives the season's totals and no matches. PSxG is then the provider's."}
      - {name: reported_psxg_model, data_type: varchar,
         description: "Whose model gave a reported total's PSxG, opta or statsbomb, where the table shows it."}
      - *team_key
      - *team_id
      - *team_name
      - &first_match_date {name: first_match_date, data_type: date, description: The date of the first match.}
      - &last_match_date {name: last_match_date, data_type: date, description: The date of the last match.}
      - &matches_keeper {name: matches, data_type: integer, description: Matches with a spell in goal.}
      - &matches_with_shots {name: matches_with_shots, data_type: integer,
         description: "Those matches whose data covers every shot faced. The shot totals are over these."}
      - &starts {name: starts, data_type: integer, description: Matches begun in goal.}
      - &wins {name: wins, data_type: integer, description: Matches played in that the team won.}
      - &draws {name: draws, data_type: integer,
         description: "Matches played in that were drawn, those that went to a shoot-out included."}
      - &losses {name: losses, data_type: integer, description: Matches played in that the team lost.}
      - &clean_sheets {name: clean_sheets, data_type: integer,
         description: "Whole matches in which the team conceded nothing."}
      - &clean_sheet_percentage {name: clean_sheet_percentage, data_type: double,
         description: "Clean sheets per 100 starts."}
      - *minutes_played
      - *shots_faced
      - *shots_on_target
      - *saves
      - *goals_conceded
      - *own_goals_conceded
      - *save_percentage
      - *psxg_faced
      - *provider_psxg_faced
      - *psxg_variance
      - *goals_prevented
      - *goals_prevented_vs_league
      - *goals_prevented_positioning
      - *goals_prevented_reaction
      - *expected_saves
      - *non_penalty_shots_on_target
      - *non_penalty_goals_conceded
      - *non_penalty_psxg_faced
      - *non_penalty_goals_prevented
      - *penalties_faced
      - *penalties_conceded
      - *penalties_saved
      - *penalties_missed
      - *free_kick_goals_conceded
      - *corner_goals_conceded
      - *shootout_kicks_faced
      - *shootout_saves
      - *shootout_goals_conceded
      - &goals_prevented_low {name: goals_prevented_low, data_type: double,
         description: "The lower bound of the 95% interval of goals prevented."}
      - &goals_prevented_high {name: goals_prevented_high, data_type: double,
         description: "The upper bound of that interval."}
      - *goals_prevented_per_shot
      - *non_penalty_psxg_per_shot
      - *expected_save_percentage
      - &shots_on_target_per_90 {name: shots_on_target_per_90, data_type: double,
         description: "Shots on target per 90 minutes."}
      - &saves_per_90 {name: saves_per_90, data_type: double, description: Saves per 90 minutes.}
      - &goals_conceded_per_90 {name: goals_conceded_per_90, data_type: double,
         description: "Goals conceded per 90 minutes."}
      - &goals_against_per_90 {name: goals_against_per_90, data_type: double,
         description: "Goals conceded and own goals per 90 minutes."}
      - &psxg_faced_per_90 {name: psxg_faced_per_90, data_type: double, description: PSxG faced per 90 minutes.}
      - &goals_prevented_per_90 {name: goals_prevented_per_90, data_type: double,
         description: "Goals prevented per 90 minutes."}
      - &chance_average_does_as_well {name: chance_average_does_as_well, data_type: double,
         description: "The probability that the model's average keeper concedes no more from the same shots. It includes
         the model's error in the league's level, so judge a keeper by chance_league_does_as_well."}
      - &chance_league_does_as_well {name: chance_league_does_as_well, data_type: double,
         description: "That probability for an average keeper of the same league, which removes the model's error in the
         league's level. The two are equal where the lake holds no fair sample of the league."}
      - &skill_per_shot {name: skill_per_shot, data_type: double,
         description: "The best estimate of true goals prevented per shot on target, against the league's average keeper
         (or the model's, without a fair sample). It is not comparable between competitions."}
      - &skill_per_shot_low {name: skill_per_shot_low, data_type: double,
         description: "The lower bound of the 95% interval of skill."}
      - &skill_per_shot_high {name: skill_per_shot_high, data_type: double,
         description: "The upper bound of that interval."}
      - &skill_rank {name: skill_rank, data_type: integer,
         description: "Rank by skill within peer_group. Null under 20 shots on target, or if no other keeper there has
         20."}
      - &skill_rank_best {name: skill_rank_best, data_type: integer, description: "The best rank in the 95% interval."}
      - &skill_rank_worst {name: skill_rank_worst, data_type: integer,
         description: "The worst rank in the 95% interval."}
      - &ranked_keepers {name: ranked_keepers, data_type: integer, description: How many keepers share that ranking.}
      - &peer_group {name: peer_group, data_type: varchar,
         description: "Identifies the ranking: one season of a competition, or for careers all its seasons with the same
         is_fair_sample. Never order by skill across its values."}
      - &matches_with_passes {name: matches_with_passes, data_type: integer,
         description: "Those matches whose data covers every pass. Passing, crossing and sweeping totals are over
         these."}
      - *saves_held
      - *saves_parried_safe
      - *saves_parried_into_danger
      - *rebounds
      - *rebound_xg
      - *rebound_goals
      - *positioned_shots
      - *psxg_lost_to_position
      - *passes
      - *passes_completed
      - *passes_launched
      - *passes_launched_completed
      - *throws
      - *goal_kicks
      - *goal_kicks_completed
      - *goal_kicks_launched
      - *goal_kicks_launched_completed
      - *passes_valued
      - *completions_over_expected
      - *pass_value_added
      - *pass_value_over_expected
      - *passes_under_pressure
      - *passes_into_danger
      - *possessions
      - *possessions_ending_well
      - *crosses_faced
      - *crosses_claimed
      - *crosses_punched
      - *crosses_missed
      - *crosses_stopped
      - *cross_attempts
      - *expected_cross_attempts
      - *cross_attempts_over_expected
      - *balls_in_behind
      - *defensive_actions
      - *actions_outside_box
      - *errors_leading_to_shot
      - *errors_leading_to_goal
      - *fouls
      - *yellow_cards
      - *red_cards
      - *held_percentage
      - *parried_into_danger_percentage
      - *pass_completion_percentage
      - *launch_percentage
      - *throw_percentage
      - *goal_kick_launch_percentage
      - *completion_over_expected_percentage
      - *pass_into_danger_percentage
      - *possession_ending_well_percentage
      - *cross_stop_percentage
      - *cross_attempt_over_expected_percentage
      - *cross_success_percentage
      - *positioning_per_shot
      - *reaction_per_shot
      - *psxg_lost_to_position_per_shot
      - *rebound_xg_per_save
      - *value_added_per_pass
      - *value_over_expected_per_pass
      - *sweeps_per_ball_in_behind
      - *mean_keeper_depth_m
      - *mean_keeper_off_bisector_m
      - *mean_pass_length_m
      - *mean_goal_kick_length_m
      - *mean_defensive_action_distance_m
      - *mean_outside_box_distance_m
      - &passes_per_90 {name: passes_per_90, data_type: double,
         description: "Passes per 90 minutes, excluding goal kicks."}
      - &actions_outside_box_per_90 {name: actions_outside_box_per_90, data_type: double,
         description: "Actions outside the box per 90 minutes."}
      - &errors_leading_to_shot_per_90 {name: errors_leading_to_shot_per_90, data_type: double,
         description: "Errors that led to a shot, per 90 minutes."}
      - {name: goalkeeper_score, data_type: double,
         description: "0 to 100: the weighted mean of the pillars' percentiles among peers. Null with too few minutes or
         peers."}
      - {name: score_peers, data_type: varchar, description: A description of the peer group.}
      - {name: score_pillars, data_type: varchar, description: The pillars that have data and contribute to the score.}
      - {name: score_weight_covered, data_type: double, description: "Their share of the full weights, 0 to 1."}
      - {name: score_rank, data_type: integer, description: Rank by score among the peers.}
      - {name: score_rank_best, data_type: integer,
         description: "The best rank when any one pillar's weight is halved or doubled."}
      - {name: score_rank_worst, data_type: integer, description: The worst such rank.}

  - name: fct_goalkeeper_careers
    description: >-
      One row for each keeper, over all of a provider's matches in the lake. A keeper in a mapping file has one row for
      all providers, under the first id listed. Skill is against each season's league where the lake holds a fair
      sample of it. The rank is within the keeper's main competition, from the matches in that competition.
    constraints:
      - {type: primary_key, columns: [goalkeeper_key]}
    columns:
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name
      - *goalkeeper_known_as
      - *gender
      - *provider
      - *is_simulated
      - {name: providers, data_type: varchar, description: Every provider whose matches count in this row.}
      - {name: team_names, data_type: varchar, description: Every team that the keeper played for.}
      - {name: competition_names, data_type: varchar, description: Every competition that the keeper played in.}
      - {name: competition_name, data_type: varchar,
         description: "The competition in which the keeper faced the most shots on target, and is ranked."}
      - *first_match_date
      - *last_match_date
      - *matches_keeper
      - *matches_with_shots
      - *starts
      - *wins
      - *draws
      - *losses
      - *clean_sheets
      - *clean_sheet_percentage
      - *minutes_played
      - *shots_faced
      - *shots_on_target
      - *saves
      - *goals_conceded
      - *own_goals_conceded
      - *save_percentage
      - *psxg_faced
      - *provider_psxg_faced
      - *psxg_variance
      - *goals_prevented
      - *goals_prevented_vs_league
      - *goals_prevented_positioning
      - *goals_prevented_reaction
      - *expected_saves
      - *non_penalty_shots_on_target
      - *non_penalty_goals_conceded
      - *non_penalty_psxg_faced
      - *non_penalty_goals_prevented
      - *penalties_faced
      - *penalties_conceded
      - *penalties_saved
      - *penalties_missed
      - *free_kick_goals_conceded
      - *corner_goals_conceded
      - *shootout_kicks_faced
      - *shootout_saves
      - *shootout_goals_conceded
      - *goals_prevented_low
      - *goals_prevented_high
      - *goals_prevented_per_shot
      - *non_penalty_psxg_per_shot
      - *expected_save_percentage
      - *shots_on_target_per_90
      - *saves_per_90
      - *goals_conceded_per_90
      - *goals_against_per_90
      - *psxg_faced_per_90
      - *goals_prevented_per_90
      - *chance_average_does_as_well
      - *chance_league_does_as_well
      - *skill_per_shot
      - *skill_per_shot_low
      - *skill_per_shot_high
      - *skill_rank
      - *skill_rank_best
      - *skill_rank_worst
      - *ranked_keepers
      - *peer_group
      - {name: ranked_skill_per_shot, data_type: double,
         description: "Skill from the matches of peer_group alone, which skill_rank orders."}
      - *matches_with_passes
      - *saves_held
      - *saves_parried_safe
      - *saves_parried_into_danger
      - *rebounds
      - *rebound_xg
      - *rebound_goals
      - *positioned_shots
      - *psxg_lost_to_position
      - *passes
      - *passes_completed
      - *passes_launched
      - *passes_launched_completed
      - *throws
      - *goal_kicks
      - *goal_kicks_completed
      - *goal_kicks_launched
      - *goal_kicks_launched_completed
      - *passes_valued
      - *completions_over_expected
      - *pass_value_added
      - *pass_value_over_expected
      - *passes_under_pressure
      - *passes_into_danger
      - *possessions
      - *possessions_ending_well
      - *crosses_faced
      - *crosses_claimed
      - *crosses_punched
      - *crosses_missed
      - *crosses_stopped
      - *cross_attempts
      - *expected_cross_attempts
      - *cross_attempts_over_expected
      - *balls_in_behind
      - *defensive_actions
      - *actions_outside_box
      - *errors_leading_to_shot
      - *errors_leading_to_goal
      - *fouls
      - *yellow_cards
      - *red_cards
      - *held_percentage
      - *parried_into_danger_percentage
      - *pass_completion_percentage
      - *launch_percentage
      - *throw_percentage
      - *goal_kick_launch_percentage
      - *completion_over_expected_percentage
      - *pass_into_danger_percentage
      - *possession_ending_well_percentage
      - *cross_stop_percentage
      - *cross_attempt_over_expected_percentage
      - *cross_success_percentage
      - *positioning_per_shot
      - *reaction_per_shot
      - *psxg_lost_to_position_per_shot
      - *rebound_xg_per_save
      - *value_added_per_pass
      - *value_over_expected_per_pass
      - *sweeps_per_ball_in_behind
      - *mean_keeper_depth_m
      - *mean_keeper_off_bisector_m
      - *mean_pass_length_m
      - *mean_goal_kick_length_m
      - *mean_defensive_action_distance_m
      - *mean_outside_box_distance_m
      - *passes_per_90
      - *actions_outside_box_per_90
      - *errors_leading_to_shot_per_90

  - name: fct_team_goalkeeping
    description: >-
      One row for each team in one season of a competition, whoever was in goal, and whether or not the data names
      the keeper.
    constraints:
      - {type: primary_key, columns: [season_key, team_key]}
    columns:
      - *season_key
      - *team_key
      - *provider
      - *is_simulated
      - *gender
      - *competition_id
      - *competition_name
      - *season_id
      - *season_name
      - *team_id
      - *team_name
      - {name: matches, data_type: integer, description: "The team's matches in the lake."}
      - *matches_with_shots
      - {name: team_matches_unattributed, data_type: integer,
         description: "Those with a shot on target that names no keeper. They count here, and for no keeper."}
      - *shots_on_target
      - *saves
      - *goals_conceded
      - *save_percentage
      - *psxg_faced
      - *provider_psxg_faced
      - *psxg_variance
      - *goals_prevented
      - *goals_prevented_low
      - *goals_prevented_high

  - name: fct_goalkeeper_splits
    description: >-
      One row for each keeper-season and kind of shot on target.
    constraints:
      - {type: primary_key, columns: [goalkeeper_season_key, split_type, split]}
    columns:
      - *goalkeeper_season_key
      - *provider
      - *is_simulated
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name
      - &split_type {name: split_type, data_type: varchar,
         description: "One of one_on_one, body_part, range, phase and goal_zone_shooter_view. Each type adds up to the
         keeper's total."}
      - &split {name: split, data_type: varchar,
         description: "The category within that type, such as header, long_range, set_piece or low_left."}
      - *shots_on_target
      - *saves
      - *goals_conceded
      - *psxg_faced
      - *goals_prevented
      - *goals_prevented_vs_league
      - *goals_prevented_low
      - *goals_prevented_high

  - name: fct_goalkeeper_career_splits
    description: >-
      One row for each keeper and kind of shot on target, over all seasons.
    constraints:
      - {type: primary_key, columns: [goalkeeper_key, split_type, split]}
    columns:
      - *provider
      - *is_simulated
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name
      - *split_type
      - *split
      - *shots_on_target
      - *saves
      - *goals_conceded
      - *psxg_faced
      - *goals_prevented
      - *goals_prevented_vs_league
      - *goals_prevented_low
      - *goals_prevented_high

  - name: fct_goalkeeper_form
    description: >-
      One row for each keeper in each dated match, with rolling and running goals prevented.
    constraints:
      - {type: primary_key, columns: [goalkeeper_match_key]}
    columns:
      - *goalkeeper_match_key
      - *goalkeeper_season_key
      - *provider
      - *is_simulated
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name
      - *match_key
      - *match_date
      - *opponent_name
      - {name: career_match_number, data_type: integer,
         description: "The match's sequence number among the keeper's matches in the lake."}
      - *goals_prevented
      - {name: rolling_matches, data_type: integer,
         description: "Matches in the window: this one and up to nine before it."}
      - {name: rolling_shots_on_target, data_type: integer, description: Shots on target in the window.}
      - {name: rolling_goals_prevented, data_type: double, description: Goals prevented in the window.}
      - {name: rolling_goals_prevented_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: rolling_goals_prevented_high, data_type: double, description: The upper bound of that interval.}
      - {name: season_goals_prevented, data_type: double, description: Goals prevented so far in this season.}
      - {name: career_goals_prevented, data_type: double, description: Goals prevented so far in the lake.}

  - name: fct_goalkeeper_pass_splits
    description: >-
      One row for each keeper-season and kind of pass, goal kicks included.
    constraints:
      - {type: primary_key, columns: [goalkeeper_season_key, split_type, split]}
    columns:
      - *goalkeeper_season_key
      - *provider
      - *is_simulated
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name
      - {name: split_type, data_type: varchar,
         description: "One of pass_type, pressure and length. Each type adds up to passes plus goal kicks."}
      - {name: split, data_type: varchar,
         description: "The category within that type, such as goal_kick, open_play, throw or under_pressure."}
      - {name: attempted, data_type: integer, description: Passes of this kind.}
      - {name: completed, data_type: integer, description: Those that reached a team-mate.}
      - {name: launched, data_type: integer, description: Those longer than 40 yards. Null if no length is known.}
      - *passes_into_danger
      - {name: mean_length_m, data_type: double, description: Their mean length.}
      - *completions_over_expected
      - *pass_value_added
      - *pass_value_over_expected

  - name: fct_goalkeeper_score_pillars
    description: >-
      One row for each scored keeper-season and pillar of goalkeeper_score.
    constraints:
      - {type: primary_key, columns: [goalkeeper_season_key, pillar]}
    columns:
      - *goalkeeper_season_key
      - *season_key
      - *provider
      - *is_simulated
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name
      - {name: pillar, data_type: varchar,
         description: "One of shot_stopping, distribution, claiming, sweeping, errors, penalties, discipline and
         availability."}
      - {name: result, data_type: double,
         description: "What the keeper achieved. More is better, so errors and cards are negative."}
      - {name: opportunities, data_type: double,
         description: "The opportunities for that result: shots, passes, expected claims, balls in behind, minutes or
         kicks."}
      - {name: peer_rate, data_type: double, description: "The peers' result per opportunity."}
      - {name: shrunk_rate, data_type: double,
         description: "The keeper's rate, shrunk toward peer_rate. Null if the data lacks this pillar."}
      - {name: percentile, data_type: double, description: "Its rank among the peers, 0 to 100."}
      - {name: full_weight, data_type: double, description: "The pillar's weight as set, as a share of all."}
      - {name: weight, data_type: double, description: Its share among the pillars that the data has.}
      - {name: points, data_type: double,
         description: "weight times percentile. A keeper's points add up to goalkeeper_score."}

  - name: fct_similar_goalkeepers
    description: >-
      One row for each keeper-season of 270 minutes or more and each of the ten nearest in style, among the same
      provider's keepers of that gender. It needs passes.
    constraints:
      - {type: primary_key, columns: [goalkeeper_season_key, similarity_rank]}
    columns:
      - *goalkeeper_season_key
      - *provider
      - *is_simulated
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name
      - {name: similarity_rank, data_type: integer, description: "1 is the most alike."}
      - {name: style_distance, data_type: double,
         description: "The root mean square gap over the traits, in standard deviations."}
      - {name: traits_compared, data_type: integer, description: How many of the nine traits both keepers have.}
      - {name: similar_season_key, data_type: varchar, description: "The other keeper's row of fct_goalkeeper_seasons."}
      - {name: similar_goalkeeper_key, data_type: varchar, description: The other keeper. Joins to dim_goalkeepers.}
      - {name: similar_goalkeeper_name, data_type: varchar, description: The other keeper.}
      - {name: similar_team_name, data_type: varchar, description: "The other keeper's team."}
      - {name: similar_competition_name, data_type: varchar, description: "The other keeper's competition."}
      - {name: similar_season_name, data_type: varchar, description: "The other keeper's season."}
