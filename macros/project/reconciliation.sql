{#
    Return whether `counted_goals` contradicts `listed_goals`, or null if no score is listed. Data without own goals may
    be short of the score by up to two goals, because one team almost never concedes more own goals in a match.
#}
{% macro contradicts_score(counted_goals, listed_goals, covers_own_goals) -%}
    ({{ listed_goals }} - ({{ counted_goals }}) not between 0 and if({{ covers_own_goals }}, 0, 2))
{%- endmacro %}
