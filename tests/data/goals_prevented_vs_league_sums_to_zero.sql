select season_key from {{ ref('cleansheet', 'fct_goalkeeper_seasons') }}
group by season_key
having abs(sum(goals_prevented_vs_league)) > 1e-5
