with events as not materialized (select * from {{ ref('cleansheet', 'base_statsbomb__events') }}),

passes as not materialized (
    select * from events
    where type_id = 30 and is_by_goalkeeper
),

-- The receipt and the receiver's next action are among the three events after a completed pass.
receivers as (
    select
        passes.match_id,
        passes.event_id,
        bool_or(events.is_under_pressure) as is_pressed
    from passes
    cross join range(1, 4) as steps (step)
    inner join events
        on
            passes.match_id = events.match_id
            and passes.event_order + steps.step = events.event_order
            and passes.pass.recipient.id::varchar = events.player_id
    where passes.pass.outcome is null
    group by all
),

-- A corner or free kick starts a new possession, so attribute it to the previous one.
good_endings as (
    select
        match_id,
        team_id,
        period,
        possession - coalesce(type_id = 30 or shot.type.id in (62, 88), false)::integer as possession,
        max(event_order) as event_order
    from events
    where type_id = 16 or pass.type.id = 61 or (pass.type.id = 62 and location[1] >= 60)
    group by all
)

select
    passes.provider,
    passes.match_id,
    passes.event_id as pass_id,
    passes.event_order,
    passes.period,
    passes.period_seconds,
    passes.possession,
    passes.team_id,
    passes.player_id as goalkeeper_id,
    coalesce(
        {{ decode_provider_code('statsbomb', 'pass_type', 'passes.pass.type.id') }},
        {{ decode_provider_code('statsbomb', 'pass_body_part', 'passes.pass.body_part.id') }},
        'open_play'
    ) as pass_type,
    {{ decode_provider_code('statsbomb', 'pass_height', 'passes.pass.height.id') }} as height,
    case
        when passes.pass.outcome is null then 'completed'
        else coalesce(
            {{ decode_provider_code('statsbomb', 'pass_outcome', 'passes.pass.outcome.id') }}, 'not_contested'
        )
    end as outcome,
    passes.is_under_pressure,
    {{ convert_statsbomb_depth_m('passes.location', 'own') }} as start_depth_m,
    {{ convert_statsbomb_right_m('passes.location', 'own') }} as start_shooter_right_m,
    {{ convert_statsbomb_depth_m('passes.pass.end_location', 'own') }} as end_depth_m,
    {{ convert_statsbomb_right_m('passes.pass.end_location', 'own') }} as end_shooter_right_m,
    case
        when
            passes.pass.outcome is null
            and list_has_any(passes.missing_columns, ['under_pressure', 'pass_recipient']) is not true
            then coalesce(receivers.is_pressed, false)
    end as is_into_danger,
    case
        when passes.possession is not null then coalesce(good_endings.event_order > passes.event_order, false)
    end as does_possession_end_well
from passes
left join receivers on passes.match_id = receivers.match_id and passes.event_id = receivers.event_id
left join good_endings
    on
        passes.match_id = good_endings.match_id
        and passes.team_id = good_endings.team_id
        and passes.period = good_endings.period
        and passes.possession = good_endings.possession
