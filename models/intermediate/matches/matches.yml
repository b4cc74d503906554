version: 2

models:
  - name: int_matches
    description: One row for each match of any provider, with what its data covers.
  - name: int_team_matches
    description: One row for each team in each match.
  - name: int_team_results
    description: One row for each team in each match, with its goals as listed and as counted.
  - name: int_keeper_spells
    description: >
      One row for each continuous spell in goal. It covers the events from `from_order` up to, but not including,
      `until_order`.
  - name: int_goalkeepers
    description: One row for each player who kept goal.
  - name: int_keeper_matches
    description: One row for each keeper in each match.
  - name: int_reported_seasons
    description: One row for each keeper, team and season that a provider reports as totals, with its keys.
  - name: int_seasons
    description: One row for each season of a competition, with whether its matches are a fair sample of the league.

unit_tests:
  - name: spells_follow_substitutions_cards_and_extra_time
    description: >-
      Team a: a half-time substitute and an unconfirmed keeper who never plays. Team b: a red card at 100:00, an
      outfield player in goal from that moment, and a line-up that still lists the sent-off keeper.
    model: int_keeper_spells
    config: {enabled: "{{ project_name == 'cleansheet' }}"}
    given:
      - {input: ref('int_corrections'), rows: []}
      - input: ref('int_matches')
        rows: [{match_key: "p:1", end_minute: 120}]
      - input: ref('input_goalkeeper_presence_events')
        format: csv
        rows: |
          provider,match_id,team_id,event_order,period,period_seconds,kind,goalkeeper_id
          p,1,a,1,1,0,start,first
          p,1,b,2,1,0,start,dismissed
          p,1,a,10,1,2800,action,first
          p,1,a,20,2,0,substitution,second
          p,1,a,21,2,0,unconfirmed,stray
          p,1,a,30,2,600,action,second
          p,1,b,40,3,600,departure,dismissed
          p,1,b,41,3,660,unconfirmed,outfielder
          p,1,b,42,3,700,unconfirmed,dismissed
    expect:
      format: csv
      rows: |
        goalkeeper_id,from_order,until_order,is_starter,minutes_played
        first,0,20,true,45
        second,20,2147483647,false,75
        dismissed,0,40,true,100
        outfielder,40,2147483647,false,20
