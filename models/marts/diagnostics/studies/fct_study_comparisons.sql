with results as (
    select
        *,
        {{ is_simulated_lake() }} as is_simulated
    from {{ ref('cleansheet', 'ml_comparisons') }}
)

select {{ select_contract_columns() }} from results
order by study, model, split
