with events as not materialized (select * from {{ ref('cleansheet', 'base_wyscout__events') }}),

keeper_events as (
    select
        *,
        case
            when {{ has_wyscout_label('events', 'red_card') }} then 'departure'
            when type = 'substitution' then 'substitution'
            when type = 'lineup' then 'start'
            -- A keeper on the bench can be booked.
            when type != 'infraction' then 'action'
        end as event_kind
    from events
    where is_by_goalkeeper and event_kind is not null
),

unlisted_changes as (
    select
        *,
        lag(event_order) over timeline as previous_order
    from keeper_events
    window timeline as (partition by match_id, team_id order by event_order)
    qualify
        event_kind = 'action'
        and lag(player_id) over timeline != player_id
        and lag(event_kind) over timeline != 'departure'
),

-- A change of keeper needs a stoppage. If no record lists the change, it is at the end of the longest interval with no
-- event between the two keepers' actions.
change_times as (
    select
        changes.match_id,
        changes.event_order,
        arg_max(
            {
                'event_order': restarts.event_order, 'period': restarts.period,
                'period_seconds': restarts.period_seconds
            },
            (restarts.period - stops.period, restarts.period_seconds - stops.period_seconds, restarts.event_order)
        ) as restart
    from unlisted_changes as changes
    inner join events as stops
        on
            changes.match_id = stops.match_id
            and changes.previous_order <= stops.event_order
            and changes.event_order > stops.event_order
    inner join events as restarts on stops.match_id = restarts.match_id and stops.event_order + 1 = restarts.event_order
    group by all
),

timed_events as (
    select
        keeper_events.* replace (
            coalesce(change_times.restart.event_order, keeper_events.event_order) as event_order,
            coalesce(change_times.restart.period, keeper_events.period) as period,
            coalesce(change_times.restart.period_seconds, keeper_events.period_seconds) as period_seconds
        )
    from keeper_events
    left join change_times
        on keeper_events.match_id = change_times.match_id and keeper_events.event_order = change_times.event_order
)

select
    provider,
    match_id,
    team_id,
    event_order,
    period,
    period_seconds,
    -- Without a line-up, the first keeper to act in the first half is the starter.
    case
        when event_kind = 'action' and period = 1 and lag(event_kind) over timeline is null then 'start'
        when event_kind = 'start' and lag(event_kind) over timeline = 'start' then 'unconfirmed'
        else event_kind
    end as kind,
    player_id as goalkeeper_id,
    player_name as goalkeeper_name
from timed_events
window timeline as (partition by match_id, team_id order by event_order)
