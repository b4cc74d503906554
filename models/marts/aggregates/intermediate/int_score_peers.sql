{{ config(materialized='view') }}

-- Require five matches in a league. In a tournament, where no team plays ten, require three (a group stage).
with eligible as (
    select
        keepers.goalkeeper_season_key,
        keepers.season_key,
        keepers.competition_name || ' ' || keepers.season_name as league_name,
        case when seasons.max_matches_per_team < 10 then 270 else 450 end as min_minutes
    from {{ ref('cleansheet', 'int_keeper_seasons') }} as keepers
    inner join {{ ref('cleansheet', 'int_seasons') }} as seasons on keepers.season_key = seasons.season_key
    where
        keepers.competition_id is not null
        and not keepers.is_reported_total
        and round(keepers.minutes_played, 6) >= min_minutes
)

select
    goalkeeper_season_key,
    season_key,
    format('{} keepers with {}+ minutes in {}', count(*) over league, min_minutes, league_name) as score_peers
from eligible
window league as (partition by season_key)
qualify count(*) over league >= 5
