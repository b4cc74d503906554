{#
    Select the matches in `shots` that have the keeper's position for at least half of their non-penalty saves. Some
    feeds record it only for goals, and a sum or a fit over goals alone would be biased.
#}
{% macro select_positioned_matches(shots) -%}
    {% set save = 'is_save and not is_penalty' -%}
    (
        select match_key from {{ shots }}
        group by match_key
        having
            count(keeper_depth_m) > 0
            and 2 * {{ count_where(save ~ ' and keeper_depth_m is not null') }} >= {{ count_where(save) }}
    )
{%- endmacro %}
