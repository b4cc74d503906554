{{ config(materialized='view') }}

with totals as (
    select
        keepers.goalkeeper_match_key,
        keepers.covers_keeper_events,
        keepers.match_key in {{ select_positioned_matches(ref('cleansheet', 'fct_shots')) }} as covers_positions,
        {% for handling in ('held', 'parried_safe', 'parried_into_danger') %}
            {{ count_if_recorded("shots.save_handling = '" ~ handling ~ "'", 'case when shots.is_save then 1 end') }}
                as saves_{{ handling }},
        {% endfor %}
        count(shots.rebound_shot_key) as rebounds,
        {{ sum_or_zero('shots.rebound_xg') }} as rebound_xg,
        {{ count_where('shots.is_rebound_scored') }} as rebound_goals,
        {{ count_where('not shots.is_penalty and shots.keeper_off_bisector_m is not null') }} as positioned_shots,
        {{ sum_or_zero('shots.keeper_depth_m', 'not shots.is_penalty and shots.keeper_off_bisector_m is not null') }}
            as keeper_depth_total_m,
        {{ sum_or_zero('shots.keeper_off_bisector_m', 'not shots.is_penalty') }} as keeper_off_bisector_total_m,
        case
            when bool_or(count(shots.psxg_lost_to_position) > 0) over (partition by keepers.match_key)
                then {{ sum_or_zero('shots.psxg_lost_to_position') }}
        end as psxg_lost_to_position
    from {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
    left join {{ ref('cleansheet', 'fct_shots') }} as shots
        on keepers.goalkeeper_match_key = shots.goalkeeper_match_key and not shots.is_shootout
    where keepers.covers_shots
    group by keepers.goalkeeper_match_key, keepers.match_key, keepers.covers_keeper_events
)

select
    {% for column in (
        'saves_held', 'saves_parried_safe', 'saves_parried_into_danger', 'rebounds', 'rebound_xg', 'rebound_goals'
    ) %}
        case when covers_keeper_events then {{ column }} end as {{ column }},
    {% endfor %}
    {% for column in (
        'positioned_shots', 'keeper_depth_total_m', 'keeper_off_bisector_total_m', 'psxg_lost_to_position'
    ) %}
        case when covers_positions then {{ column }} end as {{ column }},
    {% endfor %}
    goalkeeper_match_key
from totals
