version: 2

models:
  - name: rpt_rejected_inputs
    description: >-
      One row for each input file, or row of one, that was rejected.
    constraints:
      - {type: primary_key, columns: [path, reason]}
    columns:
      - {name: path, data_type: varchar, description: "The file, relative to the input directory."}
      - {name: reason, data_type: varchar, description: "Why it, or a row of it, was rejected."}
      - {name: is_earlier_version_used, data_type: boolean,
         description: "True if the file replaced a good one, whose rows stay in the marts."}
      - &is_simulated {name: is_simulated, data_type: boolean,
         description: "True if the row comes from the simulated league."}

  - name: rpt_checks
    description: >-
      One row for each check that a match fails. The match stays in the marts.
    constraints:
      - {type: primary_key, columns: [check_name, match_key, detail]}
    columns:
      - {name: severity, data_type: varchar, description: A warning is published. An error stops the release.}
      - {name: check_name, data_type: varchar, description: The check that failed.}
      - {name: match_key, data_type: varchar, description: Joins to dim_matches.}
      - {name: match_id, data_type: varchar, description: "The provider's id of the match."}
      - {name: provider, data_type: varchar, description: "The data provider, or 'simulated'."}
      - *is_simulated
      - {name: source_path, data_type: varchar, description: "The match's file, relative to the input directory."}
      - {name: detail, data_type: varchar, description: A description of the failure.}
