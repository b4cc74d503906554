with described as (
    select
        own_goals.*,
        sides.is_simulated,
        sides.season_key,
        sides.match_date,
        sides.team_key,
        sides.team_name,
        sides.opponent_name,
        goalkeepers.goalkeeper_name,
        {{ format_match_clock('own_goals.period', 'own_goals.period_seconds') }} as clock
    from {{ ref('cleansheet', 'int_own_goals') }} as own_goals
    inner join {{ ref('cleansheet', 'int_team_matches') }} as sides
        on own_goals.match_key = sides.match_key and own_goals.team_id = sides.team_id
    left join {{ ref('cleansheet', 'int_goalkeepers') }} as goalkeepers
        on own_goals.goalkeeper_key = goalkeepers.goalkeeper_key
)

select {{ select_contract_columns() }} from described
order by match_key, event_order
