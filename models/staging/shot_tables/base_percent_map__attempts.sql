-- Sofascore and Understat, in Opta's coordinates.
select
    * exclude (x, y, goal_mouth_y, goal_mouth_z, minute) replace (
        period::integer as period,
        case when outcome in ('goal', 'saved') then provider_psxg end as provider_psxg
    ),
    60 * {{ clamp('minute - ' ~ get_period_start_minute('period'), 0, 99) }} as period_seconds,
    {{ convert_opta_depth_m('x') }} as start_depth_m,
    {{ convert_opta_right_m('y') }} as start_shooter_right_m,
    -- A blocked shot's goal-mouth position is not observed.
    case when outcome != 'blocked' then {{ convert_opta_right_m('goal_mouth_y') }} end as goal_mouth_shooter_right_m,
    case when goal_mouth_shooter_right_m is not null then 0::double end as end_depth_m,
    goal_mouth_shooter_right_m as end_shooter_right_m,
    case when outcome != 'blocked' then {{ convert_opta_height_m('goal_mouth_z') }} end as end_height_m,
    true as may_use_provider_xg
from {{ raw_source('percent_map_shots') }}
