-- A foul that earns a card is two actions.
with actions as (
    select
        *,
        unnest([
            coalesce(
                {{ decode_provider_code('statsbomb', 'keeper_action', 'goalkeeper.type.id') }},
                {{ decode_provider_code('statsbomb', 'event_action', 'type_id') }},
                -- A loose ball played away first time is logged only as a pass.
                {{ decode_provider_code('statsbomb', 'pass_action', 'pass.type.id') }}
            ),
            case when card = 'yellow card' then 'yellow_card' when card is not null then 'red_card' end
        ]) as action
    from {{ ref('cleansheet', 'base_statsbomb__events') }}
    where is_by_goalkeeper
)

select
    provider,
    match_id,
    event_id || ':' || action as action_id,
    event_order,
    period,
    period_seconds,
    team_id,
    player_id as goalkeeper_id,
    action,
    {{ convert_statsbomb_depth_m('location', 'own') }} as depth_m,
    {{ convert_statsbomb_right_m('location', 'own') }} as shooter_right_m
from actions
where action is not null
