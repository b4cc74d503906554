with actions as (
    select
        *,
        case
            when type_id = 17 then {{ decode_opta_qualifier('events', 'card') }}
            -- A foul is logged for both players, and is a success for the one who was fouled.
            when not (type_id = 4 and is_success) then {{ decode_provider_code('opta', 'event_action', 'type_id') }}
        end as action,
        case when x != 0 or y != 0 then [x, y] end as recorded_location,
        -- Older feeds give a sweep (59) no position, so use that of the event that ends it.
        case
            when recorded_location is not null then recorded_location
            when type_id = 59 and lead(period_seconds) over keeper_events - period_seconds <= 3
                then lead(case when x != 0 or y != 0 then [x, y] end) over keeper_events
        end as location,
        -- One intervention is logged as a sweep and its ending, or as a smother (54) and a pick-up (52).
        (type_id in (7, 8, 11, 12, 41, 49, 52, 54, 74) and bool_or(type_id = 59) over recent_events)
        or (type_id = 52 and bool_or(type_id = 54) over recent_events) as is_continuation
    from {{ ref('cleansheet', 'base_opta__events') }} as events
    where is_by_goalkeeper
    window
        keeper_events as (partition by provider, match_id, player_id, period order by event_order),
        recent_events as (
            partition by provider, match_id, player_id, period order by period_seconds
            range between 3 preceding and current row
        )
)

select
    provider,
    match_id,
    event_id as action_id,
    event_order,
    period,
    period_seconds,
    team_id,
    player_id as goalkeeper_id,
    action,
    {{ convert_opta_depth_m('location[1]', 'own') }} as depth_m,
    {{ convert_opta_right_m('location[2]', 'own') }} as shooter_right_m
from actions
where action is not null and not is_continuation
