{% macro z_95() -%} 1.959964 {%- endmacro %}


{% macro divide_or_null(numerator, denominator) -%}
    (({{ numerator }}) / nullif({{ denominator }}, 0))
{%- endmacro %}


{% macro count_where(condition) -%}
    count(*) filter (where {{ condition }})
{%- endmacro %}

{% macro sum_or_zero(value, condition='true') -%}
    coalesce(sum({{ value }}) filter (where {{ condition }}), 0)
{%- endmacro %}


{% macro divide_sums(numerator, denominator) -%}
    {{ divide_or_null(
        'sum(' ~ numerator ~ ') filter (where (' ~ denominator ~ ') is not null)',
        'sum(' ~ denominator ~ ') filter (where (' ~ numerator ~ ') is not null)'
    ) }}
{%- endmacro %}

{% macro compute_percentage(numerator, denominator) -%}
    (100 * {{ divide_sums(numerator, denominator) }})
{%- endmacro %}

{% macro compute_per_90(value) -%} (90 * {{ divide_sums(value, 'minutes_played') }}) {%- endmacro %}


{% macro compute_normal_bound(estimate, variance, side) -%}
    ({{ estimate }} + {{ side }} * {{ z_95() }} * sqrt({{ variance }}))
{%- endmacro %}


{% macro compute_wilson_bound(successes, trials, side) -%}
    ((
        {{ successes }} + pow({{ z_95() }}, 2) / 2
        + {{ side }} * {{ z_95() }}
        * sqrt({{ successes }} * (1 - {{ successes }} / {{ trials }}) + pow({{ z_95() }}, 2) / 4)
    ) / ({{ trials }} + pow({{ z_95() }}, 2)))
{%- endmacro %}


{% macro compute_correlation_bound(correlation, pair_count, side) -%}
    tanh(atanh({{ clamp(correlation, -0.999999, 0.999999) }})
        + {{ side }} * {{ z_95() }} / sqrt(greatest({{ pair_count }} - 3, 1)))
{%- endmacro %}


{% macro select_split_half_columns() -%}
    count(*) as keepers,
    corr(odd_half, even_half) as split_half_correlation,
    {{ compute_correlation_bound('corr(odd_half, even_half)', 'count(*)', -1) }} as split_half_correlation_low,
    {{ compute_correlation_bound('corr(odd_half, even_half)', 'count(*)', 1) }} as split_half_correlation_high,
    2 * greatest(corr(odd_half, even_half), 0) / (1 + greatest(corr(odd_half, even_half), 0)) as reliability
{%- endmacro %}

{% macro has_enough_split_halves() -%}
    count(*) >= 8 and isfinite(corr(odd_half, even_half))
{%- endmacro %}


{% macro count_if_recorded(flag, cases) -%}
    (case when count({{ flag }}) > 0 or count({{ cases }}) = 0 then {{ count_where(flag) }} end)
{%- endmacro %}
