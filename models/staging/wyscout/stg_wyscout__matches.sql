with names as (select * from {{ ref('cleansheet', 'base_wyscout__names') }}),

events as (
    select * from {{ ref('cleansheet', 'base_wyscout__events') }}
    where type not in ('lineup', 'substitution')
),

-- No event marks the end of a half, but in a match with every pass, the last event is close to it.
dense_matches as (
    select match_id from events
    where type = 'pass'
    group by match_id
    having count(*) >= 100
),

summaries as (
    select
        provider,
        match_id,
        max(path) as source_path,
        bool_or(is_stale) as is_stale,
        max(period) filter (where period < 5) as last_period,
        max({{ compute_nominal_minute('period', 'period_seconds') }}) as last_minute,
        {{ select_period_minutes('match_id in (from dense_matches)') }},
        -- A file filtered by event type has no passes, and may lack own goals, which v2 tags on touches.
        bool_or(type = 'pass') as covers_own_goals,
        -- No event marks the final whistle, and play may have stopped a little before it.
        coalesce(
            min(period) = 1 and last_minute >= [null, 43 + half_minutes, null, 103 + extra_half_minutes][last_period],
            false
        ) as reaches_full_time,
        case when covers_own_goals then reaches_full_time end as is_finished,
        -- Penalties and direct free kicks are not of the type `shot`, so that type alone is not all the shots.
        bool_or(type = 'shot')
        and bool_or(type in ('penalty', 'free_kick', 'corner', 'goal_kick'))
        -- A goal's shot can be missing, which the keeper's failed save then shows.
        and (
            not covers_own_goals
            or {{ count_where("type = 'shot_against' and list_has_any(labels, ['goal', 'conceded_goal'])") }}
            <= {{ count_where(
                "type = 'own_goal' or 'own_goal' in labels or (type != 'shot_against' and 'goal' in labels)"
            ) }}
        ) as covers_shots,
        -- Wyscout has saves and exits, but not their handling or result, and no errors or pick-ups.
        false as covers_keeper_events,
        {{ count_where("type = 'pass'") }} >= 100 as covers_passes
    from events
    group by provider, match_id
),

teams as (
    select
        match_id,
        team_id,
        min(event_order) as first_event_order
    from events
    group by match_id, team_id
),

-- Without a match record, treat the team that kicked off as the home team.
sides as (
    select
        teams.match_id,
        teams.team_id,
        coalesce(names.name, listed.name, 'Team ' || teams.team_id) as team_name,
        names.gender,
        listed.score,
        listed.is_home is not null as is_home_known,
        listed.match_date,
        listed.competition_id,
        listed.season_id,
        row_number() over (partition by teams.match_id order by listed.is_home desc, teams.first_event_order asc)
            as side_number
    from teams
    left join {{ ref('cleansheet', 'base_wyscout__sides') }} as listed
        on teams.match_id = listed.match_id and teams.team_id = listed.team_id
    left join names on teams.team_id = names.id and names.kind = 'team'
)

select
    summaries.* exclude (last_period, last_minute, reaches_full_time),
    home.competition_id,
    coalesce(competitions.name, 'Competition ' || home.competition_id) as competition_name,
    competitions.area as competition_region,
    home.gender,
    home.season_id,
    'Season ' || home.season_id as season_name,
    home.match_date,
    home.is_home_known,
    home.team_id as home_team_id,
    home.team_name as home_team_name,
    home.score as home_score,
    away.team_id as away_team_id,
    away.team_name as away_team_name,
    away.score as away_score,
    {{ compute_end_minute('summaries.is_finished', 'summaries.last_period', 'summaries.last_minute') }} as end_minute
from summaries
inner join sides as home on summaries.match_id = home.match_id and home.side_number = 1
inner join sides as away on summaries.match_id = away.match_id and away.side_number = 2
left join names as competitions on home.competition_id = competitions.id and competitions.kind = 'competition'
