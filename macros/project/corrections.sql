{# Select every row that a correction can target: shots and own goals. For an own goal, team_id conceded it. #}
{% macro select_attempts() -%}
    select
        *,
        {{ make_key('provider', 'match_id', 'shot_id') }} as shot_key
    from (
        select provider, match_id, shot_id, team_id, event_order, period, period_seconds, named_goalkeeper_id,
            outcome, matchless_path
        from {{ ref('cleansheet', 'input_shots') }}
        union all
        select provider, match_id, own_goal_id, team_id, event_order, period, period_seconds, named_goalkeeper_id,
            'own_goal', null
        from {{ ref('cleansheet', 'input_own_goals') }}
    )
{%- endmacro %}


{# Select one row for each corrected shot or own goal. A null outcome or goalkeeper_id means no change. #}
{% macro select_applied_corrections() -%}
    select
        shot_key,
        max(shooting_team_id) as shooting_team_id,
        max(team_id) as defending_team_id,
        max(outcome) as outcome,
        max(goalkeeper_id) as goalkeeper_id
    from {{ ref('cleansheet', 'int_corrections') }}
    where rejection is null
    group by shot_key
{%- endmacro %}
