{% set standard_columns = (
    'matches', 'starts', 'minutes', 'shots_on_target', 'saves', 'wins', 'draws', 'losses', 'clean_sheets',
    'penalties_faced', 'penalties_saved', 'penalties_missed',
) %}

with file_rows as (select * from {{ ref('cleansheet', 'base_fbref__rows') }}),

-- Join the standard table to the advanced one, unless the goals or minutes show that they are from different days.
joined as (
    select
        preferred.* replace (
            {% for column in standard_columns %}
                coalesce(preferred.{{ column }}, standard.{{ column }}) as {{ column }}{{ ',' if not loop.last }}
            {% endfor %}
        )
    from file_rows as preferred
    left join file_rows as standard
        on
            preferred.competition_id = standard.competition_id
            and preferred.season_name = standard.season_name
            and preferred.goalkeeper_id = standard.goalkeeper_id
            and preferred.goals_against = standard.goals_against
            and coalesce(abs(preferred.minutes_played - standard.minutes_played) < 6, true)
            and standard.saves is not null
    where preferred.preferred_path is null
    qualify
        row_number() over (
            partition by preferred.competition_id, preferred.season_name, preferred.team_id, preferred.goalkeeper_id
            order by preferred.team_id != standard.team_id, standard.priority
        ) = 1
),

derived as (
    select
        *,
        -- GA includes own goals, and PSxG+/- does not.
        coalesce(own_goals, abs(round(psxg_net - psxg + goals_against)), if(goals_against = 0, 0, null))
            as own_goal_count,
        goals_against - own_goal_count as goals_conceded
    from joined
)

select
    provider,
    competition_id,
    competition_name,
    gender,
    replace(season_name, '/', '-') as season_id,
    season_name,
    team_id,
    team_name,
    goalkeeper_id,
    player_name as goalkeeper_name,
    nationality,
    coalesce(minutes, minutes_played) as minutes_played,
    {% for column in (
        'matches', 'starts', 'wins', 'draws', 'losses', 'clean_sheets', 'saves', 'goals_against', 'goals_conceded',
        'penalties_faced', 'penalties_conceded', 'penalties_saved', 'penalties_missed', 'passes', 'throws',
        'goal_kicks', 'crosses_faced', 'crosses_stopped', 'actions_outside_box',
    ) %}
        {{ column }}::bigint as {{ column }},
    {% endfor %}
    own_goal_count::bigint as own_goals_conceded,
    free_kick_goals::bigint as free_kick_goals_conceded,
    corner_goals::bigint as corner_goals_conceded,
    -- SoTA is a fallback: Opta's includes shots that a defender cleared, and StatsBomb's omits scored penalties.
    coalesce(saves + goals_conceded, shots_on_target)::bigint as shots_on_target,
    -- PSxG/SoT omits penalties, whose PSxG is about 0.95 for each that was scored. It is typically 0.3.
    greatest(
        round((psxg - 0.95 * coalesce(penalties_conceded, 0)) / coalesce(nullif(psxg_per_shot, 0), 0.3)),
        ceil(psxg + 0.05) * sign(psxg),
        goals_conceded
    )::bigint as estimated_shots_on_target,
    case when goals_conceded is not null then psxg end as psxg_faced,
    psxg_model,
    model_rank = min(if(psxg is null, null, model_rank)) over () as is_career_psxg_model,
    psxg_per_shot as non_penalty_psxg_per_shot,
    round(passes * pass_launch_percentage / 100)::bigint as passes_launched,
    round(goal_kicks * goal_kick_launch_percentage / 100)::bigint as goal_kicks_launched,
    {{ convert_yards_to_m('passes * pass_length_yd') }} as pass_length_total_m,
    {{ convert_yards_to_m('goal_kicks * goal_kick_length_yd') }} as goal_kick_length_total_m,
    {{ convert_yards_to_m('action_distance_yd') }} as mean_defensive_action_distance_m
from derived
