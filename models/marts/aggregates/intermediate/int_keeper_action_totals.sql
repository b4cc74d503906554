{{ config(materialized='view') }}

{% set has_position = 'actions.is_defensive_action and actions.distance_m is not null' %}
{% set outside = has_position ~ ' and actions.is_outside_box' %}
{% set covers_sweeping = 'covers_keeper_events and keepers.covers_passes' %}
{% set covers_errors = 'covers_errors and keepers.covers_keeper_events and keepers.covers_team_shots' %}
{% set covers_cards = 'covers_cards and (keepers.covers_keeper_events or keepers.covers_passes)' %}

select
    {% for name, covers, aggregate in [
        ('defensive_actions', covers_sweeping, count_where(has_position)),
        ('defensive_action_distance_total_m', covers_sweeping, sum_or_zero('actions.distance_m', has_position)),
        ('actions_outside_box', covers_sweeping, count_where(outside)),
        ('outside_box_distance_total_m', covers_sweeping, sum_or_zero('actions.distance_m', outside)),
        ('fouls', 'covers_passes', count_where("actions.action = 'foul'")),
        ('errors_leading_to_shot', covers_errors, count_where('actions.led_to_shot')),
        ('errors_leading_to_goal', covers_errors, count_where('actions.led_to_goal')),
        ('yellow_cards', covers_cards, count_where("actions.action = 'yellow_card'")),
        ('red_cards', covers_cards, count_where("actions.action = 'red_card'")),
    ] %}
        case when keepers.{{ covers }} then {{ aggregate }} end as {{ name }},
    {% endfor %}
    keepers.goalkeeper_match_key
from {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
left join {{ ref('cleansheet', 'fct_goalkeeper_actions') }} as actions
    on keepers.goalkeeper_match_key = actions.goalkeeper_match_key
group by
    keepers.goalkeeper_match_key, keepers.covers_passes, keepers.covers_keeper_events, keepers.covers_cards,
    keepers.covers_errors, keepers.covers_team_shots
