version: 2

models:
  - name: dim_goalkeepers
    description: >-
      One row for each player who kept goal, for each provider.
    constraints:
      - {type: primary_key, columns: [goalkeeper_key]}
    columns:
      - {name: goalkeeper_key, data_type: varchar, description: Joins to dim_goalkeepers.}
      - {name: career_key, data_type: varchar,
         description: "Joins to goalkeeper_key in fct_goalkeeper_careers. A mapped keeper's rows all share one."}
      - {name: goalkeeper_id, data_type: varchar, description: "The provider's id of the keeper."}
      - {name: goalkeeper_name, data_type: varchar, description: "The keeper's full name."}
      - {name: goalkeeper_known_as, data_type: varchar, description: "The keeper's nickname, or else the full name."}
      - &provider {name: provider, data_type: varchar, description: "The data provider, or 'simulated'."}
      - &is_simulated {name: is_simulated, data_type: boolean,
         description: "True if the row comes from the simulated league."}
      - &gender {name: gender, data_type: varchar, description: "Male or female football, where the provider says."}
      - {name: nationality, data_type: varchar, description: "The keeper's country."}
      - {name: birth_date, data_type: date, description: "The keeper's date of birth, where the data gives it."}
      - {name: age, data_type: integer, description: "The keeper's age on age_date, where the provider gives ages."}
      - {name: age_date, data_type: date, description: "The date of the latest match that gives the keeper's age."}
      - {name: market_value, data_type: double,
         description: "The keeper's latest market value, where the data gives one. FotMob's is in euros."}
      - {name: contract_end, data_type: date, description: "The end of the contract, from a goalkeepers table."}
      - {name: latest_team_name, data_type: varchar, description: "The team of the keeper's latest match."}
      - &matches {name: matches, data_type: integer, description: Matches in the lake.}

  - name: dim_teams
    description: >-
      One row for each team, for each provider.
    constraints:
      - {type: primary_key, columns: [team_key]}
    columns:
      - {name: team_key, data_type: varchar, description: Joins to dim_teams.}
      - {name: team_id, data_type: varchar, description: "The provider's id of the team."}
      - {name: team_name, data_type: varchar, description: The team.}
      - *provider
      - *is_simulated
      - *gender
      - *matches

  - name: dim_competitions
    description: >-
      One row for each season of a competition.
    constraints:
      - {type: primary_key, columns: [season_key]}
    columns:
      - &season_key {name: season_key, data_type: varchar, description: Joins to dim_competitions.}
      - &competition_id {name: competition_id, data_type: varchar,
         description: "The provider's id of the competition. Null if no match record names it."}
      - &competition_name {name: competition_name, data_type: varchar, description: The competition.}
      - &season_id {name: season_id, data_type: varchar, description: "The provider's id of the season."}
      - &season_name {name: season_name, data_type: varchar, description: The season.}
      - *provider
      - *is_simulated
      - {name: competition_region, data_type: varchar, description: "The competition's country or region."}
      - *gender
      - *matches
      - {name: first_match_date, data_type: date, description: The date of the first match.}
      - {name: last_match_date, data_type: date, description: The date of the last match.}
      - {name: is_fair_sample, data_type: boolean,
         description: "True if the lake's matches are representative of the league, and not limited to one or two
         clubs."}
      - {name: prior_skill_spread, data_type: double,
         description: "The shipped prior's standard deviation of skill_per_shot, which is used for shrinkage."}

  - name: dim_matches
    description: >-
      One row for each match in the lake, with what its data covers.
    constraints:
      - {type: primary_key, columns: [match_key]}
    columns:
      - {name: match_key, data_type: varchar, description: Joins to dim_matches.}
      - {name: match_id, data_type: varchar, description: "The provider's id of the match."}
      - *provider
      - *is_simulated
      - {name: match_date, data_type: date, description: The date of the match.}
      - *season_key
      - *competition_id
      - *competition_name
      - *season_id
      - *season_name
      - {name: stage, data_type: varchar, description: The stage of the competition.}
      - {name: home_team_key, data_type: varchar, description: Joins to dim_teams.}
      - {name: home_team_name, data_type: varchar, description: The home team.}
      - {name: away_team_key, data_type: varchar, description: Joins to dim_teams.}
      - {name: away_team_name, data_type: varchar, description: The away team.}
      - {name: is_home_known, data_type: boolean,
         description: "False if the data does not say who was at home, and the teams' order means nothing."}
      - {name: home_score, data_type: integer,
         description: "The home team's goals: as listed, or else counted from the events."}
      - {name: away_score, data_type: integer, description: "The away team's goals."}
      - {name: end_minute, data_type: double,
         description: "90, 120 with extra time, less with short halves, or the minute at which the events stop. Null
         for a spreadsheet."}
      - {name: is_finished, data_type: boolean, description: False if the events stop before the final whistle.}
      - {name: is_reconciled, data_type: boolean,
         description: "True if goals from shots plus own goals equal the listed score. Null if there is none."}
      - {name: fixture_key, data_type: varchar,
         description: "The match_key of the most detailed copy of this match, which all providers' copies of it share."}
      - {name: is_repeat, data_type: boolean,
         description: "True if another provider holds this match in more detail. Leave these out to count it once."}
      - {name: covers_shots, data_type: boolean, description: "True if the data holds the match's shots."}
      - {name: uncovered_team_key, data_type: varchar,
         description: "A team to which covers_shots does not apply, because the data lacks the shots that it faced."}
      - {name: covers_keeper_events, data_type: boolean,
         description: "True if it holds how keepers handled shots and balls into the box, and their errors."}
      - {name: covers_passes, data_type: boolean, description: True if it holds every pass and defensive action.}
      - {name: source_path, data_type: varchar, description: "The match's file, relative to the input directory."}
      - {name: is_stale, data_type: boolean,
         description: "True if the file has since become unreadable, and this is its last good version."}

  - name: dim_models
    description: >-
      One row for each model: which coefficients this build uses, and why. Each provider has its own fit. Where several
      sets of coefficients score, model_hash, terms and training_rows describe the one that scores the most rows.
    constraints:
      - {type: primary_key, columns: [model]}
    columns:
      - {name: model, data_type: varchar, description: "The model's name."}
      - {name: question, data_type: varchar, description: The question that the model answers.}
      - {name: source, data_type: varchar,
         description: "Whether the coefficients are shipped or trained on this lake, or mixed if providers differ."}
      - {name: reason, data_type: varchar, description: Why that source was selected.}
      - {name: model_hash, data_type: varchar, description: "A hash of the coefficients, which scored rows also carry."}
      - {name: terms, data_type: integer, description: "How many terms it has, excluding the intercept."}
      - {name: training_rows, data_type: integer, description: How many rows it was fitted on.}
      - *is_simulated
