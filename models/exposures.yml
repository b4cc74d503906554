version: 2

exposures:
  - name: command_line
    label: The command line
    type: application
    description: "`cleansheet keepers`, `cleansheet accuracy` and the summary of a build."
    owner: &owner {name: cleansheet}
    config: &root_project_only {enabled: "{{ project_name == 'cleansheet' }}"}
    depends_on:
      - ref('dim_competitions')
      - ref('dim_matches')
      - ref('dim_models')
      - ref('dim_teams')
      - ref('fct_goalkeeper_seasons')
      - ref('fct_goalkeeper_stats')
      - ref('fct_model_metrics')
      - ref('fct_shots')
      - ref('fct_team_goalkeeping')
      - ref('rpt_checks')
      - ref('rpt_rejected_inputs')

  - name: reports
    label: Keeper and match reports
    type: analysis
    description: "`cleansheet report`, as PDF, PNG or HTML."
    owner: *owner
    config: *root_project_only
    depends_on:
      - ref('dim_competitions')
      - ref('dim_goalkeepers')
      - ref('dim_matches')
      - ref('dim_teams')
      - ref('fct_crosses')
      - ref('fct_goalkeeper_actions')
      - ref('fct_goalkeeper_form')
      - ref('fct_goalkeeper_passes')
      - ref('fct_goalkeeper_score_pillars')
      - ref('fct_goalkeeper_seasons')
      - ref('fct_goalkeeper_stats')
      - ref('fct_own_goals')
      - ref('fct_shots')
      - ref('fct_similar_goalkeepers')
      - ref('rpt_checks')

  - name: app
    label: The web app
    type: application
    description: "`cleansheet app`: the reports' sections, a league table, the models, and what was loaded."
    owner: *owner
    config: *root_project_only
    depends_on:
      - ref('dim_competitions')
      - ref('dim_goalkeepers')
      - ref('dim_matches')
      - ref('dim_models')
      - ref('dim_teams')
      - ref('fct_crosses')
      - ref('fct_goalkeeper_actions')
      - ref('fct_goalkeeper_form')
      - ref('fct_goalkeeper_passes')
      - ref('fct_goalkeeper_score_pillars')
      - ref('fct_goalkeeper_seasons')
      - ref('fct_goalkeeper_stats')
      - ref('fct_metric_reliability')
      - ref('fct_model_calibration')
      - ref('fct_model_metrics')
      - ref('fct_own_goals')
      - ref('fct_shot_reliability')
      - ref('fct_shots')
      - ref('fct_similar_goalkeepers')
      - ref('fct_study_learning_curves')
      - ref('fct_team_goalkeeping')
      - ref('rpt_checks')
      - ref('rpt_rejected_inputs')

  - name: penalty_sheets
    label: Penalty sheets
    type: analysis
    description: "`cleansheet penalties`, and the app's Penalties page."
    owner: *owner
    config: *root_project_only
    depends_on:
      - ref('fct_penalties')
      - ref('fct_penalty_forecast_metrics')
      - ref('fct_penalty_keepers')
      - ref('fct_penalty_takers')
      - ref('fct_penalty_zones')
      - ref('fct_shots')

  - name: superset
    label: The Superset dashboard
    type: dashboard
    description: "`cleansheet export superset`."
    owner: *owner
    config: *root_project_only
    depends_on:
      - ref('dim_competitions')
      - ref('fct_goalkeeper_seasons')
      - ref('fct_goalkeeper_stats')
      - ref('fct_shots')
