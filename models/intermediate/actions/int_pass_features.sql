with passes as (select * from {{ ref('cleansheet', 'input_keeper_passes') }})

select
    -- A null pass_type is either open_play or drop_kick. The models score it as open_play, and the mart keeps the null.
    passes.* replace (coalesce(passes.pass_type, 'open_play') as pass_type),
    passes.pass_type as recorded_pass_type,
    keepers.goalkeeper_match_key,
    keepers.match_key,
    keepers.team_key,
    keepers.opponent_key,
    {{ make_key('keepers.match_key', 'passes.pass_id') }} as pass_key,
    fixtures.fold,
    fixtures.is_repeat,
    passes.provider as by_provider,
    keepers.competition_name as by_competition,
    keepers.gender as by_gender,
    passes.outcome = 'completed' as is_completed,
    passes.outcome != 'not_contested' as is_contested_pass,
    round({{ compute_hypot('end_depth_m - start_depth_m', 'end_shooter_right_m - start_shooter_right_m') }}, 6)
        as length_m,
    length_m > round({{ convert_yards_to_m(40) }}, 6) as is_launched,
    -- Only a ball that went out ends near the touchline, so clamp the width to avoid leaking the outcome.
    {{ clamp('abs(end_shooter_right_m)', 0, 28) }} as end_width_m
from passes
{{ join_keeper_match('passes') }}
inner join {{ ref('cleansheet', 'int_fixtures') }} as fixtures on keepers.match_key = fixtures.match_key
where keepers.covers_passes
order by pass_key
