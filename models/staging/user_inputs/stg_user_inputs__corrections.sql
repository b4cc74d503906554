select
    path || ', ' || row_name as correction_key,
    path,
    row_name,
    shot_provider as provider,
    match_id,
    shot_id,
    shot_key,
    corrected_outcome,
    corrected_goalkeeper_id,
    corrected_goalkeeper_name
from {{ raw_source('corrections_shots') }}
