with staged as (select * from {{ ref('cleansheet', 'input_keeper_actions') }}),

actions as (
    select
        staged.*,
        {{ select_keeper_match_labels() }},
        -- Do not use make_key: action_id already contains a colon, and no other key is derived from action_key.
        keepers.match_key || ':' || staged.action_id as action_key,
        staged.action not in ('error', 'foul', 'yellow_card', 'red_card') as is_defensive_action,
        staged.action = 'error' and keepers.covers_team_shots as has_known_consequence
    from staged
    {{ join_keeper_match('staged') }}
    -- A file filtered to shots has all errors and cards, but only some of the other actions.
    where
        keepers.covers_passes
        or (keepers.covers_keeper_events and staged.action in ('error', 'yellow_card', 'red_card'))
),

attempts as (
    select
        match_key,
        defending_team_id as team_id,
        period,
        period_seconds,
        is_goal
    from {{ ref('cleansheet', 'int_shots') }}
    union all
    select
        match_key,
        team_id,
        period,
        period_seconds,
        true as is_goal
    from {{ ref('cleansheet', 'int_own_goals') }}
),

-- A fumbled shot is logged before the error, so also count a goal up to 3 seconds earlier.
error_outcomes as (
    select
        actions.action_key,
        bool_or(attempts.is_goal) as led_to_goal
    from actions
    inner join attempts
        on
            actions.match_key = attempts.match_key
            and actions.team_id = attempts.team_id
            and actions.period = attempts.period
            and attempts.period_seconds - actions.period_seconds between -3 * attempts.is_goal::integer and 15
    where actions.action = 'error'
    group by all
),

described as (
    select
        actions.*,
        {{ format_match_clock('actions.period', 'actions.period_seconds') }} as clock,
        {{ compute_goal_distance_m('actions.depth_m', 'actions.shooter_right_m') }} as distance_m,
        {{ is_in_penalty_area('actions.depth_m', 'actions.shooter_right_m') }} = false as is_outside_box,
        case when actions.has_known_consequence then error_outcomes.action_key is not null end as led_to_shot,
        case when actions.has_known_consequence then coalesce(error_outcomes.led_to_goal, false) end as led_to_goal
    from actions
    left join error_outcomes on actions.action_key = error_outcomes.action_key
)

select {{ select_contract_columns() }} from described
order by match_key, event_order, action
