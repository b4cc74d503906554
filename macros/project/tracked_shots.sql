{#
    Select `shots`, replacing the recorded path with the tracked flight where the fit is good. A tracked flight ends on
    the goal line for both goals and saves, so it needs no projection. The start point and the defenders' positions
    still come from the events.
#}
{% macro apply_tracked_flights(shots) -%}
    {% set is_good = "flights.flight_fit = 'good'" -%}
    {% set path_m = compute_hypot(
        'recorded.start_depth_m', 'flights.flight_shooter_right_m - recorded.start_shooter_right_m'
    ) -%}
    select
        recorded.* replace (
            {% for column, measured in {
                'end_depth_m': '0',
                'end_shooter_right_m': 'flights.flight_shooter_right_m',
                'goal_mouth_shooter_right_m': 'flights.flight_shooter_right_m',
                'end_height_m': 'flights.flight_height_m',
                'duration_s': path_m ~ ' / flights.flight_speed_mps',
                'recorded_goal_zone': 'null',
                'has_coarse_positions': 'false',
            }.items() -%}
                case when {{ is_good }} then {{ measured }} else recorded.{{ column }} end as {{ column }},
            {% endfor -%}
            coalesce(flights.flight_keeper_depth_m, recorded.keeper_depth_m) as keeper_depth_m,
            coalesce(flights.flight_keeper_shooter_right_m, recorded.keeper_shooter_right_m) as keeper_shooter_right_m
        ),
        case when {{ is_good }} then 'tracking' else 'events' end as flight_source,
        flights.flight_fit,
        flights.flight_frames,
        flights.flight_error_m,
        flights.flight_residual_m,
        case when {{ is_good }} then flights.flight_speed_mps end as flight_speed_mps,
        case
            when flights.flight_keeper_depth_m is not null then 'tracking'
            when recorded.keeper_depth_m is not null then 'events'
        end as keeper_position_source
    from {{ shots }} as recorded
    left join {{ ref('cleansheet', 'int_shot_flights') }} as flights
        on {{ make_key('recorded.provider', 'recorded.match_id', 'recorded.shot_id') }} = flights.shot_key
{%- endmacro %}
