with goalkeepers as (
    select
        keepers.goalkeeper_key,
        coalesce(mapped.career_key, keepers.goalkeeper_key) as career_key,
        provider,
        is_simulated,
        goalkeeper_id,
        goalkeeper_name,
        goalkeeper_known_as,
        nationality,
        birth_date,
        age,
        age_date,
        market_value,
        contract_end,
        max(gender) as gender,
        first(team_name order by match_date desc, match_key asc) as latest_team_name,
        count(*) as matches
    from {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
    left join {{ ref('cleansheet', 'int_mapped_keepers') }} as mapped on keepers.goalkeeper_key = mapped.goalkeeper_key
    group by all
    union all by name
    select
        goalkeeper_key,
        goalkeeper_key as career_key,
        provider,
        is_simulated,
        goalkeeper_id,
        max(goalkeeper_name) as goalkeeper_name,
        max(goalkeeper_name) as goalkeeper_known_as,
        arg_max(nationality, (season_name, nationality)) as nationality,
        max(gender) as gender,
        arg_max(team_name, (season_name, minutes_played, team_name)) as latest_team_name,
        case when count(matches) = count(*) then sum(matches) end as matches
    from {{ ref('cleansheet', 'int_reported_seasons') }}
    group by all
)

select {{ select_contract_columns() }} from goalkeepers
order by goalkeeper_key
