with attempts as (
    select
        * replace (
            period::integer as period,
            coalesce(end_depth_m, 0 * goal_mouth_shooter_right_m) as end_depth_m,
            coalesce(end_shooter_right_m, goal_mouth_shooter_right_m) as end_shooter_right_m,
            coalesce(goal_mouth_height_m, end_height_m) as end_height_m
        )
    from {{ raw_source('spreadsheet_shots') }}
)

select
    * exclude (minute, goal_mouth_height_m, defenders_json) replace (
        coalesce(period_seconds, 60 * (minute - {{ get_period_start_minute('period') }})) as period_seconds
    ),
    {{ parse_positions('defenders_json') }} as defenders
from attempts
