with keepers as (
    {{ select_penalty_keepers(ref('cleansheet', 'fct_penalties')) }}
)

select {{ select_contract_columns() }} from keepers
order by goalkeeper_key
