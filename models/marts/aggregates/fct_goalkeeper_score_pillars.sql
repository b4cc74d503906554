-- Each pillar is a result divided by its opportunities, so workload alone does not raise it.
with results as (
    {% for pillar, result, opportunities in [
        ('shot_stopping', 'non_penalty_goals_prevented', 'non_penalty_shots_on_target'),
        ('distribution', 'pass_value_over_expected', 'passes_valued'),
        ('claiming', 'crosses_stopped', 'expected_cross_attempts'),
        ('sweeping', 'actions_outside_box', 'balls_in_behind'),
        ('errors', '-(errors_leading_to_shot + errors_leading_to_goal)', 'minutes_played'),
        ('penalties', 'goals_prevented - non_penalty_goals_prevented', 'penalties_conceded + penalties_saved'),
        ('discipline', '-(fouls + 3 * (yellow_cards + red_cards))', 'minutes_played'),
    ] %}
        select
            goalkeeper_season_key,
            '{{ pillar }}' as pillar,
            sum({{ result }}) filter (where {{ opportunities }} is not null) as result,
            sum({{ opportunities }}) filter (where {{ result }} is not null) as opportunities
        from {{ ref('cleansheet', 'fct_goalkeeper_stats') }}
        group by all
        union all
    {% endfor %}
    select
        goalkeeper_season_key,
        'availability' as pillar,
        minutes_played as result,
        sum(minutes_played) over (partition by season_key, team_key) as opportunities
    from {{ ref('cleansheet', 'int_keeper_seasons') }}
),

shrunk as (
    select
        results.*,
        peers.season_key,
        weights.weight as given_weight,
        {{ divide_or_null('sum(results.result) over league', 'sum(results.opportunities) over league') }} as peer_rate,
        case
            when count(results.result) over league >= 5
                then round(
                    (results.result + weights.prior_opportunities * peer_rate)
                    / (results.opportunities + weights.prior_opportunities),
                    10
                )
        end as shrunk_rate
    from results
    inner join {{ ref('cleansheet', 'int_score_peers') }} as peers
        on results.goalkeeper_season_key = peers.goalkeeper_season_key
    inner join {{ ref('cleansheet', 'stg_user_inputs__score_weights') }} as weights on results.pillar = weights.pillar
    window league as (partition by peers.season_key, results.pillar)
),

-- Tied keepers get the mean of their ranks.
ranked as (
    select
        *,
        case
            when shrunk_rate is not null
                then
                    100 * (
                        rank() over (partition by season_key, pillar order by shrunk_rate)
                        + count(*) over (partition by season_key, pillar, shrunk_rate) / 2 - 1
                    ) / count(shrunk_rate) over (partition by season_key, pillar)
        end as percentile,
        case when shrunk_rate is not null then given_weight end as known_weight
    from shrunk
),

weighted as (
    select
        ranked.*,
        keepers.* exclude (goalkeeper_season_key, season_key),
        ranked.given_weight / sum(ranked.given_weight) over keeper as full_weight,
        {{ divide_or_null('ranked.known_weight', 'sum(ranked.known_weight) over keeper') }} as weight,
        weight * ranked.percentile as points
    from ranked
    inner join {{ ref('cleansheet', 'int_keeper_seasons') }} as keepers
        on ranked.goalkeeper_season_key = keepers.goalkeeper_season_key
    window keeper as (partition by ranked.goalkeeper_season_key)
)

select {{ select_contract_columns() }} from weighted
order by goalkeeper_season_key, pillar
