version: 2

models:
  - name: fct_penalties
    description: >-
      One row for each penalty, in play or in a shoot-out, from event data and manual tables. A kick that several
      sources hold is here once.
    constraints:
      - {type: primary_key, columns: [penalty_key]}
      - {type: check, expression: "side_keeper_view in ('left', 'centre', 'right')"}
      - {type: check, expression: "(side_keeper_view = 'left') = (side_shooter_view = 'right')"}
    columns:
      - {name: penalty_key, data_type: varchar, description: "Identifies the kick."}
      - {name: provider, data_type: varchar,
         description: "The provider of the preferred record of the kick. Manual tables are penalty_table."}
      - {name: is_simulated, data_type: boolean,
         description: "True if the row comes from the simulated league."}
      - {name: source, data_type: varchar, description: "That provider, or the manual table's path."}
      - {name: sources, data_type: varchar, description: "Every source that holds the kick."}
      - {name: shot_key, data_type: varchar,
         description: "Joins to fct_shots. Null for a kick that is only in a manual table."}
      - {name: match_key, data_type: varchar,
         description: "Joins to dim_matches. Null for a kick that is only in a manual table."}
      - {name: match_id, data_type: varchar, description: "The source's id of the match."}
      - {name: match_date, data_type: date, description: "The date of the match."}
      - {name: earliest_day, data_type: date, description: "That date, or else the first day of its season."}
      - {name: latest_day, data_type: date, description: "That date, or else the last day of its season."}
      - {name: time_order, data_type: integer,
         description: "The kick's position by earliest_day, from 1. Kicks with no date or season come first. Kicks that
         lack a date are in their source's order, which says nothing of time."}
      - {name: competition_name, data_type: varchar, description: "The competition."}
      - {name: season_name, data_type: varchar, description: "The season."}
      - {name: team_key, data_type: varchar,
         description: "Identifies the taker's team, whichever sources hold its kicks. Teams that only share a name
         have different keys."}
      - {name: gender, data_type: varchar, description: "That team's gender, male or female, where a source gives it."}
      - {name: age_group, data_type: varchar, description: "Its age group, such as U18, where a source gives one."}
      - {name: opponent_key, data_type: varchar, description: "The team_key of the keeper's team."}
      - {name: team_name, data_type: varchar, description: "The taker's team."}
      - {name: opponent_name, data_type: varchar, description: "The keeper's team."}
      - {name: taker_key, data_type: varchar,
         description: "Joins to fct_penalty_takers. One person has one key, whichever sources hold the kicks."}
      - {name: taker_name, data_type: varchar,
         description: "The taker's full name. Null if the source names no one."}
      - {name: taker_known_as, data_type: varchar,
         description: "The taker's nickname, or else the full name."}
      - {name: foot, data_type: varchar, description: "The foot that struck this kick: left or right."}
      - {name: taker_usual_foot, data_type: varchar, description: "The foot of most of this taker's kicks."}
      - {name: goalkeeper_key, data_type: varchar,
         description: "Joins to fct_penalty_keepers, and for a keeper in event data to dim_goalkeepers."}
      - {name: goalkeeper_name, data_type: varchar, description: "The keeper's full name."}
      - {name: goalkeeper_known_as, data_type: varchar,
         description: "The keeper's nickname, or else the full name."}
      - {name: is_shootout, data_type: boolean,
         description: "True in a shoot-out. Null if a manual table does not say."}
      - {name: kick_number, data_type: integer,
         description: "Its position among both teams' kicks in a shoot-out, from 1."}
      - {name: match_minute, data_type: integer, description: "The minute of a kick in play, from 1."}
      - {name: taker_lead, data_type: integer, description: "The taker's team's lead in goals before a kick in play."}
      - {name: side_keeper_view, data_type: varchar,
         description: "The third of the goal as the keeper sees it: left, centre or right. A miss has the nearest."}
      - {name: side_shooter_view, data_type: varchar, description: "The same third as the taker sees it."}
      - {name: is_side_disputed, data_type: boolean,
         description: "True if another source has this kick on the opposite side."}
      - {name: height, data_type: varchar, description: "The third of the goal's height: low, middle or high."}
      - {name: keeper_right_m, data_type: double,
         description: "Where it was heading across the goal line, to the keeper's right of centre."}
      - {name: height_m, data_type: double, description: "How high it was."}
      - {name: dive_keeper_view, data_type: varchar,
         description: "Where the keeper went, as the keeper sees it. Only manual tables record it."}
      - {name: dive_shooter_view, data_type: varchar, description: "The same dive as the taker sees it."}
      - {name: outcome, data_type: varchar,
         description: "As in fct_shots, or not_scored where a table does not distinguish a save from a miss."}
      - {name: is_goal, data_type: boolean, description: "True if it went in."}
      - {name: is_save, data_type: boolean, description: "True if the keeper saved it. Null for not_scored."}
      - {name: tells_saves_from_misses, data_type: boolean,
         description: "False if over a tenth of its table's failures are not_scored. Save rates leave such kicks out."}
      - {name: psxg, data_type: double, description: "As in fct_shots."}
