select
    provider,
    path as source,
    true as is_manual,
    {{ make_key('provider', 'path', 'place') }} as penalty_key,
    place as source_order,
    match_id,
    match_date,
    competition_name,
    season_name,
    {{ make_key('provider', 'taker_id') }} as taker_key,
    taker_name,
    team_category,
    {{ make_key('provider', 'team_id') }} as team_key,
    team_name,
    {{ make_key('provider', 'opponent_id') }} as opponent_key,
    opponent_name,
    {{ make_key('provider', 'goalkeeper_id') }} as goalkeeper_key,
    goalkeeper_name,
    foot,
    coalesce(side_keeper_view, {{ mirror_side('side_shooter_view') }}) as side_keeper_view,
    coalesce(dive_keeper_view, {{ mirror_side('dive_shooter_view') }}) as dive_keeper_view,
    height,
    outcome,
    -- A shoot-out is often entered as minute 120, and kicks in play are sometimes numbered.
    coalesce(
        is_shootout,
        case
            when kick_number is not null and (minute is null or minute >= 120) then true
            when kick_number is null and minute < 120 then false
        end
    ) as is_shootout,
    kick_number::integer as kick_number,
    ceil(minute)::integer as match_minute,
    taker_lead::integer as taker_lead,
    -- A save rate excludes not_scored kicks but keeps all goals, so it is valid only if at most 10% of the file's
    -- failed kicks are not_scored.
    count(*) filter (where outcome = 'not_scored') over source_file
    <= 0.1 * count(*) filter (where outcome != 'goal') over source_file as tells_saves_from_misses
from {{ raw_source('penalty_table_kicks') }}
window source_file as (partition by path)
