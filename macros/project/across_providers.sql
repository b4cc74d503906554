{#
    Select the rows of `relation` (keeper matches or shots) that count in a career, with the career's key, id and name
    in place of the keeper's. `extra_columns` are replaced too.
#}
{% macro select_career_rows(relation, extra_columns=()) -%}
    (
        select keeper_rows.* replace (
            {% for column in ('provider', 'goalkeeper_id', 'goalkeeper_name') + extra_columns -%}
            careers.{{ column }} as {{ column }},
            {% endfor -%}
            careers.career_key as goalkeeper_key
        )
        from {{ relation }} as keeper_rows
        inner join {{ ref('cleansheet', 'int_career_matches') }} as careers
            on keeper_rows.goalkeeper_match_key = careers.goalkeeper_match_key
        where careers.counts_in_career
    )
{%- endmacro %}


{# Strip case, accents and punctuation from `name`. Return null for a placeholder made from `id`: `7` or `Team 7`. #}
{% macro normalize_team_name(name, id) -%}
    case
        when {{ name }} != 'Team ' || {{ id }} and not ({{ name }} = {{ id }} and regexp_full_match({{ id }}, '\d+'))
            then nullif({{ normalize_name(name) }}, '')
    end
{%- endmacro %}


{# Count the `minutes` within 1 of any of `other_minutes`. The tolerance allows for providers that round to minutes. #}
{% macro count_matching_minutes(minutes, other_minutes) -%}
    len(list_filter({{ minutes }}, lambda a: len(list_filter({{ other_minutes }}, lambda b: abs(a - b) <= 1)) > 0))
{%- endmacro %}


{# Select the reported season totals that count at `level`, which is season or career. #}
{% macro select_reported_totals(level) -%}
    (from {{ ref('cleansheet', 'int_reported_totals') }} where level = '{{ level }}')
{%- endmacro %}
