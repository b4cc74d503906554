-- FotMob's pitch is 105 by 68 m. The shooter attacks x = 105, and y rises to the shooter's left.
with attempts as (
    select
        * replace (
            case period
                when 'FirstHalf' then 1
                when 'SecondHalf' then 2
                when 'FirstHalfExtra' then 3
                when 'SecondHalfExtra' then 4
                when 'PenaltyShootout' then 5
                else 1 + (minute > 45)::integer + (minute > 90)::integer + (minute > 105)::integer
            end as period,
            -- FotMob puts every penalty exactly on the spot.
            coalesce(situation, case when x = 94 and y = 34 then 'penalty' end) as situation
        ),
        case
            when is_own_goal then 'own_goal'
            when event_type = 'Goal' then 'goal'
            when event_type = 'Post' then 'post'
            when event_type = 'Miss' then 'off_target'
            -- Both are flagged on target, but an outfield player stopped them.
            when is_blocked or is_saved_off_line then 'blocked'
            when not is_on_target then 'saved_off_target'
            else 'saved'
        end as outcome
    from {{ raw_source('fotmob_shots') }}
)

select
    * exclude (
        event_type, shot_type, situation, is_blocked, is_on_target, is_own_goal, is_saved_off_line,
        x, y, goal_crossed_y, goal_crossed_z, minute, minute_added, xg, xgot
    ),
    -- The eighth minute starts at 7:00.
    60 * {{ clamp('minute - 1 + coalesce(minute_added, 0) - ' ~ get_period_start_minute('period'), 0, 99) }}
        as period_seconds,
    case situation
        when 'penalty' then 'penalty' when 'freekick' then 'free_kick' when 'individualplay' then 'open_play'
    end as play_type,
    case
        when situation = 'fromcorner' then 'corner'
        when situation in ('freekick', 'setpiece') then 'free_kick'
        when situation = 'fastbreak' then 'counter_attack'
        when situation in ('regularplay', 'individualplay', 'throwinsetpiece', 'penalty') then 'open_play'
    end as phase,
    case shot_type
        when 'rightfoot' then 'right_foot'
        when 'leftfoot' then 'left_foot'
        when 'header' then 'head'
        when 'otherbodyparts' then 'other'
    end as body_part,
    105 - x as start_depth_m,
    34 - y as start_shooter_right_m,
    -- A blocked shot's goal-mouth position is not observed.
    case when outcome != 'blocked' then 34 - goal_crossed_y end as goal_mouth_shooter_right_m,
    case when goal_mouth_shooter_right_m is not null then 0::double end as end_depth_m,
    goal_mouth_shooter_right_m as end_shooter_right_m,
    case when outcome != 'blocked' then goal_crossed_z end as end_height_m,
    xg as provider_xg,
    case when outcome in ('goal', 'saved') then xgot end as provider_psxg,
    true as may_use_provider_xg
from attempts
