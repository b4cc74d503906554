with teams as (
    {{ select_team_totals(ref('cleansheet', 'int_team_results'), ref('cleansheet', 'fct_shots')) }}
)

select {{ select_contract_columns() }} from teams
order by season_key, team_key
