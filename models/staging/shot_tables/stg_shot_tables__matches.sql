with attempts as (
    select * from {{ ref('cleansheet', 'base_shot_tables__attempts') }}
    where has_match
),

teams as (
    select
        provider,
        team_id,
        coalesce(
            mode(team_name order by team_name), if(starts_with(team_id, 'unknown'), 'Team unknown', 'Team ' || team_id)
        ) as team_name
    from (
        select
            provider,
            unnest([team_id, opponent_id]) as team_id,
            unnest([team_name, opponent_name]) as team_name
        from attempts
    ) as sides
    group by provider, team_id
),

matches as (
    select
        provider,
        match_id,
        max(path) as source_path,
        bool_or(is_stale) as is_stale,
        max(competition_id) as competition_id,
        arg_max(competition_name, (competition_id, competition_name)) as competition_name,
        max(season_id) as season_id,
        arg_max(season_name, (season_id, season_name)) as season_name,
        min(match_date) as match_date,
        max(stage) as stage,
        max(competition_region) as competition_region,
        max(stated_home_id) is not null as is_home_known,
        min(coalesce(stated_home_id, least(team_id, opponent_id))) as home_team_id,
        max(
            case stated_home_id
                when team_id then opponent_id when opponent_id then team_id else greatest(team_id, opponent_id)
            end
        ) as away_team_id,
        max(home_score) as home_score,
        max(away_score) as away_score,
        -- Only match details state this. A table may omit the last shots, so no result is derived from its rows.
        bool_and(is_finished) as is_finished,
        max(gender) as gender,
        -- A spreadsheet can be of a youth match, with shorter halves.
        case
            when provider = 'spreadsheet' then null
            when not bool_and(attempts.is_finished) then max(last_minute)
            when bool_or(period in (3, 4) or last_minute > 90) then 120
            else 90
        end as end_minute,
        max(uncovered_team_id) as uncovered_team_id,
        -- One team's map lacks its opponent's own goals, unless the score shows that there were none.
        provider = 'spreadsheet' or max(uncovered_team_id) is null or max(home_score) is not null as covers_own_goals,
        coalesce(bool_and(is_complete), false) as covers_shots
    from attempts
    group by provider, match_id
)

select
    matches.* replace (
        coalesce(matches.season_id, seasons.season_id) as season_id,
        coalesce(matches.season_name, seasons.season_name) as season_name,
        -- A competition keeps its id when it is renamed, and has its latest name.
        arg_max(matches.competition_name, (matches.match_date is not null, matches.match_date, matches.match_id))
            over (partition by matches.provider, matches.competition_id) as competition_name
    ),
    home.team_name as home_team_name,
    away.team_name as away_team_name,
    false as covers_keeper_events,
    false as covers_passes
from matches
left join {{ ref('cleansheet', 'base_shot_tables__seasons') }} as seasons
    on matches.provider = seasons.provider and matches.match_id = seasons.match_id
inner join teams as home on matches.provider = home.provider and matches.home_team_id = home.team_id
inner join teams as away on matches.provider = away.provider and matches.away_team_id = away.team_id
