version: 2

models:
  - name: fct_shots
    description: >-
      One row for each shot, shoot-outs included. The keeper is the player in goal at that moment. Distances are in
      metres from the centre of the goal under attack.
    constraints:
      - {type: primary_key, columns: [shot_key]}
      - {type: check, expression: "outcome is not null"}
      - {type: check, expression: "is_on_target = (psxg is not null and xs is not null)"}
      - {type: check, expression: "psxg between 0 and 1 and xs between 0 and 1"}
    columns:
      - {name: shot_key, data_type: varchar, description: Identifies this shot.}
      - {name: shot_id, data_type: varchar, description: "The provider's id of the shot."}
      - &provider {name: provider, data_type: varchar, description: "The data provider, or 'simulated'."}
      - &is_simulated {name: is_simulated, data_type: boolean,
         description: "True if the row comes from the simulated league."}
      - &match_key {name: match_key, data_type: varchar, description: Joins to dim_matches.}
      - &match_id {name: match_id, data_type: varchar, description: "The provider's id of the match, if it gives one."}
      - &match_date {name: match_date, data_type: date, description: The date of the match.}
      - &season_key {name: season_key, data_type: varchar, description: Joins to dim_competitions.}
      - {name: competition_id, data_type: varchar,
         description: "The provider's id of the competition. Null if no match record names it."}
      - {name: competition_name, data_type: varchar, description: The competition.}
      - {name: season_id, data_type: varchar, description: "The provider's id of the season."}
      - {name: season_name, data_type: varchar, description: The season.}
      - &period {name: period, data_type: integer,
         description: "1 and 2 are the halves, 3 and 4 extra time, and 5 the shoot-out."}
      - &period_seconds {name: period_seconds, data_type: double, description: Seconds since the period began.}
      - &clock {name: clock, data_type: varchar, description: "The match clock, as minutes and seconds."}
      - &event_order {name: event_order, data_type: integer,
         description: "The sort order of the event within its match."}
      - {name: shooter_id, data_type: varchar, description: "The provider's id of the shooter."}
      - {name: shooter_name, data_type: varchar, description: The shooter.}
      - {name: shooting_team_key, data_type: varchar, description: "The shooter's team. Joins to dim_teams."}
      - {name: shooting_team_id, data_type: varchar, description: "The provider's id of the shooter's team."}
      - {name: shooting_team_name, data_type: varchar, description: "The shooter's team."}
      - {name: defending_team_key, data_type: varchar, description: "The keeper's team. Joins to dim_teams."}
      - {name: defending_team_id, data_type: varchar, description: "The provider's id of the keeper's team."}
      - {name: defending_team_name, data_type: varchar, description: "The keeper's team."}
      - &goalkeeper_key {name: goalkeeper_key, data_type: varchar, description: Joins to dim_goalkeepers.}
      - &goalkeeper_id {name: goalkeeper_id, data_type: varchar, description: "The provider's id of the keeper."}
      - &goalkeeper_name {name: goalkeeper_name, data_type: varchar, description: "The keeper's full name."}
      - &goalkeeper_match_key {name: goalkeeper_match_key, data_type: varchar,
         description: "The primary key of fct_goalkeeper_stats."}
      - &goalkeeper_season_key {name: goalkeeper_season_key, data_type: varchar,
         description: "The primary key of fct_goalkeeper_seasons."}
      - {name: shooter_lead, data_type: integer, description: "The shooter's team's lead in goals before the shot."}
      - {name: outcome, data_type: varchar,
         description: "One of goal, saved, saved_to_post, saved_off_target, post, blocked and off_target."}
      - {name: is_corrected, data_type: boolean, description: True if a corrections file set its outcome or keeper.}
      - {name: is_goal, data_type: boolean, description: "True for a goal, in a shoot-out too."}
      - {name: is_save, data_type: boolean, description: True if the keeper saved a ball that was going in.}
      - {name: is_on_target, data_type: boolean,
         description: "A goal or a save. Blocks, woodwork and saves of a ball going wide are not."}
      - {name: is_penalty, data_type: boolean, description: "True for a penalty, in play or in a shoot-out."}
      - {name: is_shootout, data_type: boolean,
         description: "True for a kick in a shoot-out, which no keeper's total counts."}
      - {name: play_type, data_type: varchar,
         description: "One of open_play, through_ball, cross, corner, free_kick (direct) and penalty."}
      - {name: phase, data_type: varchar,
         description: "How the attack began: open_play, counter_attack, corner or free_kick."}
      - {name: is_set_piece, data_type: boolean,
         description: "True for a penalty, or an attack that began with a corner or free kick."}
      - {name: is_long_range, data_type: boolean, description: True if struck from outside the penalty area.}
      - {name: is_one_on_one, data_type: boolean, description: "The provider's tag. No model reads it."}
      - {name: body_part, data_type: varchar, description: "One of left_foot, right_foot, head and other."}
      - {name: technique, data_type: varchar, description: "How the ball was struck, such as normal, volley or lob."}
      - {name: assist_height, data_type: varchar, description: "The pass before it: none, ground, low or high."}
      - {name: is_first_time, data_type: boolean, description: True if struck without a touch to control it.}
      - {name: is_deflected, data_type: boolean, description: True if the ball came off another player.}
      - {name: start_depth_m, data_type: double, description: How far from the goal line the ball was struck.}
      - {name: start_shooter_right_m, data_type: double,
         description: "How far to the shooter's right of the goal's centre it was struck."}
      - {name: distance_m, data_type: double, description: From the strike to the centre of the goal.}
      - {name: shot_angle, data_type: double, description: "Between the posts as the shooter saw them, in radians."}
      - {name: end_depth_m, data_type: double, description: "How far from the goal line the ball's recorded path ends."}
      - {name: end_shooter_right_m, data_type: double,
         description: "How far to the shooter's right of the goal's centre that path ends."}
      - {name: end_height_m, data_type: double, description: "The ball's height where that path ends."}
      - {name: goal_mouth_shooter_right_m, data_type: double,
         description: "Where it was heading across the goal line, if the provider records that."}
      - {name: has_coarse_positions, data_type: boolean, description: True if the match was tagged to the whole yard.}
      - {name: duration_s, data_type: double, description: How long the ball took to get there.}
      - {name: crossing_shooter_right_m, data_type: double,
         description: "Where a shot on target was heading across the goal line, to the shooter's right of centre."}
      - {name: crossing_height_m, data_type: double, description: The height of a shot on target.}
      - {name: goal_zone_shooter_view, data_type: varchar,
         description: "Which ninth of the goal a shot on target was heading for, from low_left to high_right.
         Where the provider gives only a zone it is that one, whose centre is wider than a third."}
      - {name: keeper_depth_m, data_type: double, description: How far from the goal line the keeper stood.}
      - {name: keeper_shooter_right_m, data_type: double,
         description: "How far to the shooter's right of the goal's centre the keeper stood."}
      - {name: keeper_position_source, data_type: varchar,
         description: "Whether the keeper's position is from tracking or events."}
      - {name: flight_source, data_type: varchar,
         description: "Whether the path's end and duration are from tracking or events. A tracked path ends on the goal
         line, even for a save."}
      - {name: flight_fit, data_type: varchar,
         description: "One of good, poor_fit, too_few_frames, interrupted, no_height, off_target, feed_disagrees and
         not_found. Only good is used. Null with no tracking, and for a block or a miss."}
      - {name: flight_frames, data_type: integer, description: How many frames of tracking the flight was fitted to.}
      - {name: flight_residual_m, data_type: double,
         description: "The root mean square distance of those frames from the fitted flight."}
      - {name: flight_error_m, data_type: double,
         description: "The standard error of the fitted crossing. It is larger for saves, so no model may read it."}
      - {name: flight_speed_mps, data_type: double,
         description: "The tracked ball's mean speed over the ground, from the strike to the goal line."}
      - {name: defenders_json, data_type: varchar,
         description: "The outfield defenders in view, as a JSON list of [depth_m, shooter_right_m]."}
      - {name: attackers_json, data_type: varchar, description: "The shooter's team-mates in view, in the same form."}
      - {name: psxg, data_type: double,
         description: "The probability that an average keeper concedes this shot, regardless of this keeper's position.
         Null if not on target."}
      - {name: psxg_before_recalibration, data_type: double,
         description: "The model's own figure, where psxg was then recalibrated for tracking. Otherwise null."}
      - {name: psxg_positioned, data_type: double,
         description: "The same probability, from where this keeper stood. Null for penalties, and where the position is
         unknown."}
      - {name: psxg_reference, data_type: double,
         description: "The published four-feature model, for comparison only. It also scores shots off the post."}
      - {name: xs, data_type: double,
         description: "Soccermetrics' expected saves: the chance of a save. Null if not on target."}
      - {name: xg, data_type: double, description: The probability of a goal before the ball is struck.}
      - {name: provider_xg, data_type: double, description: "The provider's own pre-shot xG."}
      - {name: provider_psxg, data_type: double, description: "The provider's own post-shot xG."}
      - {name: goals_prevented, data_type: double,
         description: "psxg, minus 1 for a goal. Null off target and in shoot-outs."}
      - {name: psxg_model, data_type: varchar,
         description: "The model that gave psxg, the best that this shot's data allows. Joins to dim_models."}
      - {name: psxg_model_hash, data_type: varchar, description: "The hash of that model's coefficients."}
      - {name: psxg_source, data_type: varchar, description: "Whether that model is shipped, or trained on this lake."}
      - {name: psxg_positioned_model_hash, data_type: varchar,
         description: "The hash of the model that gave psxg_positioned."}
      - {name: psxg_reference_model_hash, data_type: varchar,
         description: "The hash of the model that gave psxg_reference."}
      - {name: xs_model, data_type: varchar,
         description: "The model that gave xs. Where xs lacks a feature it is 1 - psxg."}
      - {name: xs_model_hash, data_type: varchar, description: "The hash of that model's coefficients."}
      - {name: xg_model_hash, data_type: varchar, description: The hash of the model that gave xg.}
      - {name: fold, data_type: integer,
         description: "The match's fold, 0 to 4, from a hash of its id. Its copies share it."}
      - {name: is_out_of_fold, data_type: boolean,
         description: "True if psxg comes from the trained model's fit that left this fold out."}
      - {name: save_handling, data_type: varchar,
         description: "What became of a save: held, parried_safe or parried_into_danger."}
      - {name: rebound_shot_key, data_type: varchar,
         description: "The same team's next shot, if it came within five seconds of a save that was not held."}
      - {name: rebound_xg, data_type: double, description: "That rebound's xg."}
      - {name: is_rebound_scored, data_type: boolean, description: True if that rebound was a goal.}
      - {name: keeper_off_bisector_shooter_right_m, data_type: double,
         description: "How far the keeper stood to the shooter's right of the line that halves the shooting angle."}
      - {name: keeper_off_bisector_m, data_type: double,
         description: "How far the keeper stood from that line, on either side."}
      - {name: best_depth_m, data_type: double,
         description: "The depth of the safest reachable position, chosen without knowing where the shot would go."}
      - {name: best_shooter_right_m, data_type: double,
         description: "How far that position is to the shooter's right of the goal's centre."}
      - {name: psxg_best_position, data_type: double, description: psxg_positioned from that position.}
      - {name: psxg_lost_to_position, data_type: double,
         description: "psxg_positioned minus psxg_best_position. Negative where the keeper's actual position suited this
         shot."}

  - name: fct_own_goals
    description: >-
      One row for each own goal, with the team that conceded it and whoever was in its goal.
    constraints:
      - {type: primary_key, columns: [own_goal_key]}
    columns:
      - {name: own_goal_key, data_type: varchar, description: Identifies this own goal.}
      - *provider
      - *is_simulated
      - *match_key
      - *match_id
      - *match_date
      - *season_key
      - *period
      - *clock
      - {name: scorer_name, data_type: varchar, description: The player who put the ball in their own goal.}
      - &team_key {name: team_key, data_type: varchar, description: Joins to dim_teams.}
      - &team_name {name: team_name, data_type: varchar, description: The team.}
      - &opponent_name {name: opponent_name, data_type: varchar, description: The other team.}
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name

  - name: fct_goalkeeper_passes
    description: >-
      One row for each keeper's pass, throw or goal kick, in matches that cover all passes.
    constraints:
      - {type: primary_key, columns: [pass_key]}
    columns:
      - {name: pass_key, data_type: varchar, description: Identifies this pass.}
      - *provider
      - *is_simulated
      - *match_key
      - *match_id
      - *match_date
      - *season_key
      - *period
      - *period_seconds
      - *clock
      - *event_order
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name
      - *goalkeeper_match_key
      - *goalkeeper_season_key
      - *team_key
      - *team_name
      - *opponent_name
      - {name: possession_key, data_type: varchar,
         description: "Identifies the possession, where the provider marks them."}
      - {name: pass_type, data_type: varchar,
         description: "One of goal_kick, free_kick, throw, drop_kick and open_play. Null if the data cannot tell the
         last two apart."}
      - &height {name: height, data_type: varchar, description: "One of ground, low and high."}
      - {name: outcome, data_type: varchar,
         description: "One of completed, lost, out, offside and not_contested (play stopped, or the ball was put out for
         an injury)."}
      - {name: is_completed, data_type: boolean, description: True if a team-mate got the ball.}
      - {name: is_launched, data_type: boolean, description: True if longer than 40 yards.}
      - {name: is_under_pressure, data_type: boolean, description: True if an opponent was pressing the keeper.}
      - {name: is_into_danger, data_type: boolean,
         description: "True if the receiver was pressed on receiving or in the next action. Null unless completed."}
      - {name: does_possession_end_well, data_type: boolean,
         description: "True if the possession goes on to a shot, a corner or a free kick in the other half."}
      - &start_depth_m_ball {name: start_depth_m, data_type: double,
         description: "How far from the keeper's goal line the ball was played."}
      - &start_shooter_right_m_ball {name: start_shooter_right_m, data_type: double,
         description: "How far from the centre it was played, to the right of an opponent facing the keeper's goal."}
      - &end_depth_m_ball {name: end_depth_m, data_type: double,
         description: "How far from the keeper's goal line it ended."}
      - &end_shooter_right_m_ball {name: end_shooter_right_m, data_type: double,
         description: "How far from the centre it ended, to that opponent's right."}
      - &length_m {name: length_m, data_type: double, description: How far the ball went.}
      - {name: expected_completion, data_type: double,
         description: "The probability that an average keeper completes this pass. Null if not contested."}
      - {name: expected_completion_model_hash, data_type: varchar, description: The hash of the model that gave it.}
      - {name: completion_over_expected, data_type: double, description: "1 if completed, minus expected_completion."}
      - {name: value_added, data_type: double,
         description: "The threat gained, in goals. A lost ball costs its own threat and what it gives the opponent."}
      - {name: value_over_expected, data_type: double,
         description: "value_added, minus what an average keeper's attempt at this pass adds."}

  - name: fct_crosses
    description: >-
      One row for each cross or corner that ended in the penalty area, in matches that cover all passes. The keeper
      and team are those who faced it.
    constraints:
      - {type: primary_key, columns: [cross_key]}
    columns:
      - {name: cross_key, data_type: varchar, description: Identifies this cross.}
      - *provider
      - *is_simulated
      - *match_key
      - *match_id
      - *match_date
      - *season_key
      - *period
      - *period_seconds
      - *clock
      - *event_order
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name
      - *goalkeeper_match_key
      - *goalkeeper_season_key
      - *team_key
      - *team_name
      - *opponent_name
      - {name: passer_name, data_type: varchar, description: Who crossed.}
      - {name: delivery_type, data_type: varchar, description: Either cross or corner.}
      - *height
      - {name: swing, data_type: varchar,
         description: "One of inswinging, outswinging and straight. Null if untagged, as open-play crosses are."}
      - *start_depth_m_ball
      - *start_shooter_right_m_ball
      - *end_depth_m_ball
      - *end_shooter_right_m_ball
      - *length_m
      - {name: keeper_response, data_type: varchar,
         description: "One of claimed, punched, missed (came, and failed) and left."}
      - {name: is_attempted, data_type: boolean, description: True if the keeper came for it.}
      - {name: is_stopped, data_type: boolean, description: True if claimed or punched.}
      - {name: expected_attempt, data_type: double,
         description: "The probability that an average keeper comes for this ball."}
      - {name: expected_attempt_model_hash, data_type: varchar, description: The hash of the model that gave it.}

  - name: fct_goalkeeper_actions
    description: >-
      One row for each defensive action, error, foul or card of a keeper. Saves are in fct_shots.
    constraints:
      - {type: primary_key, columns: [action_key]}
    columns:
      - {name: action_key, data_type: varchar, description: Identifies this action.}
      - *provider
      - *is_simulated
      - *match_key
      - *match_id
      - *match_date
      - *season_key
      - *period
      - *period_seconds
      - *clock
      - *event_order
      - *goalkeeper_key
      - *goalkeeper_id
      - *goalkeeper_name
      - *goalkeeper_match_key
      - *goalkeeper_season_key
      - *team_key
      - *team_name
      - *opponent_name
      - {name: action, data_type: varchar,
         description: "One of claim, punch, sweep, smother, recovery, clearance, interception, tackle, block, error,
         foul, yellow_card and red_card."}
      - {name: is_defensive_action, data_type: boolean, description: "True for all but errors, fouls and cards."}
      - {name: depth_m, data_type: double, description: "How far from the keeper's goal line it happened."}
      - {name: shooter_right_m, data_type: double,
         description: "How far from the centre, to the right of an opponent facing the keeper's goal."}
      - {name: distance_m, data_type: double, description: "How far from the centre of the keeper's goal."}
      - {name: is_outside_box, data_type: boolean,
         description: "True if outside the penalty area, by its depth or its width."}
      - {name: led_to_shot, data_type: boolean,
         description: "For an error: true if the other team shot or scored within 15 seconds."}
      - {name: led_to_goal, data_type: boolean,
         description: "For an error: true if a goal followed within 15 seconds, or the keeper fumbled one in."}
