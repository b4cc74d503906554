version: 2

# The provider interface. To add a provider, write stg_<provider>__<table> for each table that it can fill, and add the
# provider to the list in input_<table>.sql.
#
# - Ids are text.
# - A staging model may omit any column that is not marked "Required". That column is then null.
# - An extra column, or a column of an incompatible type, violates the contract and fails the build.
# - A duplicate key is an error where it would corrupt a mart. Elsewhere it is a warning, because the duplicate rows
#   may never reach a mart, and each mart has its own primary key.
models:
  - name: input_matches
    description: One row for each match of each provider, with flags for what its data covers.
    constraints:
      - {type: primary_key, columns: [provider, match_id]}
    columns:
      - &provider {name: provider, data_type: varchar,
         description: "Required. The provider's name. Ids are unique only within a provider."}
      - &match_id {name: match_id, data_type: varchar, description: "Required. The provider's id of the match."}
      - {name: source_path, data_type: varchar,
         description: "Required. The match's file, relative to the input directory."}
      - {name: is_stale, data_type: boolean,
         description: "True if the current version of that file was rejected, and these rows are from its last valid
         version."}
      - {name: competition_id, data_type: varchar,
         description: "The provider's id of the competition. If null, the match gets the warning match_is_listed."}
      - {name: competition_name, data_type: varchar, description: "The competition's name."}
      - {name: competition_region, data_type: varchar, description: "The competition's country or region."}
      - {name: gender, data_type: varchar, description: "Either male or female."}
      - {name: season_id, data_type: varchar, description: "The provider's id of the season."}
      - {name: season_name, data_type: varchar, description: "The season's name."}
      - {name: stage, data_type: varchar, description: "The stage of the competition."}
      - {name: match_date, data_type: date, description: "The date of the match."}
      - {name: home_team_id, data_type: varchar, description: "Required. The provider's id of the home team."}
      - {name: home_team_name, data_type: varchar, description: "Required. The home team's name."}
      - {name: away_team_id, data_type: varchar, description: "Required. The provider's id of the away team."}
      - {name: away_team_name, data_type: varchar, description: "Required. The away team's name."}
      - {name: is_home_known, data_type: boolean,
         description: "False if the order of the two teams is arbitrary. Null means true."}
      - {name: home_score, data_type: bigint, description: "The home team's goals, as the provider lists them."}
      - {name: away_score, data_type: bigint, description: "The away team's goals, as the provider lists them."}
      - {name: is_finished, data_type: boolean,
         description: "Required, but null if the data cannot tell. False if the events stop before the final whistle."}
      - {name: end_minute, data_type: double,
         description: "90, 120 with extra time, or the nominal minute of the last event of an unfinished match."}
      - {name: half_minutes, data_type: double, description: "The length of a half, if it is known. Null means 45."}
      - {name: extra_half_minutes, data_type: double, description: "The length of a half of extra time. Null means 15."}
      - {name: covers_shots, data_type: boolean,
         description: "Required. True if input_shots has every shot of the match."}
      - {name: uncovered_team_id, data_type: varchar,
         description: "A team to which covers_shots does not apply, because the data has only its own shots."}
      - {name: covers_own_goals, data_type: boolean,
         description: "True if input_own_goals has every own goal of the match. Null means true."}
      - {name: covers_keeper_events, data_type: boolean,
         description: "Required. True if the data records how keepers handled shots and balls into the box, and their
         errors. If covers_passes is also true, the provider must fill input_deliveries."}
      - {name: covers_cards, data_type: boolean,
         description: "False if the data has keepers' other actions but not their cards. Null means true."}
      - {name: covers_errors, data_type: boolean,
         description: "False if the data has keepers' other actions but not their errors. Null means true."}
      - {name: covers_passes, data_type: boolean,
         description: "Required. True if the data has every pass. The provider must then fill input_keeper_passes and
         input_keeper_actions."}

  - name: input_players
    description: One row for each player of each provider. Full names come from the events.
    constraints:
      - {type: primary_key, columns: [provider, player_id]}
    columns:
      - *provider
      - {name: player_id, data_type: varchar, description: "Required. The provider's id of the player."}
      - {name: nickname, data_type: varchar, description: "The name that the player is known by."}
      - {name: nationality, data_type: varchar, description: "The player's country."}
      - {name: birth_date, data_type: date, description: "The player's date of birth."}
      - {name: age, data_type: bigint, description: "The player's age in whole years on age_date."}
      - {name: age_date, data_type: date, description: "The latest date for which the provider states an age."}
      - {name: market_value, data_type: double, description: "The latest market value that the provider states."}

  - name: input_shots
    description: >-
      One row for each shot, including shoot-out kicks and excluding own goals, before corrections and tracking are
      applied. Positions are in metres from the centre of the attacked goal: depth_m out from the goal line, and
      shooter_right_m to the shooter's right.
    constraints:
      - {type: primary_key, columns: [provider, match_id, shot_id]}
    columns:
      - *provider
      - *match_id
      - {name: shot_id, data_type: varchar, description: "Required. The provider's id of the shot."}
      - &event_order {name: event_order, data_type: bigint,
         description: "Required. Sorts the events of a match, consistently across all input models."}
      - &period {name: period, data_type: bigint,
         description: "1 and 2 are the halves, 3 and 4 extra time, and 5 the shoot-out."}
      - &period_seconds {name: period_seconds, data_type: double, description: "Seconds since the start of the period."}
      - {name: team_id, data_type: varchar, description: "Required. The provider's id of the shooter's team."}
      - {name: shooter_id, data_type: varchar, description: "The provider's id of the shooter."}
      - {name: shooter_name, data_type: varchar, description: "The shooter's name."}
      - {name: named_goalkeeper_id, data_type: varchar,
         description: "The keeper that the provider names on this shot. It takes precedence over the presence events."}
      - {name: outcome, data_type: varchar,
         description: "Required. One of goal, saved, saved_to_post, saved_off_target, post, blocked and off_target."}
      - {name: save_handling, data_type: varchar, description: "One of held, parried_safe and parried_into_danger."}
      - {name: play_type, data_type: varchar,
         description: "One of open_play, through_ball, cross, corner, free_kick (direct) and penalty."}
      - {name: phase, data_type: varchar,
         description: "How the attack began: open_play, counter_attack, corner or free_kick."}
      - {name: body_part, data_type: varchar, description: "One of left_foot, right_foot, head and other."}
      - {name: technique, data_type: varchar,
         description: "One of normal, volley, half_volley, lob, backheel, diving_header and overhead_kick."}
      - {name: assist_height, data_type: varchar,
         description: "The height of the assist: ground, low or high, or none for an unassisted shot."}
      - {name: is_first_time, data_type: boolean, description: "True if struck without a controlling touch."}
      - {name: is_deflected, data_type: boolean, description: "True if the ball came off another player."}
      - {name: is_one_on_one, data_type: boolean, description: "The provider's one-on-one tag."}
      - {name: start_depth_m, data_type: double, description: "The depth at which the ball was struck."}
      - {name: start_shooter_right_m, data_type: double, description: "The lateral position at which it was struck."}
      - {name: end_depth_m, data_type: double, description: "The depth at which the recorded path ends."}
      - {name: end_shooter_right_m, data_type: double, description: "The lateral position at which it ends."}
      - {name: end_height_m, data_type: double, description: "The height at which it ends."}
      - {name: goal_mouth_shooter_right_m, data_type: double,
         description: "Where the ball was heading across the goal line, if the provider records that. If null, the
         crossing point is projected from the start and end points."}
      - {name: recorded_goal_zone, data_type: varchar,
         description: "The ninth of the goal from the shooter's view, low_left to high_right. A provider that records
         only a zone sets this and leaves the end point null."}
      - {name: has_coarse_positions, data_type: boolean,
         description: "True if the match's positions are rounded to whole yards."}
      - {name: duration_s, data_type: double, description: "Seconds from the strike to the end point."}
      - {name: keeper_depth_m, data_type: double, description: "The keeper's depth at the strike."}
      - {name: keeper_shooter_right_m, data_type: double, description: "The keeper's lateral position at the strike."}
      - {name: defenders, data_type: "struct(depth_m double, shooter_right_m double)[]",
         description: "The positions of the outfield defenders in view at the strike."}
      - {name: attackers, data_type: "struct(depth_m double, shooter_right_m double)[]",
         description: "The positions of the shooter's team-mates in view."}
      - {name: provider_xg, data_type: double, description: "The provider's pre-shot xG."}
      - {name: provider_psxg, data_type: double, description: "The provider's post-shot xG."}
      - {name: may_use_provider_xg, data_type: boolean,
         description: "True if a fallback PSxG model may use provider_xg as a feature."}
      - {name: matchless_path, data_type: varchar,
         description: "The source file of a shot that belongs to no match, otherwise null. Its match_id is then a
         placeholder."}
      - {name: stated_lead, data_type: bigint,
         description: "The lead of the shooter's team as the source states it. Used if is_lead_uncountable is true."}
      - &is_lead_uncountable {name: is_lead_uncountable, data_type: boolean,
         description: "True if the source may omit goals, so the score before a shot cannot be counted from the
         events."}
      - &is_clock_rough {name: is_clock_rough, data_type: boolean,
         description: "True if period_seconds may be exact only to the minute. Such a shot is never linked to a
         rebound."}

  - name: input_own_goals
    description: One row for each own goal, before corrections are applied.
    constraints:
      - {type: primary_key, columns: [provider, match_id, own_goal_id]}
    columns:
      - *provider
      - *match_id
      - {name: own_goal_id, data_type: varchar, description: "Required. The provider's id of the event."}
      - *event_order
      - *period
      - *period_seconds
      - {name: team_id, data_type: varchar, description: "Required. The provider's id of the team that conceded it."}
      - {name: scorer_id, data_type: varchar, description: "The provider's id of the scorer."}
      - {name: scorer_name, data_type: varchar, description: "The scorer's name."}
      - {name: named_goalkeeper_id, data_type: varchar,
         description: "The keeper that the provider names on this own goal. It takes precedence over the presence
         events."}
      - *is_lead_uncountable
      - *is_clock_rough

  - name: input_goalkeeper_presence_events
    description: >-
      One row for each event that shows who is in goal. If a team has no start event, its keepers' minutes are null, and
      only shots with a named_goalkeeper_id are attributed to them.
    data_tests:
      - cleansheet.unique_key:
          name: input_goalkeeper_presence_events_key_is_unique
          arguments: {columns: [provider, match_id, team_id, event_order]}
          config: {severity: warn}
    columns:
      - *provider
      - *match_id
      - &own_team_id {name: team_id, data_type: varchar,
         description: "Required. The provider's id of the keeper's team."}
      - *event_order
      - *period
      - *period_seconds
      - {name: kind, data_type: varchar,
         description: "Required. One of start, substitution, action, departure (such as a red card) and unconfirmed. An
         unconfirmed event is used only if the goal is empty, or the next action is by the same player."}
      - &goalkeeper_id {name: goalkeeper_id, data_type: varchar,
         description: "Required. The provider's id of the keeper."}
      - {name: goalkeeper_name, data_type: varchar, description: "The keeper's full name."}

  - name: input_keeper_passes
    description: >-
      One row for each pass, throw or goal kick by a keeper. Positions are in metres from the centre of that keeper's
      goal, and right is the right of an opponent who faces it.
    data_tests:
      - cleansheet.unique_key:
          name: input_keeper_passes_key_is_unique
          arguments: {columns: [provider, match_id, pass_id]}
          config: {severity: warn}
    columns:
      - *provider
      - *match_id
      - {name: pass_id, data_type: varchar, description: "Required. The provider's id of the pass."}
      - *event_order
      - *period
      - *period_seconds
      - {name: possession, data_type: bigint, description: "The number of the possession within the match."}
      - *own_team_id
      - *goalkeeper_id
      - {name: pass_type, data_type: varchar,
         description: "Required. One of goal_kick, free_kick, throw, drop_kick and open_play. Null if the data
         cannot tell the last two apart."}
      - &height {name: height, data_type: varchar, description: "One of ground, low and high."}
      - {name: outcome, data_type: varchar,
         description: "Required. One of completed, lost, out, offside and not_contested."}
      - {name: is_under_pressure, data_type: boolean, description: "True if an opponent was pressing the keeper."}
      - &start_depth_m {name: start_depth_m, data_type: double,
         description: "Required. The depth at which the ball was played."}
      - &start_shooter_right_m {name: start_shooter_right_m, data_type: double,
         description: "Required. The lateral position at which it was played."}
      - &end_depth_m {name: end_depth_m, data_type: double, description: "Required. The depth at which it ended."}
      - &end_shooter_right_m {name: end_shooter_right_m, data_type: double,
         description: "Required. The lateral position at which it ended."}
      - {name: is_into_danger, data_type: boolean,
         description: "True if the receiver was pressed on receipt or in the next action. Null unless completed."}
      - {name: does_possession_end_well, data_type: boolean,
         description: "True if the possession leads to a shot, a corner or a free kick in the opponent's half."}

  - name: input_deliveries
    description: >-
      One row for each pass that may be a cross, corner, long ball or through ball, with the opposing keeper's response.
      int_deliveries selects the relevant ones. Positions are in metres from the centre of the attacked goal.
    data_tests:
      - cleansheet.unique_key:
          name: input_deliveries_key_is_unique
          arguments: {columns: [provider, match_id, delivery_id]}
          config: {severity: warn}
    columns:
      - *provider
      - *match_id
      - {name: delivery_id, data_type: varchar, description: "Required. The provider's id of the pass."}
      - *event_order
      - *period
      - *period_seconds
      - {name: team_id, data_type: varchar, description: "Required. The provider's id of the passer's team."}
      - {name: passer_name, data_type: varchar, description: "The passer's name."}
      - {name: delivery_type, data_type: varchar, description: "Required. One of cross, corner, through_ball and pass."}
      - *height
      - {name: swing, data_type: varchar, description: "One of inswinging, outswinging and straight, if tagged."}
      - *start_depth_m
      - *start_shooter_right_m
      - *end_depth_m
      - *end_shooter_right_m
      - {name: keeper_response, data_type: varchar,
         description: "Required. One of claimed, punched, missed and left (no attempt)."}

  - name: input_keeper_actions
    description: >-
      One row for each defensive action, error, foul or card of a keeper. Positions are in metres from the centre of
      that keeper's goal.
    data_tests:
      - cleansheet.unique_key:
          name: input_keeper_actions_key_is_unique
          arguments: {columns: [provider, match_id, action_id]}
          config: {severity: warn}
    columns:
      - *provider
      - *match_id
      - {name: action_id, data_type: varchar,
         description: "Required. The id of the action. An event with two actions, such as a foul and its card, needs two
         ids."}
      - *event_order
      - {name: period, data_type: bigint,
         description: "Required. 1 and 2 are the halves, 3 and 4 extra time, and 5 the shoot-out."}
      - {name: period_seconds, data_type: double, description: "Required. Seconds since the start of the period."}
      - *own_team_id
      - *goalkeeper_id
      - {name: action, data_type: varchar,
         description: "Required. One of claim, punch, sweep, smother, recovery, clearance, interception, tackle, block,
         error, foul, yellow_card and red_card."}
      - {name: depth_m, data_type: double, description: "The distance from the goal line."}
      - {name: shooter_right_m, data_type: double,
         description: "The lateral position, to the right of an opponent who faces the goal."}

  - name: input_rejections
    description: >-
      One row for each file that parsed but that staging found unusable, such as a line-up with no event file.
    constraints:
      - {type: primary_key, columns: [path, reason]}
    columns:
      - {name: path, data_type: varchar, description: "Required. The file, relative to the input directory."}
      - {name: reason, data_type: varchar, description: "Required. Why the file is not used."}
