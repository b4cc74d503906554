-- A sweep is not a claim, even of a cross.
with responses as (
    select
        match_id,
        event_id,
        team_id,
        arg_min(
            case when outcome_id = 50 then 'missed' when type_id = 25 then 'claimed' else 'punched' end, event_order
        ) as keeper_response
    from {{ ref('cleansheet', 'base_statsbomb__keeper_responses') }}
    where type_id in (25, 30)
    group by all
)

select
    passes.provider,
    passes.match_id,
    passes.event_id as delivery_id,
    passes.event_order,
    passes.period,
    passes.period_seconds,
    passes.team_id,
    passes.player_name as passer_name,
    case
        when passes.pass.type.id = 61 then 'corner'
        when passes.pass.cross then 'cross'
        when passes.pass.through_ball or passes.pass.technique.id = 108 then 'through_ball'
        else 'pass'
    end as delivery_type,
    {{ decode_provider_code('statsbomb', 'pass_height', 'passes.pass.height.id') }} as height,
    {{ decode_provider_code('statsbomb', 'pass_technique', 'passes.pass.technique.id') }} as swing,
    {{ convert_statsbomb_depth_m('passes.location') }} as start_depth_m,
    {{ convert_statsbomb_right_m('passes.location') }} as start_shooter_right_m,
    {{ convert_statsbomb_depth_m('passes.pass.end_location') }} as end_depth_m,
    {{ convert_statsbomb_right_m('passes.pass.end_location') }} as end_shooter_right_m,
    coalesce(responses.keeper_response, 'left') as keeper_response
from {{ ref('cleansheet', 'base_statsbomb__events') }} as passes
left join responses
    on
        passes.match_id = responses.match_id
        and passes.event_id = responses.event_id
        and passes.team_id != responses.team_id
where passes.type_id = 30
