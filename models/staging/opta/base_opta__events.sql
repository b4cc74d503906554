{{ config(materialized='table') }}

with players as (
    select
        provider,
        player_id,
        coalesce(max(full_name), max(known_name), max(short_name)) as player_name
    from {{ raw_source('opta_players') }}
    group by provider, player_id
),

feed_events as (select * from {{ raw_source('opta_events') }}),

supplement_shots as (select * from {{ raw_source('opta_expected_goals') }}),

-- An expected-goals feed belongs to the match with its id. If the event file states no id, shared events identify it.
supplement_matches as (
    select
        shots.provider,
        shots.match_id as supplement_id,
        arg_max(events.match_id, events.match_id = shots.match_id) as match_id
    from supplement_shots as shots
    inner join feed_events as events
        on shots.provider = events.provider and shots.id = events.id and shots.team_id = events.team_id
    where shots.match_id = events.match_id or (shots.minute, shots.second) = (events.minute, events.second)
    group by shots.provider, shots.match_id
),

expected_goals as (
    select
        shots.provider,
        coalesce(supplement_matches.match_id, shots.match_id) as match_id,
        shots.id,
        max({{ parse_opta_number('shots', 321, 0, 1) }}) as provider_xg,
        max({{ parse_opta_number('shots', 322, 0, 1) }}) as provider_psxg
    from supplement_shots as shots
    left join supplement_matches
        on shots.provider = supplement_matches.provider and shots.match_id = supplement_matches.supplement_id
    group by all
),

-- An expected-goals feed supplies the shots of a match that has no event file.
raw_events as (
    select * from feed_events
    union all by name
    select shots.* from supplement_shots as shots
    anti join feed_events on shots.provider = feed_events.provider and shots.match_id = feed_events.match_id
    anti join supplement_matches
        on shots.provider = supplement_matches.provider and shots.match_id = supplement_matches.supplement_id
),

-- Use the line-up file for a team that has no line-up event (type 34).
listed_starters as (
    select
        starters.provider,
        starters.match_id,
        starters.starts_in_goal_for as team_id,
        max(starters.player_id) as player_id,
        34 as type_id
    from {{ raw_source('opta_players') }} as starters
    inner join raw_events
        on
            starters.provider = raw_events.provider
            and starters.match_id = raw_events.match_id
            and starters.starts_in_goal_for = raw_events.team_id
    group by starters.provider, starters.match_id, starters.starts_in_goal_for
    having not bool_or(raw_events.type_id = 34)
),

events as (
    -- Attribute a line-up (34) or formation change (40) to the player in slot 1, who is the keeper.
    select
        * replace (
            case
                when type_id in (34, 40)
                    then regexp_extract_all({{ get_opta_qualifier('raw_events', 30) }}, '\w+')[
                        list_position(regexp_extract_all({{ get_opta_qualifier('raw_events', 131) }}, '\w+'), '1')
                    ]
                else player_id
            end as player_id
        )
    from raw_events
    union all by name
    select * from listed_starters
),

-- In a youth match, the clock of the second half can start before 45:00.
started as (
    select
        *,
        min(minute) filter (where type_id = 32) over (partition by provider, match_id, period_id) as start_minute
    from events
),

ordered as (
    select
        *,
        case when type_id = 34 then 1 else period_id end as period,
        case
            when type_id = 34 then 0
            else greatest((minute - least({{ get_period_start_minute('period') }}, start_minute)) * 60 + second, 0)
        end as period_seconds,
        row_number() over (
            partition by provider, match_id order by type_id != 34, period, period_seconds, place, team_id
        ) as event_order,
        -- Line-ups and keeper-only events: claim, punch, pick-up, penalty faced and sweep.
        type_id in (34, 40, 11, 41, 52, 58, 59, 22)
        or (
            type_id in (19, 35)
            and ({{ get_opta_qualifier('events', 145) }} = '1' or {{ get_opta_qualifier('events', 44) }} = 'Goalkeeper')
        ) as identifies_goalkeeper
    from started as events
),

keeper_sequence as (
    {{ select_keeper_sequence('ordered', 'identifies_goalkeeper') }}
)

select
    ordered.provider,
    ordered.match_id,
    ordered.path,
    ordered.is_stale,
    ordered.event_id as team_event_id,
    ordered.event_order,
    -- WhoScored repeats a few ids, so append the event's index in the file to those.
    case
        when count(*) over (partition by ordered.provider, ordered.match_id, ordered.id) = 1 then ordered.id
        else ordered.id || '-' || ordered.place
    end as event_id,
    ordered.period,
    ordered.period_seconds::double as period_seconds,
    ordered.type_id,
    ordered.team_id,
    ordered.player_id,
    players.player_name,
    ordered.outcome = 1 as is_success,
    ordered.x,
    ordered.y,
    ordered.qualifier_ids,
    ordered.qualifier_values,
    coalesce(expected_goals.provider_xg, {{ parse_opta_number('ordered', 321, 0, 1) }}) as provider_xg,
    coalesce(expected_goals.provider_psxg, {{ parse_opta_number('ordered', 322, 0, 1) }}) as provider_psxg,
    coalesce(ordered.identifies_goalkeeper, false) as identifies_goalkeeper,
    coalesce(
        ordered.event_order >= least(keeper_sequence.first_keeper_event_order, keeper_sequence.takeover_order), false
    ) as is_by_goalkeeper
from ordered
{{ join_keeper_sequence('ordered') }}
left join players on ordered.provider = players.provider and ordered.player_id = players.player_id
left join expected_goals
    on
        ordered.provider = expected_goals.provider
        and ordered.match_id = expected_goals.match_id
        and ordered.id = expected_goals.id
