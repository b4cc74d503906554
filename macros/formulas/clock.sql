{# Periods are 1 and 2, extra time 3 and 4, and the shoot-out 5. #}

{% macro get_period_start_minute(period) -%}
    ([0, 45, 90, 105, 120][{{ period }}])
{%- endmacro %}


{% macro compute_nominal_minute(period, period_seconds) -%}
    least({{ get_period_start_minute(period) }} + {{ period_seconds }} / 60, [45, 90, 105, 120, 120][{{ period }}])
{%- endmacro %}


{% macro format_match_clock(period, period_seconds) -%}
    printf(
        '%02d:%02d',
        {{ get_period_start_minute(period) }} + floor({{ period_seconds }} / 60)::integer,
        (floor({{ period_seconds }}) - 60 * floor({{ period_seconds }} / 60))::integer
    )
{%- endmacro %}


{% macro compute_end_minute(is_finished, last_period, last_minute) -%}
    (case when not {{ is_finished }} then {{ last_minute }} when {{ last_period }} > 2 then 120 else 90 end)
{%- endmacro %}


{% macro select_period_minutes(is_period_end) -%}
    {% for column, period, nominal in (('half_minutes', 1, 45), ('extra_half_minutes', 3, 15)) -%}
        {% set first = 'max(period_seconds / 60) filter (where period = %d and %s)' % (period, is_period_end) -%}
        {% set second = 'max(period_seconds / 60) filter (where period = %d and %s)' % (period + 1, is_period_end) -%}
        case
            when
                {{ first }} between {{ nominal }} / 3 and {{ nominal }}
                and {{ second }} < {{ clamp(nominal, first ~ ' + 5', first ~ ' + 10') }}
                then 5 * floor(({{ first }} + 1) / 5)
            else {{ nominal }}
        end as {{ column }}{{ ',' if not loop.last }}
    {% endfor %}
{%- endmacro %}


{% macro compute_played_minute(nominal_minute, matches) -%}
    (case when {{ nominal_minute }} is not null then
        {% for start, column, nominal in (
            (0, 'half', 45), (45, 'half', 45), (90, 'extra_half', 15), (105, 'extra_half', 15)
        ) -%}
            {{ clamp(
                '%s - %d' % (nominal_minute, start), 0, 'coalesce(%s.%s_minutes, %d)' % (matches, column, nominal)
            ) }}{{ ' +' if not loop.last }}
        {% endfor -%}
    end)
{%- endmacro %}


{% macro parse_season_start(name) -%}
    (case
        when regexp_full_match({{ name }}, '(19|20)\d\d') then try_strptime({{ name }}, '%Y')
        when regexp_full_match({{ name }}, '(\d\d){1,2} ?[-/–] ?(\d\d){1,2}')
            then try_strptime(regexp_extract({{ name }}, '^\d+') || ' 7', ['%y %m', '%Y %m'])
    end)::date
{%- endmacro %}
