with matches as (
    select
        matches.* exclude (home_score, away_score, covers_shots),
        home.covers_shots or away.covers_shots as covers_shots,
        fixtures.fixture_key,
        fixtures.is_repeat,
        home.team_key as home_team_key,
        away.team_key as away_team_key,
        {{ make_key('matches.provider', 'matches.uncovered_team_id') }} as uncovered_team_key,
        home.team_goals_for as home_score,
        away.team_goals_for as away_score,
        home.is_reconciled and away.is_reconciled as is_reconciled
    from {{ ref('cleansheet', 'int_matches') }} as matches
    inner join {{ ref('cleansheet', 'int_fixtures') }} as fixtures on matches.match_key = fixtures.match_key
    left join {{ ref('cleansheet', 'int_team_results') }} as home on matches.match_key = home.match_key and home.is_home
    left join {{ ref('cleansheet', 'int_team_results') }} as away
        on matches.match_key = away.match_key and not away.is_home
)

select {{ select_contract_columns() }} from matches
order by match_key
