with staged as (
    select
        *,
        {{ make_key('provider', 'match_id') }} as match_key
    from {{ ref('cleansheet', 'input_deliveries') }}
),

deliveries as (
    select
        staged.* exclude (team_id),
        sides.team_id,
        staged.delivery_type in ('cross', 'corner') as is_from_wide,
        is_from_wide and {{ is_in_penalty_area('staged.end_depth_m', 'staged.end_shooter_right_m') }} as is_cross,
        -- A ball in behind is an opportunity for the keeper to sweep.
        not is_from_wide
        and staged.end_depth_m <= 30
        and (staged.delivery_type = 'through_ball' or staged.start_depth_m - staged.end_depth_m >= 25) as is_in_behind
    from staged
    inner join {{ ref('cleansheet', 'int_team_matches') }} as sides
        on staged.match_key = sides.match_key and staged.team_id = sides.opponent_id
    where sides.covers_passes and sides.covers_keeper_events
)

select
    deliveries.* exclude (match_key, swing),
    deliveries.swing as tagged_swing,
    -- As a feature, an untagged swing belongs to the model's baseline level.
    coalesce(deliveries.swing, 'untagged') as swing,
    keepers.goalkeeper_match_key,
    keepers.match_key,
    keepers.team_key,
    keepers.opponent_key,
    {{ make_key('keepers.match_key', 'deliveries.delivery_id') }} as delivery_key,
    fixtures.fold,
    fixtures.is_repeat,
    deliveries.provider as by_provider,
    keepers.competition_name as by_competition,
    keepers.gender as by_gender,
    deliveries.keeper_response != 'left' as is_attempted,
    abs(deliveries.end_shooter_right_m) as end_width_m,
    {{ compute_goal_distance_m('end_depth_m', 'end_shooter_right_m') }} as end_distance_m,
    end_shooter_right_m * -sign(start_shooter_right_m) as end_far_post_m,
    {{ compute_hypot('end_depth_m - start_depth_m', 'end_shooter_right_m - start_shooter_right_m') }} as length_m
from deliveries
{{ join_keeper_in_goal('deliveries', 'deliveries.team_id') }}
inner join {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
    on {{ make_key('spells.match_key', 'spells.team_id', 'spells.goalkeeper_id') }} = keepers.goalkeeper_match_key
inner join {{ ref('cleansheet', 'int_fixtures') }} as fixtures on keepers.match_key = fixtures.match_key
where deliveries.is_cross or deliveries.is_in_behind
order by delivery_key
