-- An own goal is a goal event of the scorer's team, which conceded it.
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
from {{ ref('cleansheet', 'base_opta__events') }} as events
where {{ is_opta_goal('events') }} and {{ is_opta_own_goal('events') }}
