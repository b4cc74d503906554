with metrics as (
    select
        *,
        {{ compute_normal_bound('gain_over_foot', 'gain_variance', -1) }} as gain_over_foot_low,
        {{ compute_normal_bound('gain_over_foot', 'gain_variance', 1) }} as gain_over_foot_high,
        {{ is_simulated_lake() }} as is_simulated
    from {{ ref('cleansheet', 'ml_penalty_forecasts') }}
)

select {{ select_contract_columns() }} from metrics
order by ordering, subset, model
