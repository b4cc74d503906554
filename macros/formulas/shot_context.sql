{% macro classify_shots(shots) -%}
select
    * replace (case when period = 5 then 'penalty' else play_type end as play_type),
    outcome = 'goal' as is_goal,
    outcome in ('saved', 'saved_to_post') as is_save,
    is_goal or is_save as is_on_target,
    coalesce(period = 5, false) as is_shootout,
    is_shootout or coalesce(play_type = 'penalty', false) as is_penalty,
    {{ get_period_start_minute('period') }} + period_seconds / 60 as match_minute
from {{ shots }}
{%- endmacro %}


{% macro select_shooter_leads(shots, own_goals) -%}
{% set earlier_events = 'order by event_order groups between unbounded preceding and 1 preceding' -%}
select
    match_key,
    shot_id,
    case when event_order is not null then (
        2 * coalesce(sum(goals) over (partition by match_key, team_id {{ earlier_events }}), 0)
        - coalesce(sum(goals) over (partition by match_key {{ earlier_events }}), 0)
    )::integer end as shooter_lead
from (
    select match_key, shot_id, team_id, event_order, (is_goal and not is_shootout)::integer as goals from {{ shots }}
    union all
    select match_key, null, team_id, event_order, -1 from {{ own_goals }}
)
qualify shot_id is not null
{%- endmacro %}


{% macro select_empty_shots() -%}
select
    {% for column in (
        'end_depth_m', 'end_shooter_right_m', 'end_height_m', 'goal_mouth_shooter_right_m', 'duration_s',
        'keeper_depth_m', 'keeper_shooter_right_m',
    ) -%}
    null::double as {{ column }},
    {% endfor -%}
    null::varchar as technique,
    null::varchar as assist_height,
    null::varchar as recorded_goal_zone,
    null::boolean as is_first_time,
    null::boolean as is_deflected,
    null::boolean as has_coarse_positions,
    null::boolean as may_use_provider_xg,
    null::integer as shooter_lead,
    null::struct(depth_m double, shooter_right_m double)[] as defenders
where false
{%- endmacro %}
