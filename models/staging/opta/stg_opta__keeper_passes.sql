-- The keeper may have the ball in hand after a save (10), a claim (11) or a pick-up (52).
with events as (
    select
        *,
        lag(type_id) over (partition by provider, match_id, player_id, period order by event_order) in (10, 11, 52)
            as follows_handling
    from {{ ref('cleansheet', 'base_opta__events') }}
    where is_by_goalkeeper and type_id != 17
),

-- Types 1 and 2 are a pass and an offside pass. Opta records no height, pressure or possession.
passes as (
    select
        *,
        {{ parse_opta_number('events', 140) }} as end_x,
        {{ parse_opta_number('events', 141) }} as end_y
    from events
    where type_id in (1, 2)
)

select
    provider,
    match_id,
    event_id as pass_id,
    event_order,
    period,
    period_seconds,
    team_id,
    player_id as goalkeeper_id,
    -- WhoScored drops qualifier 199, so a kick from the hands cannot be told from a kick off the ground.
    coalesce(
        {{ decode_opta_qualifier('passes', 'pass_type') }},
        case when provider != 'whoscored' or follows_handling is not true then 'open_play' end
    ) as pass_type,
    case
        when type_id = 2 then 'offside'
        when is_success then 'completed'
        when greatest(end_x, end_y) >= 100 or least(end_x, end_y) <= 0 then 'out'
        else 'lost'
    end as outcome,
    {{ convert_opta_depth_m('x', 'own') }} as start_depth_m,
    {{ convert_opta_right_m('y', 'own') }} as start_shooter_right_m,
    {{ convert_opta_depth_m('end_x', 'own') }} as end_depth_m,
    {{ convert_opta_right_m('end_y', 'own') }} as end_shooter_right_m
from passes
