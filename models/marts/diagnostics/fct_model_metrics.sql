with metrics as (
    select
        metrics.*,
        exists(
            select 1 from {{ ref('cleansheet', 'ml_model_selection') }} as choices
            where
                metrics.model = choices.model
                and metrics.source = choices.source
                and (metrics.subgroup_type != 'provider' or metrics.subgroup = choices.provider)
        ) as is_in_use,
        {{ is_simulated_lake() }} as is_simulated
    from {{ ref('cleansheet', 'ml_metrics') }} as metrics
)

select {{ select_contract_columns() }} from metrics
order by model, subgroup_type, subgroup, split
