{#
    Select each player who has an event that meets `is_keeper_event`. first_keeper_event_order is the first such event,
    and takeover_order is the last event of the team's earlier keepers. An outfield player who finishes the match in
    goal was not the keeper before takeover_order.
#}
{% macro select_keeper_sequence(events, is_keeper_event) -%}
    select
        provider,
        match_id,
        team_id,
        player_id,
        min(event_order) filter (where {{ is_keeper_event }}) as first_keeper_event_order,
        coalesce(max(max(event_order)) over (
            partition by provider, match_id, team_id order by first_keeper_event_order
            rows between unbounded preceding and 1 preceding
        ), 0) as takeover_order
    from {{ events }}
    where player_id is not null
    group by provider, match_id, team_id, player_id
    having first_keeper_event_order is not null
{%- endmacro %}


{# Left join `events` to the result of select_keeper_sequence, which the model must name `keeper_sequence`. #}
{% macro join_keeper_sequence(events) -%}
    left join keeper_sequence
        on
            {{ events }}.provider = keeper_sequence.provider
            and {{ events }}.match_id = keeper_sequence.match_id
            and {{ events }}.team_id = keeper_sequence.team_id
            and {{ events }}.player_id = keeper_sequence.player_id
{%- endmacro %}
