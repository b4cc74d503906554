{% for side, opponent in [('home', 'away'), ('away', 'home')] %}
    select
        * exclude (home_team_id, home_team_name, home_score, away_team_id, away_team_name, away_score) replace (
            covers_shots and {{ side }}_team_id is distinct from uncovered_team_id as covers_shots
        ),
        {{ side }}_team_id as team_id,
        {{ make_key('provider', side ~ '_team_id') }} as team_key,
        {{ side }}_team_name as team_name,
        {{ opponent }}_team_id as opponent_id,
        {{ make_key('provider', opponent ~ '_team_id') }} as opponent_key,
        {{ opponent }}_team_name as opponent_name,
        {{ side == 'home' }} as is_home,
        {{ side }}_score as listed_goals_for,
        {{ opponent }}_score as listed_goals_against
    from {{ ref('cleansheet', 'int_matches') }}
    {{ 'union all' if loop.first }}
{% endfor %}
