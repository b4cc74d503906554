version: 2

# Python renders these macros with plain Jinja too, so they must not use dbt's context (ref, var, adapter).
# An argument of type `column` is any SQL expression.
macros:
  - name: get_period_start_minute
    description: >-
      Return the minute at which a period starts: 0, 45, 90, 105 or 120.
    arguments:
      - &period {name: period, type: column,
         description: "The period: 1 and 2 are the halves, 3 and 4 extra time, and 5 the shoot-out."}
  - name: compute_nominal_minute
    description: Return the match minute without added time, so that a complete match lasts 90 or 120.
    arguments:
      - *period
      - &period_seconds {name: period_seconds, type: column, description: "Seconds since the start of the period."}
  - name: format_match_clock
    description: >-
      Format the clock as a broadcast shows it, MM:SS. In a spreadsheet, a youth match's second half can start before
      45:00, at negative period_seconds.
    arguments:
      - *period
      - *period_seconds
  - name: compute_end_minute
    description: Return 90 or 120 for a finished match, and the minute of the last event otherwise.
    arguments:
      - {name: is_finished, type: column, description: "False if the events stop early. Null counts as finished."}
      - {name: last_period, type: column, description: "The last period before any shoot-out."}
      - {name: last_minute, type: column, description: "The nominal minute of the last event."}
  - name: select_period_minutes
    description: >-
      Aggregate a match's events into half_minutes and extra_half_minutes. They are 45 and 15, unless both halves end
      early, as in a youth match. The first half's length is then rounded down to a multiple of 5 minutes.
    arguments:
      - {name: is_period_end, type: column, description: "True for the events that can mark the end of a period."}
  - name: compute_played_minute
    description: Convert a nominal minute to the minutes played until then, which are fewer if the halves are short.
    arguments:
      - {name: nominal_minute, type: column, description: "A minute of a match with halves of 45 and 15 minutes."}
      - {name: matches, type: string, description: "The alias of a relation with half_minutes and extra_half_minutes."}
  - name: parse_season_start
    description: >-
      Return the first day of a season named like 2018 or 22/23, or null for any other name. A season that spans two
      years starts on 1 July.
    arguments:
      - {name: name, type: column, description: "The season's name."}
  - name: convert_yards_to_m
    description: Convert yards to metres.
    arguments:
      - {name: yards, type: column, description: "A length in yards."}
  - name: half_goal_width_m
    description: The distance from the centre of the goal to a post (4 yards), in metres.
  - name: goal_height_m
    description: The height of the goal (8 feet), in metres.
  - name: pitch_length_m
    description: The length of the standard pitch (120 yards), in metres.
  - name: pitch_width_m
    description: The width of the standard pitch (80 yards), in metres.
  - name: clamp
    description: Limit a value to a range. Null stays null.
    arguments:
      - {name: value, type: column, description: "The value."}
      - {name: low, type: column, description: "The lower limit."}
      - {name: high, type: column, description: "The upper limit."}
  - name: compute_hypot
    description: Return the length of a two-dimensional vector.
    arguments:
      - {name: a, type: column, description: "The first component."}
      - {name: b, type: column, description: "The second component."}
  - name: compute_goal_distance_m
    description: Return the distance to the centre of the goal, in metres.
    arguments:
      - &depth {name: depth, type: column, description: "The shooter's distance from the goal line, in metres."}
      - &right {name: right, type: column,
         description: "The shooter's offset to the right of the goal's centre, in metres."}
  - name: compute_goal_angle_rad
    description: Return the angle between the posts as the shooter sees them, from 0 to pi radians.
    arguments:
      - *depth
      - *right
  - name: compute_bisector_rad
    description: >-
      Return the direction from the shooter that halves the angle between the posts. 0 is perpendicular to the goal
      line, and positive is to the shooter's right.
    arguments:
      - *depth
      - *right
  - name: project_along_line_m
    description: Return a point's distance along the line that leaves the shooter in a direction.
    arguments:
      - *depth
      - *right
      - &direction {name: direction, type: column,
         description: "The direction of the line in radians, as from compute_bisector_rad."}
      - &point_depth {name: point_depth, type: column, description: "The point's depth, in metres."}
      - &point_right {name: point_right, type: column, description: "The point's offset to the right, in metres."}
  - name: project_right_of_line_m
    description: Return a point's signed distance to the right of the line that leaves the shooter in a direction.
    arguments:
      - *depth
      - *right
      - *direction
      - *point_depth
      - *point_right
  - name: compute_goal_line_scale
    description: >-
      Return the factor that extends the ball's recorded path to the goal line, or 1 if the ball got no more than 0.1
      yards nearer to it.
    arguments:
      - *depth
      - &end_depth {name: end_depth, type: column, description: "The depth of the last recorded point, in metres."}
  - name: compute_goal_line_crossing_m
    description: >-
      Return the offset to the right at which the line from the shot through its last recorded point crosses the goal
      line.
    arguments:
      - *depth
      - *right
      - *end_depth
      - {name: end_right, type: column, description: "That point's offset to the right, in metres."}
  - name: is_in_penalty_area
    description: Return whether a position is in the penalty area, including its lines.
    arguments:
      - {name: depth, type: column, description: "The distance from the goal line, in metres."}
      - &offset {name: right, type: column,
         description: "The offset to the shooter's right of the goal's centre, in metres."}
  - name: classify_goal_zone
    description: Return the ninth of the goal from the shooter's view, from low_left to high_right.
    arguments:
      - *offset
      - {name: height, type: column, description: "The height, in metres."}
      - &centre_m {name: centre_m, type: "optional[float]",
         description: "The half-width of the centre zone. The default gives equal thirds."}
      - {name: high_m, type: "optional[float]",
         description: "The height at which the high zone starts. The default gives equal thirds."}
  - name: classify_goal_side
    description: Return left, centre or right, from the shooter's view.
    arguments:
      - *offset
      - *centre_m
  - name: mirror_side
    description: Convert a side between the shooter's view and the keeper's view.
    arguments:
      - {name: side, type: column, description: "One of left, centre and right."}
  - name: serialize_positions
    description: Convert player positions to JSON text, because most BI tools cannot read a list.
    arguments:
      - {name: players, type: column, description: "A list of structs with depth_m and shooter_right_m."}
  - name: parse_positions
    description: Parse the output of serialize_positions.
    arguments:
      - {name: text, type: column, description: "A JSON list of [depth_m, shooter_right_m] pairs."}
  - name: select_goalkeeper_rates
    description: Return the select list of all goalkeeper rates, computed from the columns of fct_goalkeeper_stats.
    arguments:
      - {name: divide, type: any,
         description: "The macro divide_or_null for a single match, or divide_sums for an aggregate."}
  - name: select_goalkeeper_totals
    description: >-
      Return a query that aggregates per-match rows. It builds the season and career marts, and the CLI and the app run
      it on filtered matches. A sum ignores the matches that do not cover its column.
    arguments:
      - {name: matches, type: relation, description: "Rows with the columns of fct_goalkeeper_stats."}
      - {name: keys, type: "list[string]", description: "The columns to group by."}
      - {name: reported_totals, type: "optional[relation]", description: "Rows of int_reported_totals to include."}
  - name: make_key
    description: >-
      Join a prefix and any number of further arguments (ids) with colons, escaping `:` and `%` in the ids. The result
      is null if any part is null.
    arguments:
      - {name: prefix, type: column,
         description: "The provider or another key, because different providers' ids can collide."}
  - name: assign_match_fold
    description: >-
      Return a match's cross-validation fold, 0 to 4. It depends only on the id, so adding matches reassigns none.
    arguments:
      - {name: match_id, type: column, description: "The provider's id of the match."}
  - name: classify_shots
    description: >-
      Return a query that adds is_goal, is_save, is_on_target, is_shootout, is_penalty and match_minute. Both the build
      and `cleansheet score` run it.
    arguments:
      - {name: shots, type: relation, description: "Rows with the columns of input_shots."}
  - name: select_shooter_leads
    description: >-
      Return a query of match_key, shot_id and shooter_lead: the lead of the shooter's team before each shot.
    arguments:
      - {name: shots, type: relation, description: "The output of classify_shots, with match_key."}
      - {name: own_goals, type: relation,
         description: "Rows with match_key, event_order and team_id, the team that conceded."}
  - name: select_empty_shots
    description: >-
      Return an empty query with the optional shot columns that the features read. `cleansheet score` unions it with a
      table to add the missing columns.
  - name: select_shot_features
    description: >-
      Return a query that adds the features of every shot model to each shot. Both the build and `cleansheet score` run
      it.
    arguments:
      - {name: shots, type: relation, description: "The output of classify_shots, with shooter_lead."}
  - name: select_population_flags
    description: Return the flags that select the shots that each model applies to. Part of select_shot_features.
  - name: select_base_features
    description: >-
      Return the features of `psxg`, none of which depends on the keeper's position. Part of select_shot_features.
  - name: select_zone_features
    description: Return the features for shots whose placement is known only as a zone. Part of select_shot_features.
  - name: select_keeper_features
    description: Return the features that depend on the keeper's position. Part of select_shot_features.
  - name: select_reference_features
    description: >-
      Return the published reference model's features, including their flaws, for comparison. Goal-mouth lengths are in
      goal widths. Part of select_shot_features.
  - name: select_soccermetrics_features
    description: >-
      Return the features of the expected saves model. Distance is relative to that of a far corner of the pitch, angles
      are relative to a right angle, and a header starts at a height of 1.8 m. Part of select_shot_features.
  - name: select_shot_splits
    description: >-
      Return a query of goals prevented by situation and by goal zone. The rows of each split_type sum to the total.
    arguments:
      - {name: shots, type: relation, description: "Rows of select_counted_shots."}
      - {name: key, type: string, description: "The column to group by."}
  - name: select_counted_shots
    description: >-
      Return a query of the shots that count in keepers' totals. It adds league_psxg, which is psxg at the level of the
      league's average keeper, and is null unless the season is a fair sample.
    arguments:
      - {name: shots, type: relation, description: "Rows of fct_shots."}
      - {name: matches, type: relation, description: "Rows of fct_goalkeeper_stats."}
  - name: make_baseline_key
    description: >-
      A key of what skill is measured against, from the column season_key: a competition's average keeper, or the model.
      Only keepers with the same key may be ranked together.
    arguments:
      - {name: is_fair_sample, type: column, description: "Whether the row comes from a fair sample of its league."}
  - name: select_skill_samples
    description: Return a query with the input of the skill estimate, one row for each sample_key that has shots.
    arguments:
      - {name: matches, type: relation, description: "Rows with the keys and shot totals of fct_goalkeeper_stats."}
      - {name: shots, type: relation, description: "Rows of select_counted_shots."}
      - {name: sample_key, type: column, description: "The expression to group by."}
      - {name: peer_group, type: column, description: "Samples are ranked within it and gender, unless it is null."}
      - {name: is_full_season, type: bool, description: "Whether each sample is a row of fct_goalkeeper_seasons."}
  - name: select_team_totals
    description: Return a query of the shots against each team in each season, whoever was in goal.
    arguments:
      - {name: sides, type: relation, description: "One row for each team in each match, with covers_shots."}
      - {name: shots, type: relation, description: "Rows of fct_shots."}
  - name: z_95
    description: The standard normal quantile for a two-sided 95% interval.
  - name: divide_or_null
    description: Divide, returning null if the denominator is zero.
    arguments:
      - &numerator {name: numerator, type: column, description: "The numerator."}
      - &denominator {name: denominator, type: column, description: "The denominator."}
  - name: count_where
    description: Count the rows that meet a condition.
    arguments:
      - {name: condition, type: column, description: "A boolean expression."}
  - name: sum_or_zero
    description: Sum a value, returning 0 for no rows. The caller must first exclude what the data does not cover.
    arguments:
      - &value {name: value, type: column, description: "The value to sum."}
      - {name: condition, type: column, description: "A filter on the rows. The default is true."}
  - name: divide_sums
    description: Divide two sums, both over the rows where neither value is null.
    arguments:
      - *numerator
      - *denominator
  - name: compute_percentage
    description: Return 100 times divide_sums.
    arguments:
      - *numerator
      - *denominator
  - name: compute_per_90
    description: Return a sum per 90 of minutes_played, over the rows where both are known.
    arguments:
      - *value
  - name: compute_normal_bound
    description: Return a bound of the 95% normal interval of a sum over independent shots.
    arguments:
      - {name: estimate, type: column, description: "The sum."}
      - {name: variance, type: column, description: "Its variance."}
      - &side {name: side, type: integer, description: "-1 for the lower bound, 1 for the upper."}
  - name: compute_wilson_bound
    description: Return a bound of the 95% Wilson interval of a proportion.
    arguments:
      - {name: successes, type: column, description: "The number of successes."}
      - {name: trials, type: column, description: "The number of trials."}
      - *side
  - name: compute_correlation_bound
    description: Return a bound of the 95% Fisher interval of a correlation.
    arguments:
      - {name: correlation, type: column, description: "The correlation."}
      - {name: pair_count, type: column, description: "The sample size."}
      - *side
  - name: select_split_half_columns
    description: >-
      Return aggregates over the columns odd_half and even_half: their correlation, its interval, and the Spearman-Brown
      reliability of the full sample.
  - name: has_enough_split_halves
    description: >-
      Return a HAVING condition: at least 8 keepers, and a finite correlation between odd_half and even_half.
  - name: count_if_recorded
    description: >-
      Count a flag that some providers never record. The count is null if there are cases and the flag is null for all
      rows.
    arguments:
      - {name: flag, type: column, description: "A nullable boolean."}
      - {name: cases, type: column, description: "An expression that is not null on the rows that the flag applies to."}
