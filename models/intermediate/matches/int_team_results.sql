with shots as (
    select
        match_key,
        defending_team_id as team_id,
        {{ count_where('is_goal and not is_shootout') }} as goals,
        {{ count_where('is_on_target and not is_shootout and goalkeeper_id is null') }} as unattributed_shots
    from {{ ref('cleansheet', 'int_shots') }}
    group by all
),

own_goals as (
    select
        match_key,
        team_id,
        count(*) as goals
    from {{ ref('cleansheet', 'int_own_goals') }}
    group by all
),

counted as (
    select
        sides.*,
        coalesce(shots.unattributed_shots, 0) as unattributed_shots,
        coalesce(shots.goals, 0) + coalesce(own_goals.goals, 0) as event_goals_against,
        case when sides.covers_shots and sides.covers_own_goals then event_goals_against end as counted_goals_against,
        sides.covers_shots
        and {{ contradicts_score('event_goals_against', 'sides.listed_goals_against', 'sides.covers_own_goals') }}
            as contradicts_score
    from {{ ref('cleansheet', 'int_team_matches') }} as sides
    left join shots on sides.match_key = shots.match_key and sides.team_id = shots.team_id
    left join own_goals on sides.match_key = own_goals.match_key and sides.team_id = own_goals.team_id
)

select
    -- A match that contradicts its score has no shot totals. A correction can restore them, but never removes them.
    * replace (
        covers_shots
        and (source_contradicts_score and bool_or(contradicts_score) over (partition by match_key)) is not true
            as covers_shots
    ),
    count(*) filter (where unattributed_shots > 0) over (partition by season_key, team_key)
        as team_matches_unattributed,
    if(contradicts_score, false, counted_goals_against = listed_goals_against) as is_reconciled,
    coalesce(listed_goals_against, case when is_finished then counted_goals_against end) as team_goals_against,
    coalesce(
        listed_goals_for,
        case when is_finished then sum(counted_goals_against) over (partition by match_key) - counted_goals_against end
    ) as team_goals_for
from counted
