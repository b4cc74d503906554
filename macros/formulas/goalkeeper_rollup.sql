{% macro select_goalkeeper_totals(matches, keys, reported_totals=none) -%}
with periods as (
    select
        *,
        1 as matches,
        is_starter::integer as starts,
        (match_result = 'win')::integer as wins,
        (match_result = 'draw')::integer as draws,
        (match_result = 'loss')::integer as losses,
        is_clean_sheet::integer as clean_sheets,
        goals_conceded + own_goals_conceded as goals_against
    from {{ matches }}
    -- Declare the columns that a lake from an earlier version lacks. Reported totals leave them null too.
    union all by name
    select null::integer as passes_with_length, null::integer as goal_kicks_with_length where false
    {% if reported_totals -%}
    union all by name
    from {{ reported_totals }}
    {% endif -%}
),

rolled_up as (
    select
        {{ keys | join(', ') }},
        {% for column in (
            'provider', 'is_simulated', 'goalkeeper_key', 'goalkeeper_id', 'goalkeeper_name', 'goalkeeper_known_as',
            'gender'
        ) if column not in keys -%}
        max({{ column }}) as {{ column }},
        {% endfor -%}
        {% for column in ('team_name', 'competition_name', 'season_name') -%}
        string_agg(distinct {{ column }}, ', ' order by {{ column }}) as {{ column }}s,
        {% endfor -%}
        min(match_date) as first_match_date,
        max(match_date) as last_match_date,
        case when count(matches) = count(*) then sum(matches) end::bigint as matches,
        max(team_matches_unattributed) as team_matches_unattributed,
        {% for name, column in (('shots', 'coalesce(shots_on_target, goals_conceded)'), ('passes', 'passes')) -%}
        case
            when {{ count_where('matches is null and ' ~ column ~ ' is not null') }} = 0
                then {{ sum_or_zero('matches', column ~ ' is not null') }}
        end::bigint as matches_with_{{ name }},
        {% endfor -%}
        {% for column in ('starts', 'wins', 'draws', 'losses', 'clean_sheets') -%}
        case when count(matches) = count(*) then sum({{ column }}) end as {{ column }},
        {% endfor -%}
        {{ compute_percentage('clean_sheets', 'starts') }} as clean_sheet_percentage,
        {{ select_goalkeeper_rates(divide_sums) }},
        {% for column in (
            'shots_on_target', 'saves', 'goals_conceded', 'psxg_faced', 'goals_prevented',
            'passes', 'actions_outside_box', 'errors_leading_to_shot',
        ) -%}
        {{ compute_per_90(column) }} as {{ column }}_per_90,
        {% endfor -%}
        {{ compute_per_90('goals_against') }} as goals_against_per_90,
        -- These are shown beside the shot totals, so they are null unless they cover the same matches.
        {% for column in (
            'goals_prevented_vs_league', 'goals_prevented_positioning', 'goals_prevented_reaction',
            'provider_psxg_faced', 'shots_faced', 'own_goals_conceded', 'penalties_faced', 'penalties_missed',
            'free_kick_goals_conceded', 'corner_goals_conceded',
            'shootout_kicks_faced', 'shootout_saves', 'shootout_goals_conceded',
        ) -%}
        case
            when count({{ column }}) = count(coalesce(goals_prevented, shots_on_target)) then sum({{ column }})
        end as {{ column }},
        {% endfor -%}
        {% for column in (
            'minutes_played', 'shots_on_target', 'saves', 'goals_conceded',
            'psxg_faced', 'psxg_variance', 'goals_prevented', 'expected_saves',
            'non_penalty_shots_on_target', 'non_penalty_goals_conceded', 'non_penalty_psxg_faced',
            'non_penalty_goals_prevented', 'penalties_conceded', 'penalties_saved',
            'saves_held', 'saves_parried_safe', 'saves_parried_into_danger', 'rebounds', 'rebound_xg', 'rebound_goals',
            'positioned_shots', 'psxg_lost_to_position',
            'passes', 'passes_completed', 'passes_launched', 'passes_launched_completed', 'throws',
            'goal_kicks', 'goal_kicks_completed', 'goal_kicks_launched', 'goal_kicks_launched_completed',
            'passes_valued', 'completions_over_expected', 'pass_value_added', 'pass_value_over_expected',
            'passes_under_pressure', 'passes_into_danger', 'possessions', 'possessions_ending_well',
            'crosses_faced', 'crosses_claimed', 'crosses_punched', 'crosses_missed', 'crosses_stopped',
            'cross_attempts', 'expected_cross_attempts', 'cross_attempts_over_expected',
            'balls_in_behind', 'defensive_actions', 'actions_outside_box',
            'errors_leading_to_shot', 'errors_leading_to_goal', 'fouls', 'yellow_cards', 'red_cards',
        ) -%}
        sum({{ column }}) as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from periods
    group by {{ keys | join(', ') }}
)

select
    *,
    {{ compute_normal_bound('goals_prevented', 'psxg_variance', -1) }} as goals_prevented_low,
    {{ compute_normal_bound('goals_prevented', 'psxg_variance', 1) }} as goals_prevented_high
from rolled_up
{%- endmacro %}
