{% set goalkeeper_id = 'coalesce(own_goals.named_goalkeeper_id, spells.goalkeeper_id, assigned.goalkeeper_id)' %}

with corrections as (
    {{ select_applied_corrections() }}
),

staged as (
    select * from {{ ref('cleansheet', 'input_own_goals') }}
    union all by name
    -- A shot that is corrected to an own goal has no scorer.
    select
        shots.provider,
        shots.match_id,
        shots.shot_id as own_goal_id,
        shots.event_order,
        shots.period,
        shots.period_seconds,
        shots.named_goalkeeper_id,
        corrections.defending_team_id as team_id
    from {{ ref('cleansheet', 'input_shots') }} as shots
    inner join corrections on {{ make_key('shots.provider', 'shots.match_id', 'shots.shot_id') }} = corrections.shot_key
    where corrections.outcome = 'own_goal'
),

own_goals as (
    select
        staged.* replace (coalesce(corrections.goalkeeper_id, staged.named_goalkeeper_id) as named_goalkeeper_id),
        {{ make_key('staged.provider', 'staged.match_id') }} as match_key
    from staged
    left join corrections
        on {{ make_key('staged.provider', 'staged.match_id', 'staged.own_goal_id') }} = corrections.shot_key
    where coalesce(corrections.outcome = 'own_goal', true)
)

select
    own_goals.* exclude (named_goalkeeper_id),
    {{ make_key('own_goals.match_key', 'own_goals.own_goal_id') }} as own_goal_key,
    {{ goalkeeper_id }} as goalkeeper_id,
    {{ make_key('own_goals.provider', goalkeeper_id) }} as goalkeeper_key
from own_goals
left join {{ ref('cleansheet', 'int_assigned_keepers') }} as assigned
    on {{ make_key('own_goals.match_key', 'own_goals.own_goal_id') }} = assigned.shot_key
{{ join_keeper_in_goal('own_goals', 'own_goals.team_id') }}
