{# Look up the expected threat `length_m` from the own goal line and `right_m` off centre. The grid is symmetric. #}
{% macro get_threat(length_m, right_m) -%}
    (
        select list(grid.threat order by grid.length_cell, grid.width_cell)
        from {{ ref('cleansheet', 'threat_grid') }} as grid
    )[(
        1 + 12 * {{ clamp('floor(16 * (' ~ length_m ~ ') / ' ~ pitch_length_m() ~ ')', 0, 15) }}
        + {{ clamp('floor(6 + 12 * abs(' ~ right_m ~ ') / ' ~ pitch_width_m() ~ ')', 6, 11) }}
    )::integer]
{%- endmacro %}
