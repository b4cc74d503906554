{{ config(materialized='view') }}

select
    *,
    false as is_simulated,
    {{ make_key('provider', 'competition_id', 'season_id') }} as season_key,
    {{ make_key('provider', 'team_id') }} as team_key,
    {{ make_key('provider', 'goalkeeper_id') }} as goalkeeper_key,
    {{ make_key('season_key', 'team_id', 'goalkeeper_id') }} as goalkeeper_season_key,
    -- One keeper starts each match. Without starts, the sum of minutes gives a team's matches, apart from extra time.
    coalesce(starts, minutes_played / 90) as team_match_share
from {{ ref('cleansheet', 'input_keeper_seasons') }}
