select
    *,
    false as is_simulated
from {{ source('gait', 'clips') }}
