{% set shot_columns = (
    'goals_conceded', 'own_goals_conceded', 'psxg_faced', 'provider_psxg_faced', 'psxg_variance', 'goals_prevented',
    'goals_prevented_vs_league', 'skill_shots_on_target', 'penalties_conceded', 'free_kick_goals_conceded',
    'corner_goals_conceded',
) %}
{% set standard_columns = ('shots_on_target', 'saves', 'penalties_faced', 'penalties_saved', 'penalties_missed') %}

with reported as (
    select
        *,
        goalkeeper_key as career_key,
        goalkeeper_name as goalkeeper_known_as,
        psxg_faced as provider_psxg_faced,
        psxg_faced - goals_conceded as goals_prevented,
        coalesce(shots_on_target, estimated_shots_on_target) as skill_shots_on_target,
        {{ estimate_psxg_variance('psxg_faced', 'skill_shots_on_target') }} as psxg_variance
    from {{ ref('cleansheet', 'int_reported_seasons') }}
),

seasons as (
    select
        reported.*,
        case
            when leagues.is_fair_sample then {{ subtract_league_level('reported', 'reported.season_key') }}
        end as goals_prevented_vs_league,
        reported.psxg_faced is not null and reported.is_career_psxg_model as has_career_psxg
    from reported
    inner join {{ ref('cleansheet', 'int_seasons') }} as leagues on reported.season_key = leagues.season_key
)

select
    *,
    'season' as level
from seasons
union all by name
-- A career's shots, goals and PSxG must be from the same seasons, and its PSxG from one model.
select
    * replace (
        {% for column in shot_columns %}
            case
                when
                    has_career_psxg
                    {% if column.endswith('conceded') %}or not bool_or(has_career_psxg) over career{% endif %}
                    then {{ column }}
            end as {{ column }},
        {% endfor %}
        {% for column in standard_columns %}
            case
                when
                    not bool_or(has_career_psxg) over career
                    or (has_career_psxg and not bool_or(has_career_psxg and {{ column }} is null) over career)
                    then {{ column }}
            end as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    ),
    'career' as level
from seasons
window career as (partition by goalkeeper_key)
