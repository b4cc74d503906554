{{ config(materialized='table') }}

select
    provider,
    match_id,
    id as event_id,
    index as event_order,
    case when list_contains(missing_columns, 'period') is not true then period end as period,
    case when list_has_any(missing_columns, ['period', 'timestamp']) is not true then epoch(timestamp::interval) end
        as period_seconds,
    case when is_matchless then path end as matchless_path,
    type.id as type_id,
    team.id::varchar as team_id,
    team.name as team_name,
    player.id::varchar as player_id,
    {{ clean_statsbomb_name('player.name') }} as player_name,
    coalesce(position.id = 1, false) as is_by_goalkeeper,
    possession,
    play_pattern.id as play_pattern_id,
    location,
    duration as duration_s,
    {{ read_statsbomb_flag('under_pressure', 'under_pressure') }} as is_under_pressure,
    missing_columns,
    related_events,
    shot,
    pass,
    goalkeeper,
    list_filter(tactics.lineup, lambda starter: starter.position.id = 1)[1].player as lineup_goalkeeper,
    substitution.replacement,
    -- Use the card's name, because the ids disagree with StatsBomb's format specification.
    lower(coalesce(foul_committed.card.name, bad_behaviour.card.name)) as card,
    coalesce(player_off.permanent, false) as is_off_permanently
from {{ raw_source('statsbomb_events') }}
