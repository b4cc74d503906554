with events as (select * from {{ ref('cleansheet', 'base_opta__events') }}),

-- Types 13 to 16 are a miss, the woodwork, a stop and a goal. Qualifier 8 is a disallowed goal.
shots as (
    select
        *,
        {{ parse_opta_number('events', 102, 0, 100) }} as goal_mouth_y,
        {{ parse_opta_number('events', 103) }} as goal_mouth_z,
        {{ parse_opta_number('events', 230) }} as keeper_x,
        {{ parse_opta_number('events', 231) }} as keeper_y,
        try_cast({{ get_opta_qualifier('events', 233) }} as bigint) as stop_event_id,
        try_cast({{ get_opta_qualifier('events', 55) }} as bigint) as assist_event_id,
        -- A missing qualifier means "no" only if the source has such qualifiers. A full feed gives every shot a body
        -- part. WhoScored drops 133, and its older matches have none of 89, 108 and 328.
        bool_or({{ has_opta_qualifier('events', [15, 20, 21, 72]) }}) over match_shots as covers_context,
        covers_context and provider != 'whoscored' as covers_deflections,
        covers_deflections or bool_or({{ has_opta_qualifier('events', [89, 108, 328]) }}) over match_shots
            as covers_one_on_ones
    from events
    where
        type_id between 13 and 16 and not {{ has_opta_qualifier('events', 8) }} and not {{ is_opta_own_goal('events') }}
    window match_shots as (partition by provider, match_id)
),

-- WhoScored drops the qualifiers for a catch (176) and a fingertip save (175). A catch is followed by the keeper's
-- pick-up (52) or pass (1, 2), and most fingertip saves by a corner (6) or a team-mate's clearance (12).
stop_events as (
    select
        *,
        case
            when lead(type_id) over timeline in (1, 2, 52) and lead(player_id) over timeline = player_id then 'held'
            when lead(type_id) over timeline in (6, 12) then 'parried_safe'
        end as inferred_handling
    from events
    where type_id not in (5, 13, 14, 15)
    window timeline as (partition by provider, match_id, period order by event_order)
    qualify type_id = 10
),

-- Older feeds do not link a shot to its stop, so use the nearest stop within 3 seconds.
stops as (
    select
        shots.provider,
        shots.match_id,
        shots.event_order,
        stops.qualifier_ids,
        stops.player_id,
        stops.inferred_handling,
        stops.is_by_goalkeeper and not {{ has_opta_qualifier('stops', 94) }} as is_by_goalkeeper
    from shots
    inner join stop_events as stops
        on
            shots.provider = stops.provider
            and shots.match_id = stops.match_id
            and shots.period = stops.period
            and shots.team_id != stops.team_id
    where
        shots.type_id = 15
        and coalesce(shots.stop_event_id = stops.team_event_id, abs(stops.period_seconds - shots.period_seconds) <= 3)
    qualify
        row_number() over (
            partition by shots.provider, shots.match_id, shots.event_order
            order by abs(stops.event_order - shots.event_order - 0.9)
        ) = 1
),

-- A shot may also be linked to a touch or a tackle, whose qualifiers say nothing about the type of play.
assists as (
    select * replace (if(type_id = 1, qualifier_ids, []) as qualifier_ids) from events
    qualify
        row_number() over (partition by provider, match_id, team_id, team_event_id order by type_id != 1, event_order)
        = 1
),

classified as (
    select
        shots.*,
        case when stops.is_by_goalkeeper then stops.player_id end as named_goalkeeper_id,
        coalesce(
            {{ decode_opta_qualifier('stops', 'save_handling') }},
            case when stops.provider = 'whoscored' and stops.is_by_goalkeeper then stops.inferred_handling end
        ) as save_handling,
        case
            when shots.type_id = 16 then 'goal'
            when shots.type_id = 14 then 'post'
            -- Qualifiers 100 and 101 are a block on the six-yard line and one on the goal line.
            when
                {{ has_opta_qualifier('shots', 82) }}
                or coalesce(
                    not stops.is_by_goalkeeper, shots.type_id = 15 and {{ has_opta_qualifier('shots', [100, 101]) }}
                )
                then 'blocked'
            when {{ has_opta_qualifier('shots', 137) }} or {{ has_opta_qualifier('stops', 190) }}
                then 'saved_off_target'
            when shots.type_id = 13 then 'off_target'
            when {{ has_opta_qualifier('shots', 138) }} then 'saved_to_post'
            else 'saved'
        end as outcome,
        -- A blocked shot's goal-mouth position is a guess, and its height is a constant.
        case when outcome != 'blocked' then {{ convert_opta_right_m('shots.goal_mouth_y') }} end as aim_m,
        -- Feeds up to about 2018 give some keepers' positions from their own end.
        case when shots.keeper_x < 50 then 100 - shots.keeper_x else shots.keeper_x end as faced_keeper_x,
        case when shots.keeper_x < 50 then 100 - shots.keeper_y else shots.keeper_y end as faced_keeper_y
    from shots
    left join stops
        on shots.provider = stops.provider and shots.match_id = stops.match_id and shots.event_order = stops.event_order
)

select
    shots.provider,
    shots.match_id,
    shots.event_id as shot_id,
    shots.event_order,
    shots.period,
    shots.period_seconds,
    shots.team_id,
    shots.player_id as shooter_id,
    shots.player_name as shooter_name,
    shots.named_goalkeeper_id,
    shots.outcome,
    shots.save_handling,
    coalesce(
        {{ decode_opta_qualifier('shots', 'shot_type') }},
        {{ decode_opta_qualifier('assists', 'assist_type') }},
        -- An assist (29, 55) that is not in the file may have been a cross or a through ball.
        case
            when
                shots.covers_context
                and (assists.event_order is not null or not {{ has_opta_qualifier('shots', [29, 55]) }})
                then 'open_play'
        end
    ) as play_type,
    coalesce({{ decode_opta_qualifier('shots', 'phase') }}, case when shots.covers_context then 'open_play' end)
        as phase,
    {{ decode_opta_qualifier('shots', 'body_part') }} as body_part,
    -- Current feeds mark only volleys, so a shot with no qualifier may be a lob or a half volley.
    {{ decode_opta_qualifier('shots', 'technique') }} as technique,
    case when {{ has_opta_qualifier('shots', 133) }} then true when shots.covers_deflections then false end
        as is_deflected,
    case when {{ has_opta_qualifier('shots', 89) }} then true when shots.covers_one_on_ones then false end
        as is_one_on_one,
    {{ convert_opta_depth_m('shots.x') }} as start_depth_m,
    {{ convert_opta_right_m('shots.y') }} as start_shooter_right_m,
    -- The goal-mouth qualifiers say where the ball was heading. The point of the save, 146 and 147, is not used.
    case when shots.aim_m is not null then 0::double end as end_depth_m,
    shots.aim_m as end_shooter_right_m,
    shots.aim_m as goal_mouth_shooter_right_m,
    case when shots.aim_m is not null then {{ convert_opta_height_m('shots.goal_mouth_z') }} end as end_height_m,
    {{ convert_opta_depth_m('shots.faced_keeper_x') }} as keeper_depth_m,
    {{ convert_opta_right_m('shots.faced_keeper_y') }} as keeper_shooter_right_m,
    shots.provider_xg,
    shots.provider_psxg
from classified as shots
left join assists
    on
        shots.provider = assists.provider
        and shots.match_id = assists.match_id
        and shots.team_id = assists.team_id
        and shots.assist_event_id = assists.team_event_id
