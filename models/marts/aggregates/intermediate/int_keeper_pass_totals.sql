{{ config(materialized='view') }}

select
    keepers.goalkeeper_match_key,
    {% for plural, singular, kind in [
        ('passes', 'pass', "passes.pass_key is not null and passes.pass_type is distinct from 'goal_kick'"),
        ('goal_kicks', 'goal_kick', "passes.pass_type = 'goal_kick'"),
    ] %}
        {{ count_where(kind) }} as {{ plural }},
        {{ count_where(kind ~ ' and passes.is_completed') }} as {{ plural }}_completed,
        {{ count_where(kind ~ ' and passes.length_m is not null') }} as {{ plural }}_with_length,
        {% for name, aggregate in [
            (plural ~ '_launched', count_where(kind ~ ' and passes.is_launched')),
            (plural ~ '_launched_completed', count_where(kind ~ ' and passes.is_launched and passes.is_completed')),
            (singular ~ '_length_total_m', sum_or_zero('passes.length_m', kind)),
        ] %}
            case when {{ plural }}_with_length > 0 or {{ count_where(kind) }} = 0 then {{ aggregate }} end
                as {{ name }},
        {% endfor %}
    {% endfor %}
    {{ count_where("passes.pass_type = 'throw'") }} as throws,
    count(passes.value_over_expected) as passes_valued,
    {{ sum_or_zero('passes.completion_over_expected') }} as completions_over_expected,
    {{ sum_or_zero('passes.value_added') }} as pass_value_added,
    {{ sum_or_zero('passes.value_over_expected') }} as pass_value_over_expected,
    {{ count_if_recorded('passes.is_under_pressure', 'passes.pass_key') }} as passes_under_pressure,
    {{ count_if_recorded('passes.is_into_danger', 'case when passes.is_completed then 1 end') }} as passes_into_danger,
    case when count(passes.possession_key) = count(passes.pass_key) then count(distinct passes.possession_key) end
        as possessions,
    case
        when count(passes.possession_key) = count(passes.pass_key)
            then count(distinct passes.possession_key) filter (where passes.does_possession_end_well)
    end as possessions_ending_well
from {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
left join {{ ref('cleansheet', 'fct_goalkeeper_passes') }} as passes
    on keepers.goalkeeper_match_key = passes.goalkeeper_match_key
where keepers.covers_passes
group by keepers.goalkeeper_match_key
