with seasons as (
    select
        totals.*,
        skill.* exclude (sample_key),
        scores.* exclude (goalkeeper_season_key)
    from {{ ref('cleansheet', 'int_keeper_seasons') }} as totals
    left join {{ ref('cleansheet', 'int_skill_estimates') }} as skill
        on 'season:' || totals.goalkeeper_season_key = skill.sample_key
    left join {{ ref('cleansheet', 'int_scores') }} as scores
        on totals.goalkeeper_season_key = scores.goalkeeper_season_key
)

select {{ select_contract_columns() }} from seasons
order by season_key, skill_rank, goalkeeper_season_key
