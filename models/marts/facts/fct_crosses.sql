with crosses as (
    select
        crosses.* exclude (goalkeeper_match_key, match_key, team_key, opponent_key, swing),
        crosses.tagged_swing as swing,
        keepers.goalkeeper_id,
        {{ select_keeper_match_labels() }},
        crosses.delivery_key as cross_key,
        crosses.keeper_response in ('claimed', 'punched') as is_stopped,
        {{ format_match_clock('crosses.period', 'crosses.period_seconds') }} as clock,
        scores.expected_attempt,
        scores.expected_attempt_model_hash
    from {{ ref('cleansheet', 'int_deliveries') }} as crosses
    inner join {{ ref('cleansheet', 'ml_action_scores') }} as scores on crosses.delivery_key = scores.delivery_key
    inner join {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
        on crosses.goalkeeper_match_key = keepers.goalkeeper_match_key
    where crosses.is_cross
)

select {{ select_contract_columns() }} from crosses
order by match_key, event_order
