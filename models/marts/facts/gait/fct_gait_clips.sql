select {{ select_contract_columns() }}
from {{ ref('cleansheet', 'stg_gait__clips') }}
order by path
