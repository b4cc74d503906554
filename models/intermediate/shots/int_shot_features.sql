with features as (
    {{ select_shot_features(ref('cleansheet', 'int_shots')) }}
)

select
    features.* exclude (attackers),
    fixtures.is_repeat,
    coalesce(fixtures.fold, {{ assign_match_fold('match_id') }}) as fold,
    features.match_key not in {{ select_positioned_matches(ref('cleansheet', 'int_shots')) }}
        as has_selective_positions,
    {{ make_key('provider', 'defending_team_id') }} as team_key,
    {{ make_key('provider', 'shooting_team_id') }} as opponent_key,
    -- The subgroups of fct_model_metrics.
    provider as by_provider,
    competition_name as by_competition,
    gender as by_gender,
    body_part as by_body_part,
    case
        when distance_m < 8 then 'under 8 m'
        when distance_m < 16 then '8 to 16 m'
        when distance_m < 24 then '16 to 24 m'
        when distance_m >= 24 then '24 m and over'
    end as by_distance,
    case when is_judged then 'judged shots' end as by_population
from features
left join {{ ref('cleansheet', 'int_fixtures') }} as fixtures on features.match_key = fixtures.match_key
-- Models are fitted in this row order, so the result does not depend on the order of the files.
order by shot_key
