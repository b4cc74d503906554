-- In v2 an own goal is a tag on a touch or a clearance, and in v3 an event of its own.
select
    provider,
    match_id,
    event_id as own_goal_id,
    event_order,
    period,
    period_seconds,
    team_id,
    player_id as scorer_id,
    player_name as scorer_name
from {{ ref('cleansheet', 'base_wyscout__events') }} as events
where period < 5 and (type = 'own_goal' or {{ has_wyscout_label('events', 'own_goal') }})
-- A keeper's own goal may be tagged on both the touch and the failed save.
qualify
    coalesce(period_seconds - lag(period_seconds) over (partition by match_id, period order by event_order) > 10, true)
