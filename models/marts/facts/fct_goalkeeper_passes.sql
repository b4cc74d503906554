with passes as (
    select
        passes.* exclude (goalkeeper_match_key, match_key, team_key, opponent_key, pass_type),
        passes.recorded_pass_type as pass_type,
        {{ select_keeper_match_labels() }},
        scores.expected_completion,
        scores.expected_completion_model_hash,
        {{ get_threat('passes.start_depth_m', 'passes.start_shooter_right_m') }} as start_threat,
        {{ get_threat('passes.end_depth_m', 'passes.end_shooter_right_m') }} as end_threat,
        {{ get_threat(pitch_length_m() ~ ' - passes.end_depth_m', 'passes.end_shooter_right_m') }} as opponent_threat
    from {{ ref('cleansheet', 'int_pass_features') }} as passes
    inner join {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
        on passes.goalkeeper_match_key = keepers.goalkeeper_match_key
    left join {{ ref('cleansheet', 'ml_action_scores') }} as scores on passes.pass_key = scores.pass_key
),

valued as (
    select
        *,
        {{ format_match_clock('period', 'period_seconds') }} as clock,
        is_completed::integer - expected_completion as completion_over_expected,
        case
            when is_completed then end_threat - start_threat
            when is_contested_pass then -opponent_threat - start_threat
        end as value_added,
        completion_over_expected * (end_threat + opponent_threat) as value_over_expected,
        {{ make_key('match_key', 'possession') }} as possession_key
    from passes
)

select {{ select_contract_columns() }} from valued
order by match_key, event_order
