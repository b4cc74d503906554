select
    stats.match_key,
    stats.team_key
from {{ ref('cleansheet', 'fct_goalkeeper_stats') }} as stats
inner join {{ ref('cleansheet', 'dim_matches') }} as matches on stats.match_key = matches.match_key
group by stats.match_key, stats.team_key, matches.end_minute
having sum(stats.minutes_played) > matches.end_minute + 1e-6
