select
    provider,
    match_id,
    team_id,
    event_order,
    period,
    period_seconds,
    case
        when type_id = 34 then 'start'
        -- An outfield player goes in goal.
        when type_id = 22 then 'substitution'
        when type_id = 19 and identifies_goalkeeper and coalesce({{ get_opta_qualifier('events', 145) }} = '1', true)
            then 'substitution'
        when type_id = 17 and {{ has_opta_qualifier('events', [32, 33]) }} then 'departure'
        when type_id in (19, 35, 40) and identifies_goalkeeper then 'unconfirmed'
        when identifies_goalkeeper or (type_id = 10 and not {{ has_opta_qualifier('events', 94) }}) then 'action'
    end as kind,
    player_id as goalkeeper_id,
    player_name as goalkeeper_name
from {{ ref('cleansheet', 'base_opta__events') }} as events
where is_by_goalkeeper and kind is not null
