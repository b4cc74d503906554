select
    *,
    false as is_simulated
from {{ raw_source('gait_results') }}
