with events as (
    select
        *,
        case
            when type_id = 35 then 'start'
            when type_id = 19 and is_by_goalkeeper then if(replacement is null, 'departure', 'substitution')
            when is_by_goalkeeper and (card in ('red card', 'second yellow') or is_off_permanently) then 'departure'
            when type_id = 23 and is_by_goalkeeper then 'action'
            -- Tactical shifts, and keeper events by outfield players, are sometimes tagging errors.
            when type_id in (23, 36) then 'unconfirmed'
        end as kind,
        case when type_id in (35, 36) then lineup_goalkeeper when type_id = 19 then replacement end as named_player
    from {{ ref('cleansheet', 'base_statsbomb__events') }}
)

select
    provider,
    match_id,
    team_id,
    event_order,
    period,
    period_seconds,
    kind,
    coalesce(named_player.id::varchar, player_id) as goalkeeper_id,
    coalesce({{ clean_statsbomb_name('named_player.name') }}, player_name) as goalkeeper_name
from events
where kind is not null and goalkeeper_id is not null
