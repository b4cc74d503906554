select {{ select_contract_columns() }}
from {{ ref('cleansheet', 'stg_gait__results') }}
order by result_id
