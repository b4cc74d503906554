-- noqa: disable=RF05,RF06
-- The names are FBref's own, so all are quoted.
{% set yard = convert_yards_to_m(1) %}

with fbref_columns as (
    select
        seasons.* exclude (starts, saves),  -- DuckDB ignores the case of a name.
        seasons.goalkeeper_known_as as "Player",
        row_number() over (partition by seasons.season_key order by "Player", seasons.goalkeeper_season_key) as "Rk",
        people.nationality as "Nation",
        'GK' as "Pos",
        seasons.team_name as "Squad",
        date_sub('year', people.birth_date, competitions.first_match_date) as "Age",
        year(people.birth_date) as "Born",
        seasons.matches as "MP",
        seasons.starts as "Starts",
        round(minutes_played) as "Min",
        minutes_played / 90 as "90s",
        goals_conceded + own_goals_conceded as "GA",
        goals_against_per_90 as "GA90",
        shots_on_target as "SoTA",
        seasons.saves as "Saves",
        100 * {{ divide_or_null('shots_on_target - "GA" + penalties_conceded', 'shots_on_target') }} as "Save%",
        wins as "W",
        draws as "D",
        losses as "L",
        clean_sheets as "CS",
        clean_sheet_percentage as "CS%",
        penalties_faced as "PKatt",
        penalties_conceded as "PKA",
        penalties_saved as "PKsv",
        penalties_missed as "PKm",
        100 * {{ divide_or_null('penalties_saved', 'penalties_conceded + penalties_saved') }} as "PK Save%",
        free_kick_goals_conceded as "FK",
        corner_goals_conceded as "CK",
        own_goals_conceded as "OG",
        psxg_faced as "PSxG",
        non_penalty_psxg_per_shot as "PSxG/SoT",
        goals_prevented as "PSxG+/-",
        goals_prevented_per_90 as "PSxG+/- /90",
        passes_launched_completed + goal_kicks_launched_completed as "Launched Cmp",
        passes_launched + goal_kicks_launched as "Launched Att",
        100 * {{ divide_or_null('"Launched Cmp"', '"Launched Att"') }} as "Launched Cmp%",
        passes as "Passes Att (GK)",
        throws as "Passes Thr",
        launch_percentage as "Passes Launch%",
        mean_pass_length_m / {{ yard }} as "Passes AvgLen",
        goal_kicks as "Goal Kicks Att",
        goal_kick_launch_percentage as "Goal Kicks Launch%",
        mean_goal_kick_length_m / {{ yard }} as "Goal Kicks AvgLen",
        crosses_faced as "Crosses Opp",
        crosses_stopped as "Crosses Stp",
        cross_stop_percentage as "Crosses Stp%",
        actions_outside_box as "#OPA",
        actions_outside_box_per_90 as "#OPA/90",
        mean_defensive_action_distance_m / {{ yard }} as "AvgDist"
    from {{ ref('cleansheet', 'int_keeper_seasons') }} as seasons
    inner join {{ ref('cleansheet', 'int_seasons') }} as competitions on seasons.season_key = competitions.season_key
    left join {{ ref('cleansheet', 'int_goalkeepers') }} as people on seasons.goalkeeper_key = people.goalkeeper_key
    where not seasons.is_reported_total
)

select {{ select_contract_columns() }} from fbref_columns
order by season_key, "Rk"
