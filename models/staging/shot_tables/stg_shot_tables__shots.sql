select
    * exclude (
        path, is_stale, is_complete, team_name, opponent_id, opponent_name, defending_team_id, goalkeeper_id,
        goalkeeper_name, match_date, competition_id, competition_name, season_id, season_name, shooter_lead, has_match,
        gender, stage, competition_region, round_number, stated_home_id, home_score, away_score, uncovered_team_id,
        is_finished, last_minute, has_lineups
    ),
    case when has_match then goalkeeper_id end as named_goalkeeper_id,
    case when not has_match then path end as matchless_path,
    -- A table may omit some of a match's goals, and its times seldom include seconds.
    shooter_lead as stated_lead,
    true as is_lead_uncountable,
    true as is_clock_rough
from {{ ref('cleansheet', 'base_shot_tables__attempts') }}
where outcome != 'own_goal'
