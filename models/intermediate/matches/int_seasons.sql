with teams as (
    select
        season_key,
        team_key,
        count(distinct match_key) as matches
    from {{ ref('cleansheet', 'int_keeper_matches') }}
    where covers_shots and competition_id is not null
    group by all
    union all
    select
        season_key,
        team_key,
        round(sum(team_match_share))::bigint as matches
    from {{ ref('cleansheet', 'int_reported_seasons') }}
    group by all
),

team_counts as (
    select
        season_key,
        count(*) as teams,
        max(matches) as max_matches,
        avg(matches) as mean_matches,
        sum(matches) as team_matches
    from teams
    group by season_key
),

seasons as (
    select
        season_key,
        provider,
        is_simulated,
        max(competition_id) as competition_id,
        max(season_id) as season_id,
        max(competition_name) as competition_name,
        max(competition_region) as competition_region,
        max(gender) as gender,
        max(season_name) as season_name,
        count(*) as matches,
        min(match_date) as first_match_date,
        max(match_date) as last_match_date
    from {{ ref('cleansheet', 'int_matches') }}
    group by all
    union all by name
    select
        season_key,
        provider,
        is_simulated,
        competition_id,
        season_id,
        max(competition_name) as competition_name,
        max(gender) as gender,
        season_name,
        coalesce(round(sum(team_match_share) / 2), 0)::bigint as matches
    from {{ ref('cleansheet', 'int_reported_seasons') }}
    group by all
)

select
    seasons.*,
    team_counts.max_matches as max_matches_per_team,
    -- The finalists of a knock-out play about twice the mean number of matches. In data on one club's season, that club
    -- has ten times the mean.
    coalesce(
        team_counts.teams >= 4
        and team_counts.team_matches >= 20
        -- If only some matches name the keeper, those are biased toward matches with few shots.
        and team_counts.team_matches >= 0.8 * 2 * seasons.matches
        and team_counts.max_matches <= 3 * team_counts.mean_matches
        and team_counts.max_matches <= 0.3 * team_counts.team_matches,
        false
    ) as is_fair_sample
from seasons
left join team_counts on seasons.season_key = team_counts.season_key
