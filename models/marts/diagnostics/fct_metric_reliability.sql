with alternate_matches as (
    select
        *,
        row_number() over (partition by goalkeeper_season_key order by match_date, match_key) % 2 as half
    from {{ ref('cleansheet', 'fct_goalkeeper_stats') }}
    where competition_id is not null
    qualify count(*) over (partition by goalkeeper_season_key) >= 10
),

rolled_up as (
    {{ select_goalkeeper_totals('alternate_matches', ['season_key', 'goalkeeper_season_key', 'half']) }}
),

metric_values as (
    unpivot rolled_up
    on columns('^mean_|_per_|_percentage$')
    into name metric value metric_value
),

-- Centre on each league, so that differences between leagues do not count as differences between keepers.
centred as (
    select
        provider,
        is_simulated,
        metric,
        goalkeeper_season_key,
        half,
        matches,
        metric_value - avg(metric_value) over league as metric_value
    from metric_values
    window league as (partition by season_key, metric, half)
    qualify count(*) over league >= 4
),

halves as (
    select
        provider,
        is_simulated,
        metric,
        goalkeeper_season_key,
        sum(matches) as matches,
        round(max(metric_value) filter (where half = 1), 10) as odd_half,
        round(max(metric_value) filter (where half = 0), 10) as even_half
    from centred
    group by all
    having count(*) = 2
),

correlated as (
    select
        provider,
        is_simulated,
        metric,
        avg(matches) as mean_matches,
        {{ select_split_half_columns() }}
    from halves
    group by all
    having {{ has_enough_split_halves() }}
)

select {{ select_contract_columns() }} from correlated
order by provider, metric
