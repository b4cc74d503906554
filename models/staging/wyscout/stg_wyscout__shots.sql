with events as (
    select
        *,
        type not in ('shot_against', 'own_goal')
        and not {{ has_wyscout_label('source_events', 'own_goal') }}
        and (type in ('shot', 'penalty') or list_has_any(labels, ['shot', 'free_kick_shot', 'goal'])) as is_shot,
        bool_or(type = 'pass') over (partition by match_id) as has_passes,
        lag({ 'team_id': team_id, 'type': type, 'labels': labels, 'seconds': period_seconds }) over timeline
            as previous_event,
        lead({
            'team_id': team_id, 'player_id': player_id, 'type': type, 'seconds': period_seconds,
            'by_goalkeeper': is_by_goalkeeper
        }) over timeline as next_event,
        -- A deflection can come between a shot and its save.
        first_value(
            case
                when is_shot or type = 'shot_against'
                    then {
                        'team_id': team_id, 'player_id': player_id, 'type': type, 'seconds': period_seconds,
                        'is_stray': is_stray_keeper_event
                    }
            end ignore nulls
        ) over (timeline rows between 1 following and 3 following) as next_attempt,
        last_value(
            case
                when type in ('corner', 'free_kick', 'throw_in', 'goal_kick', 'penalty')
                    then { 'team_id': team_id, 'type': type, 'seconds': period_seconds }
            end ignore nulls
        ) over timeline as restart
    from {{ ref('cleansheet', 'base_wyscout__events') }} as source_events
    where {{ is_wyscout_on_ball_event() }}
    window timeline as (partition by match_id, period order by event_order)
),

-- A cross or corner that goes straight in is a shot too. In v2 the keeper's failed save also has the goal's tag.
shots as (
    select
        *,
        {{ decode_provider_code('wyscout', 'goal_zone', 'events.goal_zone') }} as recorded_goal_zone,
        next_event.team_id != team_id and next_event.seconds - period_seconds <= 6 as has_opponent_response,
        next_attempt.type = 'shot_against'
        and next_attempt.team_id != team_id
        and next_attempt.seconds - period_seconds <= 6 as has_save_attempt,
        has_save_attempt and not next_attempt.is_stray as has_keeper_attempt,
        previous_event.team_id = team_id and period_seconds - previous_event.seconds <= 6 as is_assisted
    from events
    where is_shot
)

select
    provider,
    match_id,
    event_id as shot_id,
    event_order,
    period,
    period_seconds,
    team_id,
    player_id as shooter_id,
    player_name as shooter_name,
    -- Without a line-up, this save attempt may be the first event of a new keeper, and it follows the shot.
    case when has_keeper_attempt then next_attempt.player_id end as named_goalkeeper_id,
    case
        when {{ has_wyscout_label('shots', 'goal') }} then 'goal'
        when goal_zone = 'bc' then 'blocked'
        when goal_zone like 'p%' then 'post'
        -- A saved penalty is tagged inaccurate, so the zone decides.
        when recorded_goal_zone is not null or (is_accurate and not starts_with(coalesce(goal_zone, ''), 'o'))
            then case
                when has_keeper_attempt then 'saved'
                -- A clearance off the line is a save attempt, a touch or a clearance by an outfield player.
                when has_save_attempt then 'blocked'
                when goalkeeper_id is null and has_opponent_response and not next_event.by_goalkeeper then 'blocked'
                else 'saved'
            end
        when has_keeper_attempt then 'saved_off_target'
        else 'off_target'
    end as outcome,
    coalesce(
        {{ decode_provider_code('wyscout', 'shot_type', 'shots.type') }},
        case
            when is_assisted and previous_event.type = 'corner' then 'corner'
            when is_assisted and list_contains(previous_event.labels, 'cross') then 'cross'
            when is_assisted and list_contains(previous_event.labels, 'through_pass') then 'through_ball'
            -- A file with no passes has no assists.
            when has_passes then 'open_play'
        end
    ) as play_type,
    case
        -- Wyscout's own limit for a shot after a set piece.
        when
            restart.type in ('corner', 'free_kick')
            and restart.team_id = team_id
            and period_seconds - restart.seconds <= 14
            then restart.type
        when {{ has_wyscout_label('shots', 'counterattack') }} then 'counter_attack'
        else 'open_play'
    end as phase,
    {{ decode_provider_code('wyscout', 'body_part', 'shots.body_part') }} as body_part,
    -- A penalty's position is often a placeholder.
    case when type = 'penalty' then {{ convert_yards_to_m(12) }} else {{ convert_wyscout_depth_m('x') }} end
        as start_depth_m,
    case when type = 'penalty' then 0 else {{ convert_wyscout_right_m('y') }} end as start_shooter_right_m,
    recorded_goal_zone,
    xg as provider_xg,
    post_shot_xg as provider_psxg
from shots
