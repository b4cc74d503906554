{#
    A save is recorded where the keeper stopped the ball, and a goal at the goal line. The distance to the end point
    would therefore leak the outcome. The features use the end point only for the ball's direction, height and speed,
    and only the reference model sees that distance.
#}
{% macro select_shot_features(shots) -%}
with flights as (
    select
        *,
        round({{ compute_goal_distance_m('start_depth_m', 'start_shooter_right_m') }}, 6) as distance_m,
        round({{ compute_goal_angle_rad('start_depth_m', 'start_shooter_right_m') }}, 6) as shot_angle,
        -- Treat a shot from on or behind the goal line as struck 0.1 m in front of it.
        {{ clamp('start_depth_m', 0.1, 200) }} as struck_depth_m,
        -- A ball that did not approach the goal line keeps its lateral direction.
        {{ clamp('(start_depth_m - end_depth_m)', 0.1, 200) }} as forward_m,
        coalesce(
            goal_mouth_shooter_right_m,
            start_shooter_right_m + (end_shooter_right_m - start_shooter_right_m) * struck_depth_m / forward_m
        ) as projected_right_m
    from {{ shots }}
),

aims as (
    select
        *,
        round({{ clamp('projected_right_m', '-' ~ half_goal_width_m(), half_goal_width_m()) }}, 6)
            as crossing_shooter_right_m,
        -- Do not extrapolate the height to the goal line: that would change only saves, and so leak the outcome.
        {{ clamp('end_height_m', 0, goal_height_m()) }} as crossing_height_m,
        -- Goals are seldom recorded wider than 3.2 m, but projected saves are. Clamping inside the post avoids a strip
        -- of the goal that contains mostly saves.
        {{ clamp('projected_right_m', -3.2, 3.2) }} as aim_right_m,
        {{ compute_hypot('struck_depth_m', 'aim_right_m - start_shooter_right_m') }} as path_m,
        atan2(aim_right_m - start_shooter_right_m, struck_depth_m) as path_rad,
        {{ compute_bisector_rad('struck_depth_m', 'start_shooter_right_m') }} as bisector_rad,
        {{ compute_hypot(
            'start_depth_m - end_depth_m', '(projected_right_m - start_shooter_right_m) * forward_m / struck_depth_m'
        ) }}
            / {{ clamp('duration_s', 0.01, 60) }} as recorded_speed_mps,
        list_transform(
            defenders,
            lambda defender: {{ compute_hypot(
                'defender.depth_m - start_depth_m', 'defender.shooter_right_m - start_shooter_right_m'
            ) }}
        ) as defender_distances_m
    from flights
),

keepers as (
    select
        *,
        {% set keeper = ('keeper_depth_m', 'keeper_shooter_right_m') -%}
        {{ project_along_line_m('struck_depth_m', 'start_shooter_right_m', 'path_rad', *keeper) }} as keeper_along_m,
        abs({{ project_right_of_line_m('struck_depth_m', 'start_shooter_right_m', 'path_rad', *keeper) }})
            as keeper_across_m,
        {{ project_right_of_line_m('struck_depth_m', 'start_shooter_right_m', 'bisector_rad', *keeper) }}
            as keeper_off_bisector_shooter_right_m
    from aims
)

select
    * exclude (defenders, defender_distances_m),
    {{ select_population_flags() }},
    {{ select_base_features() }},
    {{ select_zone_features() }},
    {{ select_keeper_features() }},
    -- A provider's xG depends on the keeper's position, so only the documented fallback model may use it.
    -ln(1 / {{ clamp('provider_xg', 0.005, 0.98) }} - 1) as provider_xg_log_odds,
    {{ select_reference_features() }},
    {{ select_soccermetrics_features() }}
from keepers
{%- endmacro %}


{% macro select_population_flags() -%}
    true as is_shot,
    is_on_target and not is_penalty as is_judged,
    is_on_target and is_penalty as is_penalty_on_target,
    is_on_target or outcome = 'post' as is_reference_shot
{%- endmacro %}


{% macro select_base_features() -%}
    -- In matches with positions rounded to whole yards, the same recorded placement scores about a sixth less often.
    coalesce(has_coarse_positions, false) as is_coarse,
    -- Few shots come from beyond 32 m, and they score no less often, so the trend is not extrapolated past it.
    {{ clamp('distance_m', 1, 32) }} as capped_distance_m,
    ln(capped_distance_m) as log_distance,
    atan2(abs(start_shooter_right_m), struck_depth_m) as off_centre_rad,
    {{ compute_goal_angle_rad('struck_depth_m', 'start_shooter_right_m') }} as goal_opening_rad,
    abs(aim_right_m) as crossing_offset_m,
    -- Positive toward the far post, fading to zero for a central shot.
    -aim_right_m * sin(atan2(start_shooter_right_m, struck_depth_m)) as crossing_far_post_m,
    -- Positive toward a right-footer's right or a left-footer's left.
    aim_right_m * case body_part when 'right_foot' then 1 when 'left_foot' then -1 else 0 end as crossing_foot_side_m,
    atan2(crossing_height_m, path_m) as elevation_rad,
    -- The dive distance for a keeper in the standard position: on the bisector, 2 m from the goal.
    abs(path_rad - bisector_rad) * greatest(distance_m - 2, 0) as textbook_dive_m,
    -- A goal's recorded duration is about 0.2 s longer than a save's, so an unconstrained curve on speed learns that
    -- fast shots are saved. slowness_s is monotonic in flight time, with most weight on the time lost against 12 m/s.
    path_m / {{ clamp('recorded_speed_mps', 4, 40) }} as flight_s,
    flight_s / 4 + {{ clamp('flight_s - path_m / 12', 0, 60) }} as slowness_s,
    -- Count only defenders near the ball or the goal, because the number of others in the frame depends on the camera.
    case when defenders is not null then least(list_min(defender_distances_m), 8) end as nearest_defender_m,
    len(list_filter(defender_distances_m, lambda defender_distance_m: defender_distance_m < 3)) as defenders_within_3m,
    len(list_filter(defenders, lambda defender: defender.depth_m < start_depth_m - 1e-6)) as defenders_goal_side,
    len(list_filter(defenders, lambda defender: defender.depth_m < 2.5)) as defenders_on_line
{%- endmacro %}


{#
    An exact crossing point is reduced to its zone, but a recorded zone is never converted to a point. Providers' zones
    are not equal ninths: compared with exact points for the same shots, the centre extends to 2.2 m, and high starts at
    1.8 m.
#}
{% macro select_zone_features() -%}
    coalesce(
        recorded_goal_zone,
        {{ classify_goal_zone('crossing_shooter_right_m', 'crossing_height_m', centre_m=2.2, high_m=1.8) }}
    ) as aim_zone,
    split_part(aim_zone, '_', 1) as zone_height,
    case split_part(aim_zone, '_', 2) when 'left' then -1 when 'centre' then 0 when 'right' then 1 end as zone_side,
    abs(zone_side) as is_zone_wide,
    -zone_side * sin(atan2(start_shooter_right_m, struck_depth_m)) as zone_far_post,
    zone_side * case body_part when 'right_foot' then 1 when 'left_foot' then -1 else 0 end as zone_foot_side
{%- endmacro %}


{% macro select_keeper_features() -%}
    {{ clamp('keeper_depth_m', 0, 12) }} as keeper_off_line_m,
    ln({{ clamp('keeper_along_m', 1, 32) }}) as log_keeper_distance,
    {{ clamp('keeper_along_m / path_m', 0, 1) }} as keeper_path_share,
    {{ clamp('keeper_across_m', 0, 4) }} as keeper_gap_m,
    {{ clamp('atan2(keeper_across_m, greatest(keeper_along_m, 0))', 0, 1.2) }} as keeper_gap_rad,
    -- From the chest, 1 m up, to the ball.
    {{ compute_hypot('keeper_gap_m', 'crossing_height_m - 1') }} as keeper_reach_m,
    -- The lateral gap divided by the time available, for a typical shot of 22 m/s that is anticipated by 0.2 s.
    keeper_gap_m / (greatest(keeper_along_m, 0) / 22 + 0.2) as keeper_dive_mps,
    -- How far short of the ball the keeper ends, moving at a fifth of its speed to the best point of interception.
    {{ clamp('(keeper_along_m + 0.2 * keeper_across_m)', 0, 'path_m') }} as interception_along_m,
    {{ compute_hypot('keeper_across_m', 'interception_along_m - keeper_along_m') }} - 0.2 * interception_along_m
        as keeper_shortfall_m,
    -- 1 for a keeper who can reach the ball, falling to 0 for one who ends 4.5 m short or is not ahead of the shooter.
    {{ clamp('keeper_along_m / 0.6', 0, 1) }} * {{ clamp('(4.5 - keeper_shortfall_m) / 3', 0, 1) }} as keeper_cover
{%- endmacro %}


{% macro select_reference_features() -%}
    {% set crossing = compute_goal_line_crossing_m(
        'start_depth_m', 'start_shooter_right_m', 'end_depth_m', 'end_shooter_right_m'
    ) -%}
    round({{ clamp('abs(' ~ crossing ~ ') / ' ~ convert_yards_to_m(8), 0, 0.5) }}, 6) as goalmouth_dist_from_centre,
    round(end_height_m * {{ compute_goal_line_scale('start_depth_m', 'end_depth_m') }} / {{ convert_yards_to_m(8) }}, 6)
        as goalmouth_z,
    distance_m as distance_to_goal_m
{%- endmacro %}


{% macro select_soccermetrics_features() -%}
    distance_m / {{ compute_hypot(pitch_length_m(), pitch_width_m() ~ ' / 2') }} as relative_distance,
    atan2(-start_shooter_right_m, start_depth_m) / (pi() / 2) as field_angle_shooter_left,
    atan2(crossing_shooter_right_m - start_shooter_right_m, struck_depth_m) / (pi() / 2) as azimuth_shooter_right,
    atan2(
        crossing_height_m - case when body_part = 'head' then 1.8 else 0 end,
        {{ compute_hypot('struck_depth_m', 'crossing_shooter_right_m - start_shooter_right_m') }}
    ) / (pi() / 2) as elevation,
    {{ clamp('shooter_lead', -3, 3) }} as score_lead
{%- endmacro %}
