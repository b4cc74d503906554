with takers as (
    select
        *,
        {{ is_simulated_lake() }} as is_simulated
    from ({{ select_penalty_takers(ref('cleansheet', 'fct_penalties'), ref('cleansheet', 'ml_penalty_takers')) }})
)

select {{ select_contract_columns() }} from takers
order by taker_key
