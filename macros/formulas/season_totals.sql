{#
    A shift in the league's log-odds changes each shot's psxg roughly in proportion to its variance, so distribute the
    league's total by psxg_variance.
#}
{% macro subtract_league_level(totals, season_key) -%}
    ({{ totals }}.goals_prevented - {{ totals }}.psxg_variance * coalesce(
        {{ divide_or_null(
            'sum(' ~ totals ~ '.goals_prevented) over (partition by ' ~ season_key ~ ')',
            'sum(' ~ totals ~ '.psxg_variance) over (partition by ' ~ season_key ~ ')'
        ) }},
        0
    ))
{%- endmacro %}


{#
    Shots of equal difficulty would give psxg * (1 - psxg / shots). Real shots vary, which leaves 0.6 of that, for both
    xGOT on 17,115 shots and this project's psxg. The lower bound applies where rounding has made psxg 0 or `shots`.
#}
{% macro estimate_psxg_variance(psxg, shots) -%}
    (case
        when {{ psxg }} is not null and {{ shots }} = 0 then 0
        when {{ shots }} > 0 and {{ psxg }} is not null
            then greatest(0.6 * {{ psxg }} * (1 - {{ psxg }} / {{ shots }}), 0.02)
    end)
{%- endmacro %}
