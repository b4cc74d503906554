version: 2

models:
  - name: fct_penalty_takers
    description: >-
      One row for each taker, for each team's unnamed takers of a foot, and for any other taker of each foot.
      Probabilities are for the next kick, shrunk toward takers of the same foot.
    constraints:
      - {type: primary_key, columns: [taker_key]}
      - {type: check, expression: "abs(p_keeper_left + p_centre + p_keeper_right - 1) < 1e-6"}
    columns:
      - &taker_key {name: taker_key, data_type: varchar,
         description: "Joins to fct_penalty_takers. One person has one key, whichever sources hold the kicks."}
      - {name: kind, data_type: varchar,
         description: "One of named, unnamed and any. The last two use only the probabilities for their foot."}
      - {name: taker_name, data_type: varchar,
         description: "The taker's full name. Null if the source names no one."}
      - {name: taker_known_as, data_type: varchar,
         description: "The taker's nickname, or else the full name."}
      - &providers {name: providers, data_type: varchar, description: "The providers of the kicks."}
      - &is_simulated {name: is_simulated, data_type: boolean,
         description: "True if the row comes from the simulated league."}
      - &latest_team_name {name: latest_team_name, data_type: varchar,
         description: "The team of the latest kick that names one. Null if the dates do not tell which that is."}
      - {name: foot, data_type: varchar, description: "The usual foot."}
      - {name: last_kick_date, data_type: date, description: "The date of the latest dated kick."}
      - {name: kicks, data_type: integer, description: "Kicks in fct_penalties."}
      - &kicks_with_outcome {name: kicks_with_outcome, data_type: integer, description: "Kicks whose outcome is known."}
      - {name: goals, data_type: integer, description: "Those that went in."}
      - {name: kicks_with_side, data_type: integer, description: "Kicks whose side is known."}
      - {name: kicks_with_height, data_type: integer, description: "Kicks whose height is known."}
      - {name: kicks_keeper_left, data_type: integer, description: "Kicks to the keeper's left."}
      - {name: kicks_centre, data_type: integer, description: "Kicks down the middle."}
      - {name: kicks_keeper_right, data_type: integer, description: "Kicks to the keeper's right."}
      - {name: p_keeper_left, data_type: double, description: "The probability of a kick to the keeper's left."}
      - {name: p_keeper_left_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: p_keeper_left_high, data_type: double, description: "The upper bound of its 95% interval."}
      - {name: p_centre, data_type: double, description: "The probability of a kick down the middle."}
      - {name: p_centre_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: p_centre_high, data_type: double, description: "The upper bound of its 95% interval."}
      - {name: p_keeper_right, data_type: double, description: "The probability of a kick to the keeper's right."}
      - {name: p_keeper_right_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: p_keeper_right_high, data_type: double, description: "The upper bound of its 95% interval."}
      - {name: p_height_low, data_type: double,
         description: "The probability of a kick in the low third. Null if no kick in the lake has a height."}
      - {name: p_height_low_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: p_height_low_high, data_type: double, description: "The upper bound of its 95% interval."}
      - {name: p_height_middle, data_type: double,
         description: "The probability of a kick in the middle third. Null if no kick in the lake has a height."}
      - {name: p_height_middle_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: p_height_middle_high, data_type: double, description: "The upper bound of its 95% interval."}
      - {name: p_height_high, data_type: double,
         description: "The probability of a kick in the high third. Null if no kick in the lake has a height."}
      - {name: p_height_high_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: p_height_high_high, data_type: double, description: "The upper bound of its 95% interval."}
      - {name: save_chance_keeper_left, data_type: double,
         description: "Expected saves a kick for an average keeper who dives to the keeper's left."}
      - {name: save_chance_centre, data_type: double,
         description: "Expected saves a kick for an average keeper who stays."}
      - {name: save_chance_keeper_right, data_type: double,
         description: "Expected saves a kick for an average keeper who dives to the keeper's right."}
      - {name: recommended_dive_keeper_view, data_type: varchar,
         description: "The one with most expected saves: left, centre or right, as the keeper sees it."}
      - {name: chance_dive_is_best, data_type: double,
         description: "The probability that it truly is the best, given how little is known of this taker's aim."}
      - {name: prior_strength_kicks, data_type: double,
         description: "How many of a taker's own kicks the rates of the foot count as."}
      - {name: dives_learnt_from, data_type: integer,
         description: "Recorded dives behind the save probabilities. With none, they are the starting values."}

  - name: fct_penalty_zones
    description: >-
      One row for each taker and ninth of the goal, where the lake has any heights.
    constraints:
      - {type: primary_key, columns: [taker_key, side_keeper_view, height]}
    columns:
      - *taker_key
      - *is_simulated
      - {name: side_keeper_view, data_type: varchar,
         description: "The third of the goal as the keeper sees it: left, centre or right. A miss has the nearest."}
      - {name: height, data_type: varchar, description: "The third of the goal's height: low, middle or high."}
      - {name: probability, data_type: double, description: "The probability that the next kick goes there."}
      - {name: probability_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: probability_high, data_type: double, description: "The upper bound of its 95% interval."}

  - name: fct_penalty_keepers
    description: >-
      One row for each keeper who faced a penalty, in play or in a shoot-out. Expected figures are what other
      keepers managed in the same source and kind of kick.
    constraints:
      - {type: primary_key, columns: [goalkeeper_key]}
    columns:
      - {name: goalkeeper_key, data_type: varchar,
         description: "Joins to fct_penalty_keepers, and for a keeper in event data to dim_goalkeepers."}
      - {name: goalkeeper_name, data_type: varchar, description: "The keeper's full name."}
      - {name: goalkeeper_known_as, data_type: varchar,
         description: "The keeper's nickname, or else the full name."}
      - *providers
      - *is_simulated
      - *latest_team_name
      - {name: kicks_faced, data_type: integer, description: "Kicks in fct_penalties."}
      - {name: shootout_kicks_faced, data_type: integer,
         description: "Those in shoot-outs. Null unless every kick's source says."}
      - *kicks_with_outcome
      - {name: goals_conceded, data_type: integer, description: "Those that went in."}
      - {name: expected_goals, data_type: double, description: "Goals expected from them."}
      - {name: goals_below_expected, data_type: double,
         description: "Expected goals minus goals conceded. Takers' misses count for the keeper."}
      - {name: goals_below_expected_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: goals_below_expected_high, data_type: double, description: "The upper bound of its 95% interval."}
      - {name: kicks_on_target, data_type: integer,
         description: "Goals and saves, from sources that distinguish a save from a miss."}
      - {name: saves, data_type: integer, description: "Those saved."}
      - {name: expected_saves, data_type: double, description: "Saves expected from them."}
      - {name: saves_above_expected, data_type: double, description: "Saves minus expected saves."}
      - {name: saves_above_expected_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: saves_above_expected_high, data_type: double, description: "The upper bound of its 95% interval."}
      - {name: kicks_with_psxg, data_type: integer, description: "Kicks on target in event data."}
      - {name: goals_prevented, data_type: double,
         description: "Their PSxG minus their goals, which allows for placement. Shoot-outs count here."}
      - {name: dives, data_type: integer, description: "Kicks on which the dive is recorded."}
      - {name: dives_keeper_left, data_type: integer, description: "Dives to the keeper's left."}
      - {name: dives_centre, data_type: integer, description: "Kicks on which the keeper stayed."}
      - {name: dives_keeper_right, data_type: integer, description: "Dives to the keeper's right."}
      - {name: share_dives_keeper_left, data_type: double, description: "The share of dives to the keeper's left."}
      - {name: share_dives_keeper_left_low, data_type: double, description: "The lower bound of its 95% interval."}
      - {name: share_dives_keeper_left_high, data_type: double, description: "The upper bound of its 95% interval."}
      - {name: dives_to_ball, data_type: integer, description: "Dives to the side that the ball went."}
      - {name: dives_to_natural_side, data_type: integer,
         description: "Dives to the taker's natural side, which for a right-footer is the keeper's right."}
