{# The acting team attacks x = 100, with y = 0 on its left. #}

{% macro convert_wyscout_depth_m(x, goal='attacked') -%}
    {{ convert_percent_depth_m(('100 - ' if goal == 'attacked' else '') ~ x, (6, 10, 16)) }}
{%- endmacro %}

{% macro convert_wyscout_right_m(y, goal='attacked') -%}
    {{ convert_percent_right_m((y ~ ' - 50') if goal == 'attacked' else ('50 - ' ~ y), (6, 13, 31)) }}
{%- endmacro %}


{% macro has_wyscout_label(event, label) -%}
    list_contains({{ event }}.labels, '{{ label }}')
{%- endmacro %}


{# Exclude duels and similar events, which can come between a pass and its shot, or between a shot and its save. #}
{% macro is_wyscout_on_ball_event() -%}
    type not in ('duel', 'pressing_attempt', 'received_pass', 'lineup', 'substitution')
{%- endmacro %}


{#
    Select each event of a keeper's type (has_keeper_type) whose player was not in goal: a tagging error, or a clearance
    off the line. That requires a team-mate with a better claim: the keeper's role, or more evidence of keeping goal.
    Either that team-mate keeps goal both before and after the event, or is still on the pitch and the event is the only
    evidence for its player.
#}
{% macro select_wyscout_stray_events(events) -%}
    with departures as (
        select
            match_id,
            coalesce(player_out, player_id) as player_id,
            min(event_order) as departure_order
        from {{ events }}
        where player_out is not null or {{ has_wyscout_label(events, 'red_card') }}
        group by all
    ),

    appearances as (
        select
            match_id,
            team_id,
            player_id,
            bool_or(has_keeper_role) as is_listed_keeper,
            min(event_order) as first_order,
            max(event_order) as last_order,
            min(event_order) filter (where has_keeper_type or has_keeper_role) as first_keeping_order,
            max(event_order) filter (where has_keeper_type or has_keeper_role or type = 'goal_kick')
                as last_keeping_order,
            count(*) filter (where has_keeper_type or type = 'goal_kick') as evidence_count
        from {{ events }}
        -- A player on the bench can be booked.
        where player_id is not null and type != 'infraction'
        group by all
        having first_keeping_order is not null
    ),

    candidates as (
        select
            *,
            min(departure_order) filter (where is_listed_keeper or evidence_count > 1)
                over (partition by match_id, team_id) as first_departure_order
        from appearances
        left join departures using (match_id, player_id)
    )

    select distinct
        actions.match_id,
        actions.event_order
    from {{ events }} as actions
    inner join candidates as player using (match_id, team_id, player_id)
    inner join candidates as keeper
        on player.match_id = keeper.match_id and player.team_id = keeper.team_id
    where
        actions.has_keeper_type
        and player.is_listed_keeper is not true
        and (keeper.is_listed_keeper or keeper.evidence_count > player.evidence_count)
        and (
            actions.event_order between keeper.first_keeping_order and keeper.last_keeping_order
            or (
                player.evidence_count = 1
                and coalesce(actions.event_order < keeper.departure_order, true)
                and (
                    actions.event_order > keeper.first_keeping_order
                    or coalesce(actions.event_order < keeper.first_departure_order, true)
                )
                -- Two players of unknown role who never share the pitch are a keeper and the substitute.
                and (
                    not player.is_listed_keeper
                    or (player.first_order < keeper.last_order and keeper.first_order < player.last_order)
                )
            )
        )
{%- endmacro %}
