{{ config(materialized='view') }}

with corrections as (
    {{ select_applied_corrections() }}
),

attempts as (
    select * from {{ ref('cleansheet', 'input_shots') }}
    union all by name
    -- An own goal that is corrected to a shot has no shooter or position.
    select
        own_goals.* exclude (own_goal_id, team_id, scorer_id, scorer_name),
        own_goals.own_goal_id as shot_id,
        corrections.shooting_team_id as team_id
    from {{ ref('cleansheet', 'input_own_goals') }} as own_goals
    inner join corrections
        on {{ make_key('own_goals.provider', 'own_goals.match_id', 'own_goals.own_goal_id') }} = corrections.shot_key
    where corrections.outcome != 'own_goal'
),

staged as (
    select
        *,
        {{ make_key('provider', 'match_id') }} as match_key,
        {{ make_key('provider', 'match_id', 'shot_id') }} as shot_key
    from ({{ apply_tracked_flights('attempts') }})
)

select
    staged.* replace (
        coalesce(corrections.outcome, staged.outcome) as outcome,
        coalesce(corrections.goalkeeper_id, staged.named_goalkeeper_id) as named_goalkeeper_id
    ),
    corrections.shot_key is not null as is_corrected
from staged
left join corrections on staged.shot_key = corrections.shot_key
where corrections.outcome is distinct from 'own_goal'
