{% set min_shots = 6 %}

-- Providers share no ids and spell team names differently, but they agree on the times of shots.
-- This model reads the input layer, because a copy can supply the keeper of a shot.
with shots as (
    select
        attempts.provider,
        attempts.match_id,
        if(attempts.outcome = 'own_goal', sides.opponent_id, attempts.team_id) as team_id,
        list(attempts.period * 1000 + attempts.period_seconds / 60)
        filter (where attempts.period_seconds is not null and attempts.outcome != 'own_goal') as minutes,
        {{ count_where("attempts.outcome in ('goal', 'own_goal')") }} as goals
    from ({{ select_attempts() }}) as attempts
    inner join {{ ref('cleansheet', 'int_team_matches') }} as sides
        on
            attempts.provider = sides.provider
            and attempts.match_id = sides.match_id
            and attempts.team_id = sides.team_id
    where attempts.period is distinct from 5
    group by all
),

mapped_keepers as (
    select * from {{ ref('cleansheet', 'stg_user_inputs__keeper_mapping') }}
    qualify count(distinct person) over (partition by provider, goalkeeper_id) = 1
),

sides as (
    select
        sides.match_key,
        sides.provider,
        sides.match_id,
        sides.team_id,
        sides.opponent_id,
        sides.match_date,
        concat_ws(' ', sides.competition_name, sides.team_name, sides.opponent_name) as all_names,
        coalesce(sides.gender, {{ infer_gender('all_names') }}) as gender,
        {{ infer_age_limit('all_names') }} as age_limit,
        sides.is_finished and sides.covers_shots and sides.covers_own_goals as has_every_goal,
        coalesce(sides.listed_goals_for, case when has_every_goal then coalesce(taken.goals, 0) end) as team_goals_for,
        coalesce(sides.listed_goals_against, case when has_every_goal then coalesce(faced.goals, 0) end)
            as team_goals_against,
        {{ normalize_team_name('sides.team_name', 'sides.team_id') }} as team_name,
        {{ normalize_team_name('sides.opponent_name', 'sides.opponent_id') }} as opponent_name,
        coalesce(taken.minutes, []) as taken,
        coalesce(faced.minutes, []) as faced
    from {{ ref('cleansheet', 'int_team_matches') }} as sides
    left join shots as taken
        on sides.provider = taken.provider and sides.match_id = taken.match_id and sides.team_id = taken.team_id
    left join shots as faced
        on sides.provider = faced.provider and sides.match_id = faced.match_id and sides.opponent_id = faced.team_id
    where (select count(distinct matches.provider) > 1 from {{ ref('cleansheet', 'int_matches') }} as matches)
),

-- To limit the number of pairs, compare only sides that share a blocking key: a team name, a date or a keeper.
blocks as (
    select
        *,
        unnest(['team', 'day']) as kind,
        unnest([team_name, match_date::varchar]) as blocking_key
    from sides
    union all by name
    select distinct
        sides.*,
        'keeper' as kind,
        mapped.person as blocking_key
    from sides
    inner join {{ ref('cleansheet', 'input_goalkeeper_presence_events') }} as keepers
        on sides.provider = keepers.provider and sides.match_id = keepers.match_id and sides.team_id = keepers.team_id
    inner join mapped_keepers as mapped
        on keepers.provider = mapped.provider and keepers.goalkeeper_id = mapped.goalkeeper_id
),

pairs as (
    select
        side.match_key,
        candidate.match_key as other_match_key,
        [side.team_id, side.opponent_id] as team_ids,
        [candidate.team_id, candidate.opponent_id] as other_team_ids,
        side.provider,
        candidate.provider as other_provider,
        side.kind = 'keeper' as has_same_keeper,
        side.opponent_name = candidate.opponent_name and (has_same_keeper or side.team_name = candidate.team_name)
            as has_same_teams,
        -- A women's or youth match usually says so, and a men's senior match does not.
        coalesce(side.gender = 'female', false) = coalesce(candidate.gender = 'female', false)
        and coalesce(side.age_limit = candidate.age_limit, side.age_limit is null and candidate.age_limit is null)
            as has_same_category,
        -- Time zones move a date by a day.
        abs(side.match_date - candidate.match_date) as days_apart,
        abs(side.team_goals_for - candidate.team_goals_for)
        + abs(side.team_goals_against - candidate.team_goals_against) as goals_apart,
        len(side.taken) + len(side.faced) as own_shots,
        len(candidate.taken) + len(candidate.faced) as other_shots,
        {{ count_matching_minutes('side.taken', 'candidate.taken') }}
        + {{ count_matching_minutes('side.faced', 'candidate.faced') }} as own_shots_matched,
        {{ count_matching_minutes('candidate.taken', 'side.taken') }}
        + {{ count_matching_minutes('candidate.faced', 'side.faced') }} as other_shots_matched
    from blocks as side
    inner join blocks as candidate
        on
            side.kind = candidate.kind
            and side.blocking_key = candidate.blocking_key
            and side.provider != candidate.provider
    where
        coalesce(days_apart <= 1, goals_apart <= 1, true)
        and coalesce(side.gender = candidate.gender, true)
        and coalesce(side.age_limit = candidate.age_limit, true)
),

compared as (
    select
        *,
        least(own_shots, other_shots) >= {{ min_shots }} as has_enough_shots,
        (own_shots_matched + other_shots_matched) / greatest(own_shots + other_shots, 1) as matched_share,
        -- One of them may list only the shots on target.
        if(own_shots < other_shots, own_shots_matched, other_shots_matched) / greatest(least(own_shots, other_shots), 1)
            as subset_share,
        -- Two teams of each club can meet on one day, so the clubs' names need the support of the shots or category.
        has_same_teams and coalesce(goals_apart, 0) <= 1 and if(
            has_enough_shots, subset_share >= if(has_same_category, 0.6, 0.8), has_same_category
        ) as has_same_sides
    from pairs
),

links as (
    select * from compared
    where
        (has_enough_shots and matched_share >= 0.75)
        or (
            (has_same_sides or has_same_keeper)
            and (days_apart = 0 or (days_apart = 1 and coalesce(goals_apart, 0) = 0))
        )
        or (
            has_same_sides
            and days_apart is null
            and if(has_enough_shots, subset_share >= 0.8, coalesce(goals_apart, 0) = 0)
        )
    -- Require a mutual best match. Otherwise a sparse copy could link two different matches of one provider.
    qualify
        rank() over (
            partition by match_key, other_provider
            order by days_apart asc, matched_share desc, other_match_key asc
        ) = 1
        and rank() over (
            partition by other_match_key, provider order by days_apart asc, matched_share desc, match_key asc
        ) = 1
),

-- The pair whose shots agree best says which team is which.
oriented as (
    select * from links
    qualify row_number() over (partition by match_key, other_match_key order by matched_share desc, team_ids asc) = 1
)

select
    match_key,
    other_match_key,
    unnest(team_ids) as team_id,
    unnest(other_team_ids) as other_team_id
from oriented
