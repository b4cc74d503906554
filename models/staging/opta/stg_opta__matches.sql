{% set metadata_columns = (
    'match_date', 'competition_id', 'competition_name', 'competition_region', 'ruleset', 'season_id', 'season_name',
    'stage',
) %}
{% set side_columns = ('home_team_name', 'away_team_name', 'home_score', 'away_score') %}

with summaries as (
    select
        provider,
        match_id,
        max(path) as source_path,
        bool_or(is_stale) as is_stale,
        arg_min(team_id, event_order) as first_team_id,
        list_sort(list(distinct team_id)) as team_ids,
        max(period) filter (where period < 5) as last_period,
        max({{ compute_nominal_minute('period', 'period_seconds') }}) as last_minute,
        {{ select_period_minutes('type_id = 30') }},
        max(period) filter (where type_id = 30) as last_ended_period,
        bool_or(period = 1 and type_id != 34) as has_first_half,
        bool_or(type_id in (30, 32)) as has_whistles,
        bool_or(type_id = 34) as has_lineups,
        {{ count_where(is_opta_goal('events') ~ ' and period < 5') }} as goal_count,
        -- An abandoned match also has a final whistle (30), with a cause (qualifier 54) or an early end (76).
        bool_or(type_id = 76 or (type_id = 30 and {{ has_opta_qualifier('events', 54) }}))
        and last_minute < 40 + half_minutes as is_abandoned,
        -- Lower levels of coverage have only goals, and a feed that was filtered by type may have saves without shots.
        bool_or(type_id = 15) or (bool_or(type_id in (13, 14)) and not bool_or(type_id = 10)) as has_shots,
        bool_or(type_id in (10, 11, 41, 52)) as has_keeper_events,
        {{ count_where('type_id = 1') }} >= 100 as has_passes
    from {{ ref('cleansheet', 'base_opta__events') }} as events
    group by provider, match_id
),

-- The empty branch declares the columns that Parquet files from earlier versions lack.
raw_records as (
    select * from {{ raw_source('opta_matches') }}
    union all by name
    select
        null::boolean as is_home_guessed,
        null::boolean as is_partial
    where false
),

-- The event file's header takes precedence, and another file of the same teams fills its null columns.
records as (
    select
        records.*,
        summaries.team_ids,
        row_number() over (order by records.path != summaries.source_path, records.has_events desc, records.path asc)
            as precedence
    from raw_records as records
    inner join summaries on records.provider = summaries.provider and records.match_id = summaries.match_id
    where
        records.home_team_id is null
        or records.away_team_id is null
        or list_has_all([records.home_team_id, records.away_team_id], summaries.team_ids)
),

-- A record with names but no ids could pair them either way. Across a team's matches, only its own name recurs.
name_candidates as (
    {% for side in ('home', 'away') %}
        select
            provider,
            {{ side }}_team_name as team_name,
            unnest(case when {{ side }}_team_id is null then team_ids else [{{ side }}_team_id] end) as team_id
        from records
        where {{ side }}_team_name is not null
        {{ 'union all' if loop.first }}
    {% endfor %}
),

name_counts as (
    select
        provider,
        team_name,
        team_id,
        count(*) as record_count
    from name_candidates
    group by all
),

inferred_sides as (
    select
        records.provider,
        records.match_id,
        -- Positive if the first of team_ids is the home team.
        sum(
            name_counts.record_count
            * if((name_counts.team_name = records.home_team_name) = (name_counts.team_id = records.team_ids[1]), 1, -1)
        ) as evidence
    from records
    cross join unnest(records.team_ids) as teams (team_id)
    inner join name_counts on records.provider = name_counts.provider and teams.team_id = name_counts.team_id
    where records.home_team_id is null and name_counts.team_name in (records.home_team_name, records.away_team_name)
    group by records.provider, records.match_id
),

metadata as (
    select
        provider,
        match_id,
        {% for column in metadata_columns + side_columns %}
            arg_min({{ column }}, precedence) as {{ column }},
        {% endfor %}
        arg_min(home_team_id, precedence) as listed_home_team_id,
        arg_min(away_team_id, precedence) as listed_away_team_id,
        arg_min(is_home_guessed, precedence) is true as is_home_guessed,
        arg_min(is_partial, precedence) is true as is_partial
    from records
    group by provider, match_id
),

matches as (
    select
        summaries.*,
        metadata.* exclude (provider, match_id),
        coalesce(
            metadata.listed_home_team_id,
            case when inferred_sides.evidence != 0 then summaries.team_ids[if(inferred_sides.evidence > 0, 1, 2)] end
        ) as identified_team_id,
        coalesce(identified_team_id, summaries.first_team_id) as home_team_id,
        coalesce(
            case when metadata.listed_home_team_id is not null then metadata.listed_away_team_id end,
            summaries.team_ids[3 - list_position(summaries.team_ids, home_team_id)]
        ) as away_team_id,
        -- A directory such as "WSL 2024-2025" names the competition and season of files that state neither.
        regexp_extract(
            if(coalesce(metadata.competition_id, metadata.competition_name) is null, summaries.source_path, ''),
            '([^/]*?\pL[^/]*?)[ _-]+((?:19|20)\d\d(?:[-_](?:\d\d){1,2})?)/[^/]*$',
            ['competition', 'season']
        ) as directory,
        -- A list of shots cannot tell.
        case
            when summaries.has_whistles or summaries.has_lineups or summaries.has_passes
                then
                    summaries.has_first_half
                    and summaries.last_period in (2, 4)
                    and not summaries.is_abandoned
                    -- Some scrapers drop the whistles, so the time of the last event has to decide.
                    and if(
                        summaries.has_whistles or not summaries.has_passes,
                        summaries.last_ended_period is not null
                        and summaries.last_ended_period >= summaries.last_period,
                        summaries.last_minute >= if(summaries.last_period = 2, 89, 119)
                    )
        end as is_finished
    from summaries
    left join metadata on summaries.provider = metadata.provider and summaries.match_id = metadata.match_id
    left join inferred_sides
        on summaries.provider = inferred_sides.provider and summaries.match_id = inferred_sides.match_id
)

select
    provider,
    match_id,
    source_path,
    is_stale,
    try_cast(match_date as date) as match_date,
    coalesce(competition_id, nullif(directory.competition, '')) as competition_id,
    coalesce(competition_name, 'Competition ' || competition_id, nullif(directory.competition, '')) as competition_name,
    competition_region,
    case ruleset when 'Men' then 'male' when 'Women' then 'female' end as gender,
    coalesce(season_id, nullif(directory.season, '')) as season_id,
    coalesce(
        regexp_replace(season_name, '^Season ', ''), season_id, translate(nullif(directory.season, ''), '-_', '//')
    ) as season_name,
    stage,
    {% for side in ('home', 'away') %}
        {{ side }}_team_id,
        coalesce(case when identified_team_id is not null then {{ side }}_team_name end, 'Team ' || {{ side }}_team_id)
            as {{ side }}_team_name,
        case when identified_team_id is not null or home_score = away_score then {{ side }}_score end
            as {{ side }}_score,
    {% endfor %}
    identified_team_id is not null and not is_home_guessed as is_home_known,
    is_finished,
    {{ compute_end_minute('is_finished', 'last_period', 'last_minute') }} as end_minute,
    half_minutes,
    extra_half_minutes,
    -- int_matches reconciles each team's goals. A score that belongs to no identified team can only check their sum.
    has_shots
    and is_partial is not true
    and (identified_team_id is null and goal_count != matches.home_score + matches.away_score) is not true
        as covers_shots,
    has_keeper_events and is_partial is not true as covers_keeper_events,
    has_passes and is_partial is not true as covers_passes
from matches
