with presence_events as (
    select
        *,
        {{ make_key('provider', 'match_id') }} as match_key,
        {{ compute_nominal_minute('period', 'period_seconds') }} as match_minute
    from {{ ref('cleansheet', 'input_goalkeeper_presence_events') }}
),

-- Drop a keeper's events after that keeper's 'departure', because a line-up may still list a keeper who was sent off.
events_until_departure as (
    select * from presence_events
    qualify event_order <= coalesce(
        min(event_order) filter (where kind = 'departure') over (partition by match_key, team_id, goalkeeper_id),
        event_order
    )
),

-- Keep an 'unconfirmed' event only if the previous confirmed event is a 'departure', or the next 'action' has the same
-- goalkeeper_id.
confirmed_events as (
    select * from events_until_departure
    window timeline as (partition by match_key, team_id order by event_order)
    qualify
        kind != 'unconfirmed'
        or lag(nullif(kind, 'unconfirmed') ignore nulls) over timeline = 'departure'
        or lead(case when kind = 'action' then goalkeeper_id end ignore nulls) over timeline = goalkeeper_id
),

-- Drop a 'departure' whose goalkeeper_id is not the current goalkeeper, such as a red card on the bench.
active_goalkeeper_events as (
    select * from confirmed_events
    window timeline as (partition by match_key, team_id order by event_order)
    qualify
        kind != 'departure'
        or lag(case when kind != 'departure' then goalkeeper_id end ignore nulls) over timeline = goalkeeper_id
),

-- A replacement's spell starts at the 'departure', so that the team's minutes sum to the match length.
changes as (
    select
        * exclude (event_order, match_minute),
        case
            when lag(kind) over timeline is null then 0
            when lag(kind) over timeline = 'departure' then lag(event_order) over timeline
            else event_order
        end as from_order,
        case
            when lag(kind) over timeline is null then 0
            when lag(kind) over timeline = 'departure' then lag(match_minute) over timeline
            else match_minute
        end as from_minute,
        event_order
    from active_goalkeeper_events
    window timeline as (partition by match_key, team_id order by event_order)
    qualify kind = 'departure' or goalkeeper_id is distinct from lag(goalkeeper_id) over timeline
),

spells as (
    select
        changes.* exclude (from_minute),
        {{ compute_played_minute('changes.from_minute', 'matches') }} as start_minute,
        lead(changes.from_order, 1, 2147483647) over timeline as until_order,
        -- A shoot-out starts at 120 on the clock, even with no extra time before it.
        least(lead(start_minute) over timeline, matches.end_minute) as until_minute,
        first(changes.kind) over timeline = 'start' as covers_minutes
    from changes
    inner join {{ ref('cleansheet', 'int_matches') }} as matches on changes.match_key = matches.match_key
    window timeline as (partition by changes.match_key, changes.team_id order by changes.event_order)
)

select
    provider,
    match_key,
    team_id,
    goalkeeper_id,
    goalkeeper_name,
    from_order,
    until_order,
    case when covers_minutes then kind = 'start' end as is_starter,
    case when covers_minutes then greatest(until_minute - start_minute, 0) end as minutes_played
from spells
where kind != 'departure'
union all
-- A keeper who appears only in a correction gets a spell with no events and null minutes.
select distinct
    corrections.provider,
    corrections.match_key,
    corrections.team_id,
    corrections.goalkeeper_id,
    corrections.goalkeeper_name,
    -1 as from_order,
    -1 as until_order,
    null as is_starter,
    null as minutes_played
from {{ ref('cleansheet', 'int_corrections') }} as corrections
anti join spells
    on
        corrections.match_key = spells.match_key
        and corrections.team_id = spells.team_id
        and corrections.goalkeeper_id = spells.goalkeeper_id
where corrections.rejection is null and corrections.goalkeeper_id is not null
