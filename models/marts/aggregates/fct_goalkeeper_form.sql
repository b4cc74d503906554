with form as (
    select
        *,
        row_number() over career as career_match_number,
        count(*) over last_ten as rolling_matches,
        sum(shots_on_target) over last_ten as rolling_shots_on_target,
        sum(goals_prevented) over last_ten as rolling_goals_prevented,
        {{ compute_normal_bound('rolling_goals_prevented', 'sum(psxg_variance) over last_ten', -1) }}
            as rolling_goals_prevented_low,
        {{ compute_normal_bound('rolling_goals_prevented', 'sum(psxg_variance) over last_ten', 1) }}
            as rolling_goals_prevented_high,
        sum(goals_prevented) over season as season_goals_prevented,
        sum(goals_prevented) over career as career_goals_prevented
    from {{ ref('cleansheet', 'fct_goalkeeper_stats') }}
    where match_date is not null and shots_on_target is not null
    window
        career as (partition by goalkeeper_key order by match_date, goalkeeper_match_key),
        season as (partition by goalkeeper_season_key order by match_date, goalkeeper_match_key),
        last_ten as (partition by goalkeeper_key order by match_date, goalkeeper_match_key rows 9 preceding)
)

select {{ select_contract_columns() }} from form
order by goalkeeper_key, career_match_number
