-- Traits measure style, not quality. Providers tag differently, so keepers are compared only within a provider.
with traits as (
    unpivot (
        select * from {{ ref('cleansheet', 'int_keeper_seasons') }}
        where minutes_played >= 270 and not is_reported_total
    )
    on
    launch_percentage, goal_kick_launch_percentage, throw_percentage, passes_per_90,
    cross_attempt_over_expected_percentage, held_percentage, actions_outside_box_per_90,
    mean_defensive_action_distance_m, mean_keeper_depth_m
    into name trait value trait_value
),

styles as (
    select
        goalkeeper_season_key,
        goalkeeper_key,
        provider,
        coalesce(gender, '') as gender,
        trait,
        {{ divide_or_null('trait_value - avg(trait_value) over pool', 'stddev_pop(trait_value) over pool') }} as z
    from traits
    window pool as (partition by provider, gender, trait)
    qualify count(*) over (partition by goalkeeper_season_key) >= 6
),

nearest as (
    select
        keeper.goalkeeper_season_key,
        candidate.goalkeeper_season_key as similar_season_key,
        round(sqrt(avg(pow(keeper.z - candidate.z, 2))), 8) as style_distance,
        count(keeper.z) as traits_compared
    from styles as keeper
    inner join styles as candidate
        on
            keeper.provider = candidate.provider
            and keeper.gender = candidate.gender
            and keeper.trait = candidate.trait
            and keeper.goalkeeper_key != candidate.goalkeeper_key
    group by all
    having traits_compared >= 6
),

described as (
    select
        nearest.* exclude (goalkeeper_season_key),
        row_number() over (
            partition by nearest.goalkeeper_season_key order by nearest.style_distance, nearest.similar_season_key
        ) as similarity_rank,
        {% for column in ('goalkeeper_key', 'goalkeeper_name', 'team_name', 'competition_name', 'season_name') %}
            similar_keepers.{{ column }} as similar_{{ column }},
        {% endfor %}
        keepers.*
    from nearest
    inner join {{ ref('cleansheet', 'int_keeper_seasons') }} as keepers
        on nearest.goalkeeper_season_key = keepers.goalkeeper_season_key
    inner join {{ ref('cleansheet', 'int_keeper_seasons') }} as similar_keepers
        on nearest.similar_season_key = similar_keepers.goalkeeper_season_key
    qualify similarity_rank <= 10
)

select {{ select_contract_columns() }} from described
order by goalkeeper_season_key, similarity_rank
