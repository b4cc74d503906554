version: 2

models:
  - name: fct_fbref_goalkeeping
    description: >-
      One row for each keeper, team and season: the columns of FBref's two goalkeeping tables, by FBref's names and
      definitions, from this lake's data. A name that FBref uses twice has its group in front.
    constraints:
      - {type: primary_key, columns: [goalkeeper_season_key]}
    columns:
      - {name: goalkeeper_season_key, data_type: varchar, description: The primary key of fct_goalkeeper_seasons.}
      - {name: provider, data_type: varchar, description: "The data provider, or 'simulated'."}
      - {name: is_simulated, data_type: boolean, description: True if the row comes from the simulated league.}
      - {name: goalkeeper_id, data_type: varchar, description: "The provider's id of the keeper."}
      - {name: season_key, data_type: varchar, description: Joins to dim_competitions.}
      - {name: competition_id, data_type: varchar,
         description: "The provider's id of the competition. Null if no match record names it."}
      - {name: competition_name, data_type: varchar, description: The competition.}
      - {name: season_id, data_type: varchar, description: "The provider's id of the season."}
      - {name: season_name, data_type: varchar, description: The season.}
      - {name: matches_with_shots, data_type: integer,
         description: "How many of MP the shot and goal columns are over. Fewer where the data lacks a match's shots."}
      - {name: matches_with_passes, data_type: integer, description: How many of MP the passing columns are over.}
      - {name: "Rk", quote: true, data_type: integer, description: "The row's position in the season's list, by name."}
      - {name: "Player", quote: true, data_type: varchar, description: The keeper.}
      - {name: "Nation", quote: true, data_type: varchar, description: "The keeper's country."}
      - {name: "Pos", quote: true, data_type: varchar, description: Always GK.}
      - {name: "Squad", quote: true, data_type: varchar, description: The team.}
      - {name: "Age", quote: true, data_type: integer,
         description: "Age at the season's first match, where the provider gives a birth date."}
      - {name: "Born", quote: true, data_type: integer, description: The year of birth.}
      - {name: "MP", quote: true, data_type: integer, description: Matches played.}
      - {name: "Starts", quote: true, data_type: integer, description: Matches started.}
      - {name: "Min", quote: true, data_type: integer, description: Minutes.}
      - {name: "90s", quote: true, data_type: double, description: Minutes over 90.}
      - {name: "GA", quote: true, data_type: integer, description: "Goals against, penalties and own goals included."}
      - {name: "GA90", quote: true, data_type: double, description: GA per 90 minutes.}
      - {name: "SoTA", quote: true, data_type: integer, description: "Shots on target against, penalties included."}
      - {name: "Saves", quote: true, data_type: integer, description: Saves.}
      - {name: "Save%", quote: true, data_type: double,
         description: "(SoTA - GA + PKA) / SoTA, as FBref computes it. Own goals count against the keeper."}
      - {name: "W", quote: true, data_type: integer, description: "Wins, in every match that the keeper played in."}
      - {name: "D", quote: true, data_type: integer, description: Draws.}
      - {name: "L", quote: true, data_type: integer, description: Losses.}
      - {name: "CS", quote: true, data_type: integer, description: Whole matches without conceding.}
      - {name: "CS%", quote: true, data_type: double, description: CS per 100 starts.}
      - {name: "PKatt", quote: true, data_type: integer, description: "Penalties faced, excluding shoot-outs."}
      - {name: "PKA", quote: true, data_type: integer, description: Penalties conceded.}
      - {name: "PKsv", quote: true, data_type: integer, description: Penalties saved.}
      - {name: "PKm", quote: true, data_type: integer, description: Penalties that missed the target.}
      - {name: "PK Save%", quote: true, data_type: double, description: PKsv / (PKA + PKsv).}
      - {name: "FK", quote: true, data_type: integer, description: Goals from direct free kicks.}
      - {name: "CK", quote: true, data_type: integer, description: Goals from corners.}
      - {name: "OG", quote: true, data_type: integer, description: Own goals.}
      - {name: "PSxG", quote: true, data_type: double, description: "Post-shot xG faced, by our model."}
      - {name: "PSxG/SoT", quote: true, data_type: double, description: "PSxG per shot on target, excluding penalties."}
      - {name: "PSxG+/-", quote: true, data_type: double, description: PSxG - (GA - OG).}
      - {name: "PSxG+/- /90", quote: true, data_type: double, description: That figure per 90 minutes.}
      - {name: "Launched Cmp", quote: true, data_type: integer,
         description: "Completed passes longer than 40 yards, goal kicks included."}
      - {name: "Launched Att", quote: true, data_type: integer, description: Attempted ones.}
      - {name: "Launched Cmp%", quote: true, data_type: double, description: The share completed.}
      - {name: "Passes Att (GK)", quote: true, data_type: integer, description: "Passes, excluding goal kicks."}
      - {name: "Passes Thr", quote: true, data_type: integer, description: Throws.}
      - {name: "Passes Launch%", quote: true, data_type: double, description: The share of passes longer than 40 yards.}
      - {name: "Passes AvgLen", quote: true, data_type: double, description: "The mean length of a pass, in yards."}
      - {name: "Goal Kicks Att", quote: true, data_type: integer, description: Goal kicks.}
      - {name: "Goal Kicks Launch%", quote: true, data_type: double,
         description: "The share of goal kicks longer than 40 yards."}
      - {name: "Goal Kicks AvgLen", quote: true, data_type: double,
         description: "The mean length of a goal kick, in yards."}
      - {name: "Crosses Opp", quote: true, data_type: integer,
         description: "Opposing crosses and corners into the penalty area."}
      - {name: "Crosses Stp", quote: true, data_type: integer, description: Those claimed or punched.}
      - {name: "Crosses Stp%", quote: true, data_type: double, description: The share stopped.}
      - {name: "#OPA", quote: true, data_type: integer, description: Defensive actions outside the penalty area.}
      - {name: "#OPA/90", quote: true, data_type: double, description: Those per 90 minutes.}
      - {name: "AvgDist", quote: true, data_type: double,
         description: "The mean distance from goal of all defensive actions, in yards."}
