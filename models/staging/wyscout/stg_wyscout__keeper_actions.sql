-- Defensive actions are omitted: Wyscout lacks pick-ups and the positions of exits, so the totals would be too low.
with labelled as (
    select
        *,
        unnest(list_intersect(labels, ['foul', 'yellow_card', 'red_card'])) as action
    from {{ ref('cleansheet', 'base_wyscout__events') }}
    where is_by_goalkeeper
)

select
    provider,
    match_id,
    team_id,
    player_id as goalkeeper_id,
    event_id || ':' || action as action_id,
    action,
    event_order,
    period,
    period_seconds,
    {{ convert_wyscout_depth_m('x', 'own') }} as depth_m,
    {{ convert_wyscout_right_m('y', 'own') }} as shooter_right_m
from labelled
