{#
    Opta's and Wyscout's coordinates run from 0 to 100 on both axes, on a pitch whose markings are not to scale. A
    position is therefore interpolated between `knots`, each a pair of (provider units, yards).
#}

{% macro interpolate_linearly(value, knots) -%}
    (case
        {% for low in knots[:-1] -%}
        {% set high = knots[loop.index] -%}
        when {{ value }} {{ 'is not null' if loop.last else '<= ' ~ high[0] }}
            then {{ low[1] }} + ({{ value }} - {{ low[0] }}) * {{ (high[1] - low[1]) / (high[0] - low[0]) }}::double
        {% endfor -%}
    end)
{%- endmacro %}


{# `markings` are the six-yard line, the penalty spot and the edge of the penalty area, in provider units. #}
{% macro convert_percent_depth_m(from_goal_line, markings) -%}
    {% set goal_area, spot, area = markings -%}
    {{ convert_yards_to_m(interpolate_linearly('(' ~ from_goal_line ~ ')', [
        (0, 0), (goal_area, 6), (spot, 12), (area, 18),
        (100 - area, 102), (100 - spot, 108), (100 - goal_area, 114), (100, 120)
    ])) }}
{%- endmacro %}

{# `markings` are the post and the sides of the six-yard box and penalty area, in provider units from the centre. #}
{% macro convert_percent_right_m(from_middle, markings) -%}
    {% set post, goal_area, area = markings -%}
    {{ convert_yards_to_m('sign(' ~ from_middle ~ ') * ' ~ interpolate_linearly(
        'abs(' ~ from_middle ~ ')', [(0, 0), (post, 4), (goal_area, 10), (area, 22), (50, 40)]
    )) }}
{%- endmacro %}
