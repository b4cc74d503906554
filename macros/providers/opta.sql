{# The acting team attacks x = 100, with y = 100 on its left. #}

{% macro convert_opta_depth_m(x, goal='attacked') -%}
    {{ convert_percent_depth_m(('100 - ' if goal == 'attacked' else '') ~ x, (5.8, 11.5, 17)) }}
{%- endmacro %}

{% macro convert_opta_right_m(y, goal='attacked') -%}
    {{ convert_percent_right_m(('50 - ' ~ y) if goal == 'attacked' else (y ~ ' - 50'), (4.8, 13.2, 28.9)) }}
{%- endmacro %}

{# z = 38 is the underside of the crossbar, and 42 its top. Larger values are not on a height scale, and give null. #}
{% macro convert_opta_height_m(z) -%}
    (case when {{ z }} between 0 and 42 then {{ interpolate_linearly(z, [(0, 0), (38, 2.4384), (42, 2.56)]) }} end)
{%- endmacro %}


{% macro has_opta_qualifier(event, qualifiers) -%}
    list_has_any({{ event }}.qualifier_ids, {{ [qualifiers] if qualifiers is number else qualifiers }})
{%- endmacro %}

{% macro get_opta_qualifier(event, qualifier) -%}
    {{ event }}.qualifier_values[list_position({{ event }}.qualifier_ids, {{ qualifier }})]
{%- endmacro %}

{# Qualifier 280 is how a goal came about, for fantasy games. Some feeds mark an own goal only there. #}
{% macro is_opta_own_goal(event) -%}
    ({{ has_opta_qualifier(event, 28) }} or {{ get_opta_qualifier(event, 280) }} is not distinct from 'OWN_GOAL')
{%- endmacro %}

{# Type 16 is a goal or an own goal, and qualifier 8 means that it was disallowed. #}
{% macro is_opta_goal(event) -%}
    ({{ event }}.type_id = 16 and not {{ has_opta_qualifier(event, 8) }})
{%- endmacro %}

{# Return the value of `qualifier` as a number, or null if it is not numeric or not between `low` and `high`. #}
{% macro parse_opta_number(event, qualifier, low=-10, high=110) -%}
    list_filter(
        [try_cast({{ get_opta_qualifier(event, qualifier) }} as double)],
        lambda number: number between {{ low }} and {{ high }}
    )[1]
{%- endmacro %}

{# Return the meaning of the event's qualifier for `field` that has the lowest precedence in the seed opta_codes. #}
{% macro decode_opta_qualifier(event, field) -%}
    (
        select min_by(codes.meaning, codes.precedence) from {{ ref('cleansheet', 'opta_codes') }} as codes
        where codes.field = '{{ field }}' and list_contains({{ event }}.qualifier_ids, codes.code)
    )
{%- endmacro %}
