with results as (
    select
        *,
        {{ is_simulated_lake() }} as is_simulated
    from {{ ref('cleansheet', 'ml_learning_curves') }}
)

select {{ select_contract_columns() }} from results
order by model, competition, training_matches
