{{ config(materialized='table') }}

with players as (
    select * from {{ ref('cleansheet', 'base_wyscout__names') }}
    where kind = 'player'
),

raw_events as (select * from {{ raw_source('wyscout_events') }}),

teams as (
    select
        provider,
        match_id,
        team_id,
        bool_or(period = 3) as has_extra_time
    from raw_events
    group by provider, match_id, team_id
),

sides as (
    select
        teams.*,
        listed.lineup,
        listed.substitutions
    from teams
    inner join {{ ref('cleansheet', 'base_wyscout__sides') }} as listed
        on teams.match_id = listed.match_id and teams.team_id = listed.team_id
),

changes as (
    select
        * exclude (lineup, substitutions),
        unnest(substitutions, max_depth := 2) as change
    from sides
),

-- Wyscout lists line-ups and substitutions apart from events. Add them as events, so that all share one order.
events as (
    select * from raw_events
    union all by name
    select
        provider,
        match_id,
        team_id,
        0 as period,
        0 as seconds,
        'lineup' as type,
        unnest(lineup) as player_id
    from sides
    union all by name
    select
        provider,
        match_id,
        team_id,
        -- A time past 90 that has only a minute is added time, unless extra time was played.
        if(is_minute_only and has_extra_time, (seconds >= 2700)::integer + (seconds >= 3600)::integer, 0)
            as periods_later,
        period + periods_later as period,
        seconds - [0, 2700, 3600][periods_later + 1] as seconds,
        -1 as place,
        'substitution' as type,
        player_in as player_id,
        player_out
    from changes
),

ordered as (
    select
        events.*,
        players.name as player_name,
        row_number() over (
            partition by events.match_id
            order by events.period, events.seconds, events.place, events.team_id, events.player_id
        ) as event_order,
        coalesce(events.position = 'GK', players.is_goalkeeper) as has_keeper_role,
        events.type in ('shot_against', 'goalkeeper_exit') or {{ has_wyscout_label('events', 'hand_pass') }}
            as has_keeper_type
    from events
    left join players on events.player_id = players.id
),

stray_events as (
    {{ select_wyscout_stray_events('ordered') }}
),

classified as (
    select
        ordered.*,
        stray_events.event_order is not null as is_stray_keeper_event,
        ordered.has_keeper_type and not is_stray_keeper_event as is_keeper_only_event
    from ordered
    left join stray_events
        on ordered.match_id = stray_events.match_id and ordered.event_order = stray_events.event_order
),

keeper_sequence as (
    select
        *,
        lead(first_keeper_event_order, 1, 2147483647)
            over (partition by match_id, team_id order by first_keeper_event_order) as handover_order
    from (
        {{ select_keeper_sequence('classified', "is_keeper_only_event or has_keeper_role and type != 'infraction'") }}
    )
)

select
    classified.* exclude (
        id, place, period, seconds, position, periods_later, file_id, player_out,
        has_keeper_role, has_keeper_type, is_keeper_only_event
    ),
    classified.id as event_id,
    greatest(classified.period, 1) as period,
    greatest(classified.seconds, 0) as period_seconds,
    classified.player_id is not null and coalesce(
        classified.is_keeper_only_event
        or classified.has_keeper_role
        or (
            classified.event_order > least(keeper_sequence.first_keeper_event_order, keeper_sequence.takeover_order)
            and classified.event_order < keeper_sequence.handover_order
        ),
        false
    ) as is_by_goalkeeper
from classified
{{ join_keeper_sequence('classified') }}
