with labelled as (
    select
        *,
        unnest(['pass_type', 'pressure', 'length']) as split_type,
        unnest([
            pass_type,
            case when is_under_pressure then 'under_pressure' when not is_under_pressure then 'no_pressure' end,
            case when is_launched then 'launched' when not is_launched then 'not_launched' end
        ]) as label
    from {{ ref('cleansheet', 'fct_goalkeeper_passes') }}
),

totals as (
    select
        goalkeeper_season_key,
        provider,
        is_simulated,
        goalkeeper_key,
        goalkeeper_id,
        goalkeeper_name,
        split_type,
        coalesce(label, 'unknown') as split,
        count(*) as attempted,
        {{ count_where('is_completed') }} as completed,
        sum(is_launched::integer) as launched,
        sum(is_into_danger::integer) as passes_into_danger,
        avg(length_m) as mean_length_m,
        sum(completion_over_expected) as completions_over_expected,
        sum(value_added) as pass_value_added,
        sum(value_over_expected) as pass_value_over_expected
    from labelled
    group by all
)

select {{ select_contract_columns() }} from totals
order by goalkeeper_season_key, split_type, split
