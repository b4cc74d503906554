select {{ select_contract_columns() }} from {{ ref('cleansheet', 'ml_penalties') }}
order by time_order
