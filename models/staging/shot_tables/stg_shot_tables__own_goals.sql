select
    provider,
    match_id,
    shot_id as own_goal_id,
    event_order,
    period,
    period_seconds,
    defending_team_id as team_id,
    shooter_id as scorer_id,
    shooter_name as scorer_name,
    goalkeeper_id as named_goalkeeper_id,
    -- These flags apply if a correction turns the own goal into a shot.
    true as is_lead_uncountable,
    true as is_clock_rough
from {{ ref('cleansheet', 'base_shot_tables__attempts') }}
where outcome = 'own_goal' and has_match
