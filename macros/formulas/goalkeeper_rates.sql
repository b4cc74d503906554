{# fct_metric_reliability detects a rate by its name, which must contain `mean_`, `_per_` or `_percentage`. #}
{% macro select_goalkeeper_rates(divide) -%}
    {% set passes_with_length = 'coalesce(passes_with_length, passes)' -%}
    {% set goal_kicks_with_length = 'coalesce(goal_kicks_with_length, goal_kicks)' -%}
    {% for name, numerator, denominator in [
        ('save_percentage', 'saves', 'shots_on_target'),
        ('expected_save_percentage', 'expected_saves', 'shots_on_target'),
        ('held_percentage', 'saves_held', 'saves_held + saves_parried_safe + saves_parried_into_danger'),
        ('parried_into_danger_percentage', 'saves_parried_into_danger',
            'saves_held + saves_parried_safe + saves_parried_into_danger'),
        ('pass_completion_percentage', 'passes_completed', 'passes'),
        ('launch_percentage', 'passes_launched', passes_with_length),
        ('throw_percentage', 'throws', 'passes'),
        ('goal_kick_launch_percentage', 'goal_kicks_launched', goal_kicks_with_length),
        ('completion_over_expected_percentage', 'completions_over_expected', 'passes_valued'),
        ('pass_into_danger_percentage', 'passes_into_danger', 'passes_completed + goal_kicks_completed'),
        ('possession_ending_well_percentage', 'possessions_ending_well', 'possessions'),
        ('cross_stop_percentage', 'crosses_stopped', 'crosses_faced'),
        ('cross_attempt_over_expected_percentage', 'cross_attempts_over_expected', 'crosses_faced'),
        ('cross_success_percentage', 'crosses_stopped', 'cross_attempts'),
    ] -%}
    100 * {{ divide(numerator, denominator) }} as {{ name }},
    {% endfor -%}
    {% for name, numerator, denominator in [
        ('goals_prevented_per_shot', 'goals_prevented', 'shots_on_target'),
        ('non_penalty_psxg_per_shot', 'non_penalty_psxg_faced', 'non_penalty_shots_on_target'),
        ('positioning_per_shot', 'goals_prevented_positioning', 'shots_on_target'),
        ('reaction_per_shot', 'goals_prevented_reaction', 'shots_on_target'),
        ('psxg_lost_to_position_per_shot', 'psxg_lost_to_position', 'non_penalty_shots_on_target'),
        ('rebound_xg_per_save', 'rebound_xg', 'saves'),
        ('value_added_per_pass', 'pass_value_added', 'passes_valued'),
        ('value_over_expected_per_pass', 'pass_value_over_expected', 'passes_valued'),
        ('sweeps_per_ball_in_behind', 'actions_outside_box', 'balls_in_behind'),
        ('mean_keeper_depth_m', 'keeper_depth_total_m', 'positioned_shots'),
        ('mean_keeper_off_bisector_m', 'keeper_off_bisector_total_m', 'positioned_shots'),
        ('mean_pass_length_m', 'pass_length_total_m', passes_with_length),
        ('mean_goal_kick_length_m', 'goal_kick_length_total_m', goal_kicks_with_length),
        ('mean_defensive_action_distance_m', 'defensive_action_distance_total_m', 'defensive_actions'),
        ('mean_outside_box_distance_m', 'outside_box_distance_total_m', 'actions_outside_box'),
    ] -%}
    {{ divide(numerator, denominator) }} as {{ name }}{{ ',' if not loop.last }}
    {% endfor -%}
{%- endmacro %}
