{% set parts = ['technique', 'pass', 'cross', 'action'] %}

with matches as (
    select
        keepers.*,
        careers.career_key,
        careers.counts_in_career,
        shots.* exclude (goalkeeper_match_key),
        {% for part in parts %}
            {{ part }}_totals.* exclude (goalkeeper_match_key),
        {% endfor %}
        {{ select_goalkeeper_rates(divide_or_null) }},
        case
            when keepers.is_finished and keepers.is_starter is not null and keepers.covers_shots
                then keepers.played_full_match and keepers.team_goals_against = 0 and keepers.counted_goals_against = 0
        end as is_clean_sheet,
        case
            when seasons.is_fair_sample then {{ subtract_league_level('shots', 'keepers.season_key') }}
        end as goals_prevented_vs_league
    from {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
    inner join {{ ref('cleansheet', 'int_seasons') }} as seasons on keepers.season_key = seasons.season_key
    inner join {{ ref('cleansheet', 'int_career_matches') }} as careers
        on keepers.goalkeeper_match_key = careers.goalkeeper_match_key
    left join {{ ref('cleansheet', 'int_keeper_shot_totals') }} as shots
        on keepers.goalkeeper_match_key = shots.goalkeeper_match_key
    {% for part in parts %}
        left join {{ ref('cleansheet', 'int_keeper_' ~ part ~ '_totals') }} as {{ part }}_totals
            on keepers.goalkeeper_match_key = {{ part }}_totals.goalkeeper_match_key
    {% endfor %}
)

select {{ select_contract_columns() }} from matches
order by goalkeeper_match_key
