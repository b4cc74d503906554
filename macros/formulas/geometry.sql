{#
    Coordinates are metres from the centre of the attacked goal. `depth` runs out from the goal line, and `right` is
    positive on the shooter's right. The goal is 8 yards by 8 feet.
#}

{% macro convert_yards_to_m(yards) -%} (0.9144::double * ({{ yards }})) {%- endmacro %}

{% macro half_goal_width_m() -%} {{ convert_yards_to_m(4) }} {%- endmacro %}

{% macro goal_height_m() -%} {{ convert_yards_to_m('8 / 3') }} {%- endmacro %}

{% macro pitch_length_m() -%} {{ convert_yards_to_m(120) }} {%- endmacro %}

{% macro pitch_width_m() -%} {{ convert_yards_to_m(80) }} {%- endmacro %}


{# Not `least` and `greatest`, which ignore nulls and would turn an unknown value into a bound. #}
{% macro clamp(value, low, high) -%}
    (case
        when {{ value }} < {{ low }} then {{ low }}
        when {{ value }} > {{ high }} then {{ high }}
        else {{ value }}
    end)
{%- endmacro %}


{% macro compute_hypot(a, b) -%}
    sqrt(({{ a }}) * ({{ a }}) + ({{ b }}) * ({{ b }}))
{%- endmacro %}


{% macro compute_goal_distance_m(depth, right) -%}
    {{ compute_hypot(depth, right) }}
{%- endmacro %}


{% macro compute_goal_angle_rad(depth, right) -%}
    abs(atan2(
        2 * {{ half_goal_width_m() }} * ({{ depth }}),
        pow({{ depth }}, 2) + pow({{ right }}, 2) - pow({{ half_goal_width_m() }}, 2)
    ))
{%- endmacro %}


{% macro compute_bisector_rad(depth, right) -%}
    ((
        atan2({{ half_goal_width_m() }} - ({{ right }}), {{ depth }})
        + atan2(-{{ half_goal_width_m() }} - ({{ right }}), {{ depth }})
    ) / 2)
{%- endmacro %}


{% macro project_along_line_m(depth, right, direction, point_depth, point_right) -%}
    ((({{ depth }}) - ({{ point_depth }})) * cos({{ direction }})
        + (({{ point_right }}) - ({{ right }})) * sin({{ direction }}))
{%- endmacro %}

{% macro project_right_of_line_m(depth, right, direction, point_depth, point_right) -%}
    ((({{ point_right }}) - ({{ right }})) * cos({{ direction }})
        - (({{ depth }}) - ({{ point_depth }})) * sin({{ direction }}))
{%- endmacro %}


{% macro compute_goal_line_scale(depth, end_depth) -%}
    (case
        when round(({{ depth }}) - ({{ end_depth }}), 6) > round({{ convert_yards_to_m(0.1) }}, 6)
            then ({{ depth }}) / (({{ depth }}) - ({{ end_depth }}))
        when ({{ depth }}) - ({{ end_depth }}) is not null then 1
    end)
{%- endmacro %}


{% macro compute_goal_line_crossing_m(depth, right, end_depth, end_right) -%}
    (({{ right }}) + (({{ end_right }}) - ({{ right }})) * {{ compute_goal_line_scale(depth, end_depth) }})
{%- endmacro %}


{% macro is_in_penalty_area(depth, right) -%}
    (round({{ depth }} - {{ convert_yards_to_m(18) }}, 6) <= 0
        and round(abs({{ right }}) - {{ convert_yards_to_m(22) }}, 6) <= 0)
{%- endmacro %}


{% macro classify_goal_zone(right, height, centre_m=none, high_m=none) -%}
    (case
        when {{ height }} < {{ goal_height_m() }} / 3 then 'low'
        when {{ height }} < {{ high_m or goal_height_m() ~ ' * 2 / 3' }} then 'middle'
        when {{ height }} is not null then 'high'
    end || '_' || {{ classify_goal_side(right, centre_m) }})
{%- endmacro %}

{% macro classify_goal_side(right, centre_m=none) -%}
    (case
        when abs({{ right }}) <= {{ centre_m or half_goal_width_m() ~ ' / 3' }} then 'centre'
        when {{ right }} < 0 then 'left'
        when {{ right }} > 0 then 'right'
    end)
{%- endmacro %}


{% macro mirror_side(side) -%}
    (case {{ side }} when 'left' then 'right' when 'right' then 'left' when 'centre' then 'centre' end)
{%- endmacro %}


{# Five decimal places represent a tenth of a yard exactly. #}
{% macro serialize_positions(players) -%}
    to_json(list_transform({{ players }}, lambda player: [round(player.depth_m, 5), round(player.shooter_right_m, 5)]))
{%- endmacro %}

{% macro parse_positions(text) -%}
    list_transform({{ text }}::json::double[][], lambda player: {'depth_m': player[1], 'shooter_right_m': player[2]})
{%- endmacro %}
