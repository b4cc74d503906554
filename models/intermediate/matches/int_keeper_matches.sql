with keepers as (
    select
        match_key,
        team_id,
        {{ make_key('provider', 'goalkeeper_id') }} as goalkeeper_key,
        sum(minutes_played) as minutes_played,
        bool_or(is_starter) as is_starter,
        -- Also false for a keeper who was sent off with no successor.
        bool_and(from_order = 0 and until_order = 2147483647) as played_full_match
    from ({{ select_keeper_appearances() }})
    group by all
)

select
    {{ make_key('keepers.match_key', 'keepers.team_id', 'goalkeepers.goalkeeper_id') }} as goalkeeper_match_key,
    {{ make_key('sides.season_key', 'keepers.team_id', 'goalkeepers.goalkeeper_id') }} as goalkeeper_season_key,
    -- If any shot on target is unattributed, the keeper's totals may be incomplete, so they are null.
    sides.* replace (
        sides.covers_shots and sides.unattributed_shots = 0 as covers_shots,
        case when sides.is_home_known then sides.is_home end as is_home
    ),
    sides.covers_shots as covers_team_shots,
    goalkeepers.* exclude (provider),
    keepers.minutes_played,
    keepers.is_starter,
    keepers.played_full_match,
    case sign(sides.team_goals_for - sides.team_goals_against)
        when 1 then 'win' when 0 then 'draw' when -1 then 'loss'
    end as match_result
from keepers
inner join {{ ref('cleansheet', 'int_team_results') }} as sides
    on keepers.match_key = sides.match_key and keepers.team_id = sides.team_id
inner join {{ ref('cleansheet', 'int_goalkeepers') }} as goalkeepers
    on keepers.goalkeeper_key = goalkeepers.goalkeeper_key
