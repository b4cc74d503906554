with teams as (
    select
        team_key,
        provider,
        is_simulated,
        team_id,
        first(team_name order by match_date desc, match_key asc) as team_name,
        max(gender) as gender,
        count(*) as matches
    from {{ ref('cleansheet', 'int_team_matches') }}
    group by all
    union all by name
    select
        team_key,
        provider,
        is_simulated,
        team_id,
        arg_max(team_name, (season_name, team_name)) as team_name,
        max(gender) as gender,
        round(sum(team_match_share)) as matches
    from {{ ref('cleansheet', 'int_reported_seasons') }}
    group by all
)

select {{ select_contract_columns() }} from teams
order by team_key
