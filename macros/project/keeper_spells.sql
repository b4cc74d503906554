{# Left join `events` to the spell of the keeper in goal for `team_id` at that event, with the alias `spells`. #}
{% macro join_keeper_in_goal(events, team_id) -%}
    left join {{ ref('cleansheet', 'int_keeper_spells') }} as spells
        on
            {{ events }}.match_key = spells.match_key
            and {{ team_id }} = spells.team_id
            and {{ events }}.event_order >= spells.from_order
            and {{ events }}.event_order < spells.until_order
            -- Without a line-up, the keeper between two presence events is unknown.
            and spells.minutes_played is not null
{%- endmacro %}


{# Select the columns of int_keeper_matches (alias `keepers`) that identify the keeper, team and match. #}
{% macro select_keeper_match_labels() -%}
    {% for column in (
        'is_simulated', 'match_key', 'match_date', 'season_key', 'team_key', 'team_name', 'opponent_key',
        'opponent_name', 'goalkeeper_key', 'goalkeeper_name', 'goalkeeper_match_key', 'goalkeeper_season_key',
    ) -%}
        keepers.{{ column }}{{ ',' if not loop.last }}
    {% endfor %}
{%- endmacro %}


{# Join `events` that have a goalkeeper_id to int_keeper_matches, with the alias `keepers`. #}
{% macro join_keeper_match(events) -%}
    inner join {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
        on
            {{ make_key(events ~ '.provider', events ~ '.match_id', events ~ '.team_id', events ~ '.goalkeeper_id') }}
            = keepers.goalkeeper_match_key
{%- endmacro %}


{# Select int_keeper_spells, and a row with null orders and minutes for each keeper in int_assigned_keepers. #}
{% macro select_keeper_appearances() -%}
    select * from {{ ref('cleansheet', 'int_keeper_spells') }}
    union all by name
    select distinct * exclude (shot_key) from {{ ref('cleansheet', 'int_assigned_keepers') }}
{%- endmacro %}
