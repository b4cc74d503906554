with seasons as (
    select
        *,
        (select prior.skill_spread from {{ ref('cleansheet', 'shipped_skill_prior') }} as prior) as prior_skill_spread
    from {{ ref('cleansheet', 'int_seasons') }}
)

select {{ select_contract_columns() }} from seasons
order by season_key
