select {{ select_contract_columns() }}
from {{ ref('cleansheet', 'stg_gait__confusion') }}
order by result_id, true_side_keeper_view, predicted_side_keeper_view
