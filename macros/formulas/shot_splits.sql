{% macro select_shot_splits(shots, key) -%}
with labelled as (
    select
        *,
        unnest(['one_on_one', 'body_part', 'range', 'phase', 'goal_zone_shooter_view']) as split_type,
        unnest([
            case is_one_on_one when true then 'one_on_one' when false then 'not_one_on_one' end,
            case body_part
                when 'head' then 'header' when 'left_foot' then 'foot' when 'right_foot' then 'foot' else body_part
            end,
            case is_long_range when true then 'long_range' when false then 'in_the_box' end,
            case
                when is_penalty then 'penalty' when is_set_piece then 'set_piece' when not is_set_piece then 'open_play'
            end,
            goal_zone_shooter_view
        ]) as label
    from {{ shots }}
),

totals as (
    select
        {{ key }},
        split_type,
        coalesce(label, 'unknown') as split,
        {% for column in ('provider', 'is_simulated', 'goalkeeper_key', 'goalkeeper_id', 'goalkeeper_name')
            if column != key -%}
        max({{ column }}) as {{ column }},
        {% endfor -%}
        count(*) as shots_on_target,
        {{ count_where('is_save') }} as saves,
        {{ count_where('is_goal') }} as goals_conceded,
        sum(psxg) as psxg_faced,
        sum(goals_prevented) as goals_prevented,
        case when count(league_psxg) = count(*) then sum(league_psxg - is_goal::integer) end
            as goals_prevented_vs_league,
        {{ compute_normal_bound('sum(goals_prevented)', 'sum(psxg * (1 - psxg))', -1) }} as goals_prevented_low,
        {{ compute_normal_bound('sum(goals_prevented)', 'sum(psxg * (1 - psxg))', 1) }} as goals_prevented_high
    from labelled
    group by {{ key }}, split_type, label
)

select * from totals
{%- endmacro %}
