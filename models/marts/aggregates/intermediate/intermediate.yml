version: 2

models:
  - name: int_keeper_shot_totals
    description: One row for each keeper in each match whose data covers every shot faced.
  - name: int_keeper_technique_totals
    description: One row for each keeper in each match that covers shots, with handling and positioning.
  - name: int_keeper_pass_totals
    description: One row for each keeper in each match that covers passes, with that keeper's passing totals.
  - name: int_keeper_cross_totals
    description: >-
      One row for each keeper in each match that covers passes, with the crosses and balls in behind that the keeper
      faced.
  - name: int_keeper_action_totals
    description: One row for each keeper in each match, with sweeping, errors and cards.
  - name: int_counted_shots
    description: One row for each shot that counts toward a keeper's goals prevented, with its league_psxg.
  - name: int_reported_totals
    description: >-
      One row for each reported keeper-season and `level`, with the totals that the roll-up takes. At the level career,
      totals that do not count in a career are null.
  - name: int_keeper_seasons
    description: One row for each keeper, team and season, aggregated by select_goalkeeper_totals.
  - name: int_keeper_careers
    description: One row for each keeper, aggregated by select_goalkeeper_totals.
  - name: int_skill_samples
    description: One row for each season, career and competition of a career, with the input of the skill estimate.
  - name: int_skill_estimates
    description: One row for each row of int_skill_samples, with skill, rank and their intervals.
  - name: int_score_peers
    description: >-
      One row for each keeper-season with enough minutes to be scored, in a season with at least five of them.
  - name: int_scores
    description: One row for each scored keeper-season, with how far its rank moves under other weights.

unit_tests:
  - name: goals_prevented_counts_only_shots_on_target_in_play
    description: >
      A save (0.5), a goal (0.25) and a saved penalty (0.75) make 1.5 PSxG and 0.5 prevented. The post, the
      shoot-out goal and the own goal stay out. A keeper with no shots has zeros, and an uncovered match no row.
    model: int_keeper_shot_totals
    config: {enabled: "{{ project_name == 'cleansheet' }}"}
    given:
      - input: ref('int_keeper_matches')
        rows:
          - {goalkeeper_match_key: "m:t:busy", match_key: m, covers_shots: true}
          - {goalkeeper_match_key: "m:u:idle", match_key: m, covers_shots: true}
          - {goalkeeper_match_key: "n:t:unknown", match_key: n, covers_shots: false}
      - input: ref('int_own_goals')
        rows: [{match_key: m, team_id: t, goalkeeper_id: busy}]
      - input: ref('fct_shots')
        format: csv
        rows: |
          goalkeeper_match_key,match_key,is_on_target,is_save,is_goal,is_penalty,is_shootout,psxg,psxg_positioned,keeper_depth_m
          m:t:busy,m,true,true,false,false,false,0.5,0.375,1
          m:t:busy,m,true,false,true,false,false,0.25,,
          m:t:busy,m,true,true,false,true,false,0.75,,
          m:t:busy,m,false,false,false,false,false,,,
          m:t:busy,m,true,false,true,true,true,0.75,,
    expect:
      rows:
        - {goalkeeper_match_key: "m:t:busy", shots_on_target: 3, saves: 2, goals_conceded: 1, own_goals_conceded: 1,
           goals_prevented: 0.5, non_penalty_goals_prevented: -0.25, goals_prevented_positioning: 0.125,
           goals_prevented_reaction: 0.375}
        - {goalkeeper_match_key: "m:u:idle", shots_on_target: 0, saves: 0, goals_conceded: 0, own_goals_conceded: 0,
           goals_prevented: 0, non_penalty_goals_prevented: 0, goals_prevented_positioning: 0,
           goals_prevented_reaction: 0}

  - name: penalty_totals_are_null_for_a_table_with_no_play_type
    description: Both tables have a goal and a miss. Only marked.csv says which shots are penalties.
    model: int_keeper_shot_totals
    config: {enabled: "{{ project_name == 'cleansheet' }}"}
    given:
      - input: ref('int_keeper_matches')
        rows:
          - {goalkeeper_match_key: a, match_key: a, covers_shots: true, source_path: unmarked.csv}
          - {goalkeeper_match_key: b, match_key: b, covers_shots: true, source_path: marked.csv}
      - {input: ref('int_own_goals'), rows: []}
      - input: ref('fct_shots')
        format: csv
        rows: |
          goalkeeper_match_key,match_key,goalkeeper_id,outcome,is_on_target,is_goal,is_penalty,is_shootout,play_type
          a,a,k,goal,true,true,false,false,
          a,a,k,off_target,false,false,false,false,
          b,b,k,goal,true,true,false,false,
          b,b,k,off_target,false,false,false,false,open_play
    expect:
      format: csv
      rows: |
        goalkeeper_match_key,goals_conceded,penalties_faced,penalties_conceded,non_penalty_goals_conceded
        a,1,,,
        b,1,0,0,1

  - name: pass_of_unknown_length_is_neither_launched_nor_short
    description: Keeper a has a launch, a short pass and one of unknown length. Keeper b has only the last kind.
    model: int_keeper_pass_totals
    config: {enabled: "{{ project_name == 'cleansheet' }}"}
    given:
      - input: ref('int_keeper_matches')
        rows: [{goalkeeper_match_key: a, covers_passes: true}, {goalkeeper_match_key: b, covers_passes: true}]
      - input: ref('fct_goalkeeper_passes')
        format: csv
        rows: |
          goalkeeper_match_key,pass_key,length_m,is_launched
          a,1,50,true
          a,2,10,false
          a,3,,
          b,4,,
    expect:
      format: csv
      rows: |
        goalkeeper_match_key,passes,passes_with_length,passes_launched,pass_length_total_m,goal_kicks_launched
        a,3,2,1,60,0
        b,1,0,,,0
