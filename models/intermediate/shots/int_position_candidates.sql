{{ config(materialized='view') }}

{% set shooter = ('start_depth_m', 'start_shooter_right_m', 'bisector') %}

-- The best position must be chosen without knowing the shot, or it would always be on the ball's path. Each reachable
-- position is therefore scored against four standard shots to choose it, and against the real shot to evaluate it.
with shots as (
    select
        *,
        {{ compute_bisector_rad(clamp('start_depth_m', 0.1, 200), 'start_shooter_right_m') }} as bisector,
        {{ project_along_line_m(*shooter + ('keeper_depth_m', 'keeper_shooter_right_m')) }} as along_m,
        {{ project_right_of_line_m(*shooter + ('keeper_depth_m', 'keeper_shooter_right_m')) }} as off_m
    from {{ ref('cleansheet', 'int_shots') }}
    where is_on_target and not is_penalty and keeper_depth_m is not null
),

-- Stay, or move up to 1 m toward the bisector and 1 m forward, back or neither.
positions as (
    select
        shots.*,
        moves.move,
        shots.along_m + moves.back_m as new_along_m,
        shots.off_m - moves.sideways * {{ clamp('shots.off_m', -1, 1) }} as new_off_m,
        shots.start_depth_m - new_along_m * cos(shots.bisector) + new_off_m * sin(shots.bisector) as new_depth_m
    from shots
    cross join (values (0, 0, 0), (1, 1, 0), (2, 1, 1), (3, 1, -1)) as moves (move, sideways, back_m)
    where moves.move = 0 or (new_depth_m >= 0 and new_along_m >= 1)
),

candidates as (
    select
        positions.* replace (
            positions.new_depth_m as keeper_depth_m,
            positions.start_shooter_right_m + positions.new_along_m * sin(positions.bisector)
            + positions.new_off_m * cos(positions.bisector) as keeper_shooter_right_m,
            coalesce(aims.right_m, positions.goal_mouth_shooter_right_m) as goal_mouth_shooter_right_m,
            coalesce(aims.height_m, positions.end_height_m) as end_height_m
        ),
        aims.right_m is null as is_real_shot,
        coalesce(fixtures.fold, {{ assign_match_fold('positions.match_id') }}) as fold
    from positions
    left join {{ ref('cleansheet', 'int_fixtures') }} as fixtures on positions.match_key = fixtures.match_key
    cross join (values (null, null), (-2.6, 0.4), (2.6, 0.4), (-1.3, 1.6), (1.3, 1.6)) as aims (right_m, height_m)
)

select * from (
    {{ select_shot_features('candidates') }}
)
