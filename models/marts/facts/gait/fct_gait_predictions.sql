select {{ select_contract_columns() }}
from {{ ref('cleansheet', 'stg_gait__predictions') }}
order by path, model_id
