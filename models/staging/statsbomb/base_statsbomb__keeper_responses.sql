{{ config(materialized='table') }}

-- The link in related_events may be on the keeper event, on the shot or pass, or on both.
with keeper_events as not materialized (
    select * from {{ ref('cleansheet', 'base_statsbomb__events') }}
    where type_id = 23
),

links as (
    select
        match_id,
        unnest(related_events) as event_id,
        event_id as keeper_event_id
    from keeper_events
    union
    select
        match_id,
        event_id,
        unnest(related_events) as keeper_event_id
    from {{ ref('cleansheet', 'base_statsbomb__events') }}
    where type_id in (16, 30)
)

select
    links.match_id,
    links.event_id,
    keeper_events.event_order,
    keeper_events.team_id,
    keeper_events.player_id,
    keeper_events.is_by_goalkeeper,
    keeper_events.goalkeeper.type.id as type_id,
    keeper_events.goalkeeper.outcome.id as outcome_id
from links
inner join keeper_events
    on links.match_id = keeper_events.match_id and links.keeper_event_id = keeper_events.event_id
