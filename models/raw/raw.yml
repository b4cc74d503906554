version: 2

sources:
  - name: cleansheet_raw
    description: >
      The parsed input files, in each provider's own terms. The model `raw_load` creates these tables. A provider's table
      is a view over Parquet that holds only the files in use, and also has `match_id` and the columns of `files`.
    loader: raw_load
    schema: &raw_schema "{{ target.schema }}_cleansheet_raw"
    tables:
      - name: files
        description: >
          One row for each input file in use. The source is stale when the newest file was modified over 14 days ago.
        config:
          loaded_at_field: modified_at
          freshness:
            warn_after: {count: 14, period: day}
        columns:
          - {name: file_id, description: The id that the file's rows carry.}
          - {name: provider, description: "The provider whose ids the file uses, or `simulated`."}
          - {name: path, description: The file's path within the data directory.}
          - {name: is_stale, description: Whether the current version was rejected and an earlier one is in use.}
          - {name: modified_at, description: "The modification time of the version in use, in UTC."}
      - name: rejections
        description: One row for each input file, or row of a file, that was rejected, with the reason.
      - name: score_weights
        description: One row for each pillar in the user's file of weights. Empty if no file is given.
      - name: statsbomb_events
        description: One row for each StatsBomb event that concerns a goalkeeper, with StatsBomb's nesting.
      - name: statsbomb_event_files
        description: One row for each match's event file, with counts over all of its events.
      - name: statsbomb_matches
        description: One row for each record of each match list.
      - name: statsbomb_players
        description: One row for each player of each line-up file.
      - name: opta_events
        description: One row for each event of an F24, MA3 or WhoScored file.
      - name: opta_expected_goals
        description: One row for each shot of an expected-goals feed, with the columns of opta_events.
      - name: opta_matches
        description: One row for each match that an F24, F7, MA1, MA3 or WhoScored file describes.
      - name: opta_players
        description: One row for each player that an Opta file names in a match.
      - name: wyscout_events
        description: One row for each Wyscout v2 or v3 event, in v3's terms.
      - name: wyscout_matches
        description: One row for each match record, with each team's score, line-up and substitutions.
      - name: wyscout_names
        description: One row for each player, team or competition that a Wyscout file names.
      - name: tracking_tracks
        description: One row for each tracking file, period and end of the pitch, in metres from that end's goal.
      - name: fotmob_shots
        description: One row for each shot or own goal of a FotMob shot map.
      - name: fotmob_goalkeepers
        description: One row for each starting keeper and each change of keeper in FotMob's match details.
      - name: percent_map_shots
        description: One row for each shot or own goal from Sofascore or Understat, in Opta's coordinates.
      - name: spreadsheet_shots
        description: One row for each shot or own goal of a plain table, with its lengths in metres.
      - name: corrections_shots
        description: One row for each correction to a shot.
      - name: goalkeepers_entries
        description: One row for each valid row of a goalkeepers table that names a keeper.
      - name: mapping_keepers
        description: One row for each valid row of a keeper mapping file.
      - name: penalty_table_kicks
        description: One row for each kick of each penalty table, in the template's columns.
      - name: fbref_keeper_seasons
        description: One row for each keeper, team and season of each FBref goalkeeping table.
      - name: gait_clips
        description: One row for each clip that `cleansheet gait extract` has processed.
      - name: gait_results
        description: One row for each method that `cleansheet gait train` or `benchmark` has evaluated.
      - name: gait_confusion
        description: One row for each evaluated method, true side and predicted side.
      - name: gait_predictions
        description: One row for each clip that `cleansheet gait predict` has scored.

models:
  - name: raw_load
    description: >
      Parses the new and changed input files, and creates the tables of the source `cleansheet_raw`. Its one row
      summarises the load.
    columns:
      - {name: summary, description: "The counts of matches and files, as text."}
      - {name: error, description: "Always null: the post-hook fails the model if it is set."}
    config:
      materialized: table
      schema: cleansheet_raw
      pre_hook: "{{ cleansheet.validate_model_source() }}"
      post_hook: "{{ cleansheet.report_load() }}"
      meta:
        # The fields of `LoadSettings` in python/cleansheet/ingest/dbt_loader.py. Where a variable is not set, the loader
        # reads the environment variable of the same name, so that addresses are not written to dbt's manifest.
        settings:
          database: "{{ target.database }}"
          schema: *raw_schema
          home: >-
            {{ var('cleansheet_home', '') or env_var('CLEANSHEET_HOME', '')
            or ('lake' if project_name == 'cleansheet' else 'target/cleansheet') }}
          data: "{{ var('cleansheet_data', '') }}"
          score_weights: "{{ var('cleansheet_score_weights', '') }}"
          allow_removals: "{{ var('cleansheet_allow_removals', '') }}"
          scheduler: "{{ var('cleansheet_scheduler', '') }}"
          landed: "{{ var('cleansheet_landed', '') }}"
          is_loaded: "{{ var('cleansheet_is_cli', false) | as_bool }}"
