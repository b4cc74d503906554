with totals as (
    {{ select_goalkeeper_totals(
        ref('cleansheet', 'fct_goalkeeper_stats'), ['goalkeeper_season_key', 'season_key', 'team_key', 'team_id'],
        select_reported_totals('season')
    ) }}
)

select
    -- A provider reports these means without the counts that the roll-up would divide by.
    totals.* replace (
        coalesce(totals.non_penalty_psxg_per_shot, reported.non_penalty_psxg_per_shot) as non_penalty_psxg_per_shot,
        coalesce(totals.mean_defensive_action_distance_m, reported.mean_defensive_action_distance_m)
            as mean_defensive_action_distance_m
    ),
    reported.goalkeeper_season_key is not null as is_reported_total,
    case when totals.psxg_faced is not null then reported.psxg_model end as reported_psxg_model,
    totals.team_names as team_name,
    seasons.competition_id,
    seasons.competition_name,
    seasons.season_id,
    seasons.season_name,
    seasons.is_fair_sample
from totals
inner join {{ ref('cleansheet', 'int_seasons') }} as seasons on totals.season_key = seasons.season_key
left join {{ ref('cleansheet', 'int_reported_seasons') }} as reported
    on totals.goalkeeper_season_key = reported.goalkeeper_season_key
