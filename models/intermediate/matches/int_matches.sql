{% set goal_count =
    'len(list_filter(coalesce(match_goals, []), lambda goal: (goal.team_id = {}_team_id) != goal.is_own_goal))'
%}

with goals as (
    select
        provider,
        match_id,
        team_id,
        false as is_own_goal
    from {{ ref('cleansheet', 'input_shots') }}
    where outcome = 'goal' and period is distinct from 5
    union all
    select
        provider,
        match_id,
        team_id,
        true as is_own_goal
    from {{ ref('cleansheet', 'input_own_goals') }}
),

goal_lists as (
    select
        provider,
        match_id,
        list({ 'team_id': team_id, 'is_own_goal': is_own_goal }) as match_goals
    from goals
    group by all
),

matches as (
    select
        matches.*,
        (
            {{ contradicts_score(goal_count.format('home'), 'home_score', 'covers_own_goals is not false') }} is true
            and coalesce(away_team_id != uncovered_team_id, coalesce(away_team_id, uncovered_team_id) is not null)
        ) or (
            {{ contradicts_score(goal_count.format('away'), 'away_score', 'covers_own_goals is not false') }} is true
            and coalesce(home_team_id != uncovered_team_id, coalesce(home_team_id, uncovered_team_id) is not null)
        ) as source_contradicts_score
    from {{ ref('cleansheet', 'input_matches') }} as matches
    left join goal_lists on matches.provider = goal_lists.provider and matches.match_id = goal_lists.match_id
)

select
    * replace (
        coalesce(competition_name, 'Unknown competition') as competition_name,
        coalesce(season_name, 'Unknown season') as season_name,
        {{ compute_played_minute('end_minute', 'matches') }} as end_minute,
        coalesce(is_home_known, true) as is_home_known,
        coalesce(covers_own_goals, true) as covers_own_goals,
        coalesce(covers_cards, true) as covers_cards,
        coalesce(covers_errors, true) as covers_errors
    ),
    {{ make_key('provider', 'match_id') }} as match_key,
    {{ make_key('provider', "coalesce(competition_id, 'unknown')", "coalesce(season_id, 'unknown')") }} as season_key,
    provider = 'simulated' as is_simulated
from matches
