-- Types 11, 41 and 53 are a claim, a punch and a cross not claimed. Each responds to the preceding pass.
with events as (
    select
        *,
        lead({ 'type_id': type_id, 'team_id': team_id, 'is_success': is_success, 'seconds': period_seconds })
            over (partition by provider, match_id, period order by event_order) as next_event
    from {{ ref('cleansheet', 'base_opta__events') }}
    where type_id in (1, 11, 41, 53)
),

passes as (
    select
        *,
        {{ parse_opta_number('events', 140) }} as end_x,
        {{ parse_opta_number('events', 141) }} as end_y
    from events
    where type_id = 1 and end_x >= 67
)

select
    provider,
    match_id,
    event_id as delivery_id,
    event_order,
    period,
    period_seconds,
    team_id,
    player_name as passer_name,
    coalesce({{ decode_opta_qualifier('passes', 'assist_type') }}, 'pass') as delivery_type,
    case when {{ has_opta_qualifier('passes', 6) }} then {{ decode_opta_qualifier('passes', 'swing') }} end as swing,
    {{ convert_opta_depth_m('x') }} as start_depth_m,
    {{ convert_opta_right_m('y') }} as start_shooter_right_m,
    {{ convert_opta_depth_m('end_x') }} as end_depth_m,
    {{ convert_opta_right_m('end_y') }} as end_shooter_right_m,
    case
        when
            next_event is null
            or next_event.type_id = 1
            or next_event.team_id = team_id
            or next_event.seconds - period_seconds > 8
            then 'left'
        -- A punch's outcome says only which team had the ball next.
        when next_event.type_id = 41 then 'punched'
        when next_event.type_id = 53 or not next_event.is_success then 'missed'
        else 'claimed'
    end as keeper_response
from passes
