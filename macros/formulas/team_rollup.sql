{% macro select_team_totals(sides, shots) -%}
with team_matches as (
    select
        match_key,
        defending_team_key as team_key,
        count(*) as shots_on_target,
        {{ count_where('is_goal') }} as goals_conceded,
        sum(psxg) as psxg_faced,
        sum(psxg * (1 - psxg)) as psxg_variance,
        count(provider_psxg) as provider_shots,
        sum(provider_psxg) as provider_psxg_faced,
        count(goalkeeper_id) < count(*) as is_unattributed
    from {{ shots }}
    where is_on_target and not is_shootout
    group by all
),

rolled_up as (
    select
        sides.season_key,
        sides.team_key,
        {% for column in (
            'provider', 'is_simulated', 'gender', 'competition_id', 'competition_name', 'season_id', 'season_name',
            'team_id', 'team_name',
        ) -%}
        max(sides.{{ column }}) as {{ column }},
        {% endfor -%}
        count(*) as matches,
        {{ count_where('sides.covers_shots') }} as matches_with_shots,
        {{ count_where('team_matches.is_unattributed') }} as team_matches_unattributed,
        {% for column in ('shots_on_target', 'goals_conceded', 'psxg_faced', 'psxg_variance') -%}
        sum(coalesce(team_matches.{{ column }}, 0)) filter (where sides.covers_shots) as {{ column }},
        {% endfor -%}
        case
            when sum(team_matches.provider_shots) = sum(team_matches.shots_on_target)
                then sum(team_matches.provider_psxg_faced)
        end as provider_psxg_faced
    from {{ sides }} as sides
    left join team_matches
        on sides.match_key = team_matches.match_key and sides.team_key = team_matches.team_key and sides.covers_shots
    group by sides.season_key, sides.team_key
)

select
    *,
    shots_on_target - goals_conceded as saves,
    100 * {{ divide_or_null('saves', 'shots_on_target') }} as save_percentage,
    psxg_faced - goals_conceded as goals_prevented,
    {{ compute_normal_bound('goals_prevented', 'psxg_variance', -1) }} as goals_prevented_low,
    {{ compute_normal_bound('goals_prevented', 'psxg_variance', 1) }} as goals_prevented_high
from rolled_up
{%- endmacro %}
