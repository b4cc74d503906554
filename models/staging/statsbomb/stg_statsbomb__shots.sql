with shots as not materialized (
    select
        *,
        {{ extract_statsbomb_keeper_location('shot.freeze_frame') }} as keeper_location,
        case when len(shot.freeze_frame) > 0 then shot.freeze_frame end as frame
    from {{ ref('cleansheet', 'base_statsbomb__events') }}
    where type_id = 16
),

-- Matches with positions rounded to whole yards (until about 2018) give a save's lateral position in the goal mouth.
-- None of their saves ends wide of a post, against one in seven in later matches.
coarse_matches as (
    select match_id from shots
    group by match_id
    having
        bool_and(location[1] % 1 = 0 and location[2] % 1 = 0)
        and count(distinct location) >= 8
        and bool_and(shot.outcome.id != 100 or shot.end_location[2] between 35.5 and 44.5)
),

assists as (
    select
        match_id,
        event_id,
        pass
    from {{ ref('cleansheet', 'base_statsbomb__events') }}
    where type_id = 30
),

responses as (
    select responses.*
    from {{ ref('cleansheet', 'base_statsbomb__keeper_responses') }} as responses
    inner join shots
        on
            responses.match_id = shots.match_id
            and responses.event_id = shots.event_id
            and responses.team_id != shots.team_id
    qualify row_number() over (partition by responses.match_id, responses.event_id order by responses.event_order) = 1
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
    case when responses.is_by_goalkeeper then responses.player_id end as named_goalkeeper_id,
    {{ decode_provider_code('statsbomb', 'shot_outcome', 'shots.shot.outcome.id') }} as outcome,
    {{ decode_provider_code('statsbomb', 'save_handling', 'responses.outcome_id') }} as save_handling,
    coalesce(
        {{ decode_provider_code('statsbomb', 'shot_type', 'shots.shot.type.id') }},
        case
            when assists.pass.type.id = 61 then 'corner'
            when assists.pass.cross then 'cross'
            when assists.pass.through_ball or assists.pass.technique.id = 108 then 'through_ball'
            -- Leave play_type null if the assist is missing, as in an export of shots only.
            when shots.shot.key_pass_id is not null and assists.event_id is null then null
            when assists.event_id is not null and list_contains(shots.missing_columns, 'pass_cross') then null
            when shots.shot.type is not null then 'open_play'
        end
    ) as play_type,
    case
        when shots.play_pattern_id > 0
            then coalesce({{ decode_provider_code('statsbomb', 'play_pattern', 'shots.play_pattern_id') }}, 'open_play')
    end as phase,
    {{ decode_provider_code('statsbomb', 'body_part', 'shots.shot.body_part.id') }} as body_part,
    {{ decode_provider_code('statsbomb', 'technique', 'shots.shot.technique.id') }} as technique,
    case
        when shots.shot.key_pass_id is null then 'none'
        else {{ decode_provider_code('statsbomb', 'pass_height', 'assists.pass.height.id') }}
    end as assist_height,
    {% for flag in ('first_time', 'deflected', 'one_on_one') -%}
        {{ read_statsbomb_flag('shots.shot.' ~ flag, 'shot_' ~ flag) }} as is_{{ flag }},
    {% endfor -%}
    {{ convert_statsbomb_depth_m('shots.location') }} as start_depth_m,
    {{ convert_statsbomb_right_m('shots.location') }} as start_shooter_right_m,
    {{ convert_statsbomb_depth_m('shots.shot.end_location') }} as end_depth_m,
    {{ convert_statsbomb_right_m('shots.shot.end_location') }} as end_shooter_right_m,
    {{ convert_yards_to_m('shots.shot.end_location[3]') }} as end_height_m,
    coarse_matches.match_id is not null as has_coarse_positions,
    case when has_coarse_positions and shots.shot.outcome.id in (100, 116) then end_shooter_right_m end
        as goal_mouth_shooter_right_m,
    shots.duration_s,
    {{ convert_statsbomb_depth_m('shots.keeper_location') }} as keeper_depth_m,
    {{ convert_statsbomb_right_m('shots.keeper_location') }} as keeper_shooter_right_m,
    {{ extract_statsbomb_players('shots.frame', 'false') }} as defenders,
    {{ extract_statsbomb_players('shots.frame', 'true') }} as attackers,
    shots.matchless_path,
    shots.matchless_path is not null as is_lead_uncountable,
    shots.shot.statsbomb_xg as provider_xg,
    coalesce(shots.shot.gk_save_difficulty_xg, shots.shot.statsbomb_xg2) as provider_psxg
from shots
left join coarse_matches on shots.match_id = coarse_matches.match_id
left join assists on shots.match_id = assists.match_id and shots.shot.key_pass_id = assists.event_id
left join responses on shots.match_id = responses.match_id and shots.event_id = responses.event_id
