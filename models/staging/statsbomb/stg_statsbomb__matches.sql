with summaries as (
    select
        match_id,
        -- The home team's line-up comes first.
        arg_min(team_id, event_order) as first_team_id,
        list_sort(list(distinct team_id)) as team_ids,
        max(period) filter (where period < 5) as last_period,
        max({{ compute_nominal_minute('period', 'period_seconds') }}) as last_minute,
        {{ select_period_minutes('type_id = 34') }},
        -- A suspended match also has a final whistle. Its second half is shorter than its first.
        last_minute < 40 + half_minutes as is_cut_short,
        bool_or(type_id in (18, 34)) as has_period_markers,
        max(period) filter (where type_id = 34) as last_ended_period,
        min(period) filter (where type_id = 34) as first_ended_period,
        bool_or(type_id = 16) as has_shots,
        bool_or(type_id = 20) as has_own_goals,
        -- An export may lack the player, position, location or related_events columns.
        bool_or(type_id = 23 and goalkeeper is not null and is_by_goalkeeper and player_id is not null)
        and bool_or(coalesce(len(related_events), 0) > 0) as has_keeper_events,
        bool_or(is_by_goalkeeper and player_id is not null and location is not null and pass.end_location is not null)
            as has_keeper_passes,
        bool_or(type_id = 35) as has_lineups,
        bool_or(list_contains(missing_columns, 'foul_committed_card')) is not true as has_card_column,
        max(event_order) as last_event_order,
        list(distinct type_id) filter (where is_by_goalkeeper) as keeper_type_ids,
        bool_or(list_contains(missing_columns, 'goalkeeper_outcome')) is not true as has_keeper_outcomes,
        bool_or(list_has_any(missing_columns, ['pass_outcome', 'pass_type', 'pass_body_part', 'pass_cross']))
        is not true as has_pass_details
    from {{ ref('cleansheet', 'base_statsbomb__events') }}
    group by match_id
),

-- A match with gaps in `index` may have been filtered by event type. It has a type only if a keeper has an event of
-- that type in the same export, or in a filtered file of the same directory. In matches that lack only receipts,
-- carries or pressures, the absence of a rare type is evidence only from 50 matches.
filtered_matches as (
    select
        files.match_id,
        files.ordinary_passes >= 100 and count(*) over source < 50 as is_presumed_complete,
        -- Cards are on Foul Committed (22) and Bad Behaviour (24) events. An Error is type 37.
        is_presumed_complete
        or (
            bool_or(22 in summaries.keeper_type_ids) over source
            and bool_or(24 in summaries.keeper_type_ids) over source
        ) is true as has_cards,
        is_presumed_complete or bool_or(37 in summaries.keeper_type_ids) over source is true as has_errors
    from {{ raw_source('statsbomb_event_files') }} as files
    inner join summaries on files.match_id = summaries.match_id
    where summaries.last_event_order > files.events
    window source as (partition by if(files.path ilike '%.json', parse_dirpath(files.path), files.path))
),

teams as (
    select
        match_id,
        team_id,
        max(team_name) as team_name
    from {{ ref('cleansheet', 'base_statsbomb__events') }}
    group by match_id, team_id
),

-- Only the file name links events to a match record, so also require the same two teams.
metadata as (
    select records.*
    from {{ raw_source('statsbomb_matches') }} as records
    inner join summaries
        on
            records.match_id = summaries.match_id
            and summaries.team_ids
            = list_sort([records.home_team.home_team_id::varchar, records.away_team.away_team_id::varchar])
    qualify row_number() over (partition by records.match_id order by records.last_updated desc, records.path asc) = 1
)

select
    files.provider,
    files.match_id,
    files.path as source_path,
    files.is_stale,
    metadata.competition.competition_id::varchar as competition_id,
    metadata.competition.competition_name,
    metadata.competition.country_name as competition_region,
    metadata.home_team.home_team_gender as gender,
    metadata.season.season_id::varchar as season_id,
    metadata.season.season_name,
    metadata.competition_stage.name as stage,
    metadata.match_date::date as match_date,
    home.team_id as home_team_id,
    coalesce(metadata.home_team.home_team_name, home.team_name, home.team_id) as home_team_name,
    away.team_id as away_team_id,
    coalesce(metadata.away_team.away_team_name, away.team_name, away.team_id) as away_team_name,
    metadata.home_score,
    metadata.away_score,
    metadata.match_id is not null or summaries.has_lineups as is_home_known,
    -- A file filtered to shots has no own goals, which cannot be detected without a listed score.
    files.is_extract is not true
    and (
        summaries.has_lineups
        or summaries.has_period_markers
        or summaries.has_own_goals
        or metadata.home_score is not null
    ) as covers_own_goals,
    case
        when not covers_own_goals then null
        when not summaries.has_period_markers
            then case
                when metadata.home_score is not null or summaries.last_minute >= 85 then true
                when summaries.last_period = 1 then false
            end
        when summaries.first_ended_period > 1 or summaries.is_cut_short then false
        else coalesce(summaries.last_period in (2, 4) and summaries.last_ended_period >= summaries.last_period, false)
    end as is_finished,
    {{ compute_end_minute('is_finished', 'summaries.last_period', 'summaries.last_minute') }} as end_minute,
    summaries.half_minutes,
    summaries.extra_half_minutes,
    summaries.has_shots and files.has_lost_rows is not true as covers_shots,
    summaries.has_keeper_events
    and summaries.has_keeper_outcomes
    and covers_own_goals
    and files.has_lost_rows is not true as covers_keeper_events,
    summaries.has_card_column and filtered_matches.has_cards is not false as covers_cards,
    filtered_matches.has_errors is not false as covers_errors,
    -- A complete match has about 900 ordinary passes, and a file filtered to shots has none.
    files.ordinary_passes >= 100 and summaries.has_keeper_passes and summaries.has_pass_details as covers_passes
from {{ raw_source('statsbomb_event_files') }} as files
inner join summaries on files.match_id = summaries.match_id
left join metadata on files.match_id = metadata.match_id
left join filtered_matches on files.match_id = filtered_matches.match_id
inner join teams as home
    on
        files.match_id = home.match_id
        and home.team_id = coalesce(metadata.home_team.home_team_id::varchar, summaries.first_team_id)
inner join teams as away on files.match_id = away.match_id and home.team_id != away.team_id
