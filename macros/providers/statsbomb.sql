{# StatsBomb's pitch is 120 by 80 yards. The acting team attacks x = 120, with y = 0 on its left. #}

{% macro convert_statsbomb_depth_m(location, goal='attacked') -%}
    {{ convert_yards_to_m(('120 - ' if goal == 'attacked' else '') ~ location ~ '[1]') }}
{%- endmacro %}

{% macro convert_statsbomb_right_m(location, goal='attacked') -%}
    {{ convert_yards_to_m((location ~ '[2] - 40') if goal == 'attacked' else ('40 - ' ~ location ~ '[2]')) }}
{%- endmacro %}


{# Return the positions of one team's outfield players in the freeze frame `frame`. #}
{% macro extract_statsbomb_players(frame, is_teammate) -%}
    list_transform(
        list_filter(
            {{ frame }},
            lambda player: player.teammate = {{ is_teammate }}
                and (player.teammate or player.position.id is distinct from 1)
        ),
        lambda player: {
            'depth_m': {{ convert_statsbomb_depth_m('player.location') }},
            'shooter_right_m': {{ convert_statsbomb_right_m('player.location') }}
        }
    )
{%- endmacro %}

{% macro extract_statsbomb_keeper_location(frame) -%}
    list_filter({{ frame }}, lambda player: not player.teammate and player.position.id = 1
        -- A position off the pitch is a tagging error.
        and player.location[1] between -5 and 125 and player.location[2] between -5 and 85
    )[1].location
{%- endmacro %}


{# Some names contain a doubled apostrophe. #}
{% macro clean_statsbomb_name(name) -%}
    replace({{ name }}, '''''', '''')
{%- endmacro %}


{# StatsBomb omits a flag that is false. The flag is unknown if the event is from a table that lacks `column`. #}
{% macro read_statsbomb_flag(value, column) -%}
    case when list_contains(missing_columns, '{{ column }}') is not true then coalesce({{ value }}, false) end
{%- endmacro %}
