with totals as (
    select
        goalkeeper_season_key,
        provider,
        is_simulated,
        goalkeeper_name,
        count(*) as shots_on_target,
        {{ count_where('is_save') }} as saves,
        sum(xs) as expected_saves,
        count(*) - sum(xg) as expected_saves_from_xg,
        count(*) - sum(psxg) as expected_saves_from_psxg
    from {{ ref('cleansheet', 'int_counted_shots') }}
    where xg is not null
    group by all
)

select {{ select_contract_columns() }} from totals
order by goalkeeper_season_key
