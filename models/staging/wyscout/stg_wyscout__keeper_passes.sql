{% set starts_in_area = is_in_penalty_area(convert_wyscout_depth_m('x', 'own'), convert_wyscout_right_m('y', 'own')) %}

with events as (
    select
        *,
        lead({ 'team_id': team_id, 'type': type }) over play as next_event,
        lag(team_id) over play = team_id
        and lag(type) over play in ('pass', 'free_kick', 'throw_in') as follows_team_pass
    from {{ ref('cleansheet', 'base_wyscout__events') }}
    where {{ is_wyscout_on_ball_event() }} and type not in ('infraction', 'game_interruption')
    window play as (partition by match_id, period order by event_order)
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
    coalesce(
        {{ decode_provider_code('wyscout', 'pass_type', 'events.type') }},
        -- Wyscout does not tag drop kicks, so the type is known only where the keeper may not handle the ball.
        case
            when {{ has_wyscout_label('events', 'hand_pass') }} then 'throw'
            when follows_team_pass or not {{ starts_in_area }} then 'open_play'
        end
    ) as pass_type,
    -- Wyscout calls a long ball into a duel accurate, whoever wins it, and v2 does not judge goal kicks.
    -- So a pass is complete only if the team also has the ball next.
    case
        when next_event.type = 'offside' then 'offside'
        when not is_accurate or next_event.team_id != team_id then 'lost'
        when next_event is null then 'not_contested'
        else 'completed'
    end as outcome,
    -- A goal kick's own position is a placeholder.
    case when type = 'goal_kick' then {{ convert_yards_to_m(6) }} else {{ convert_wyscout_depth_m('x', 'own') }} end
        as start_depth_m,
    case when type = 'goal_kick' then 0 else {{ convert_wyscout_right_m('y', 'own') }} end as start_shooter_right_m,
    {{ convert_wyscout_depth_m('end_x', 'own') }} as end_depth_m,
    {{ convert_wyscout_right_m('end_y', 'own') }} as end_shooter_right_m
from events
where
    is_by_goalkeeper
    and type in ('pass', 'goal_kick', 'free_kick')
    and not {{ has_wyscout_label('events', 'free_kick_shot') }}
