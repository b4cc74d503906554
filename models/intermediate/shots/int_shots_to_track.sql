{{ config(materialized='view') }}

select
    {{ make_key('matches.match_key', 'shots.shot_id') }} as shot_key,
    matches.match_key,
    matches.match_date,
    shots.period,
    shots.period_seconds,
    shots.team_id = matches.home_team_id as is_home,
    shots.outcome,
    shots.start_depth_m,
    shots.start_shooter_right_m,
    shots.end_height_m
from {{ ref('cleansheet', 'input_shots') }} as shots
inner join {{ ref('cleansheet', 'int_matches') }} as matches
    on shots.provider = matches.provider and shots.match_id = matches.match_id
where shots.period + shots.period_seconds + shots.start_depth_m + shots.start_shooter_right_m is not null
