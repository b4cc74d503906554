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
from {{ ref('cleansheet', 'base_statsbomb__events') }}
-- Each own goal has two events. Type 20 belongs to the team that conceded it.
where type_id = 20
