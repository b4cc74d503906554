select
    provider,
    match_id,
    defending_team_id as team_id,
    event_order,
    period,
    period_seconds,
    'action' as kind,
    goalkeeper_id,
    goalkeeper_name
from {{ ref('cleansheet', 'base_shot_tables__attempts') }}
where goalkeeper_id is not null and has_match and has_lineups is not true
union all
select
    provider,
    match_id,
    team_id,
    event_order,
    period,
    60 * greatest(minute - 1 - {{ get_period_start_minute('period') }}, 0) as period_seconds,
    kind,
    goalkeeper_id,
    goalkeeper_name
from {{ raw_source('fotmob_goalkeepers') }}
