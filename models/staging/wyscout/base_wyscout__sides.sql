with records as (
    select * from {{ raw_source('wyscout_matches') }}
    qualify row_number() over (partition by match_id order by sides[1].score is null, path) = 1
)

select
    match_id,
    try_cast(match_date as date) as match_date,
    competition_id,
    season_id,
    unnest(sides, max_depth := 2) as side
from records
