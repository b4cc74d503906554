with players as (select * from {{ ref('cleansheet', 'input_players') }}),

shots as (
    select
        shots.provider,
        shots.provider as source,
        false as is_manual,
        shots.shot_key as penalty_key,
        shots.shot_key,
        shots.event_order as source_order,
        sides.match_key,
        sides.match_id,
        fixtures.fixture_key,
        sides.match_date,
        nullif(sides.competition_name, 'Unknown competition') as competition_name,
        nullif(sides.season_name, 'Unknown season') as season_name,
        {{ make_key('shots.provider', 'coalesce(shots.shooter_id, shots.shooter_name)') }} as taker_key,
        shots.shooter_name as taker_name,
        takers.nickname as taker_known_as,
        sides.gender,
        sides.opponent_key as team_key,
        sides.opponent_name as team_name,
        sides.team_key as opponent_key,
        sides.team_name as opponent_name,
        coalesce(mapped.career_key, shots.goalkeeper_key) as goalkeeper_key,
        goalkeepers.goalkeeper_name,
        nullif(goalkeepers.goalkeeper_known_as, goalkeepers.goalkeeper_name) as goalkeeper_known_as,
        case shots.body_part when 'left_foot' then 'left' when 'right_foot' then 'right' end as foot,
        -- A miss counts for the side and height that it was nearest.
        {{ mirror_side(
            "coalesce(split_part(shots.recorded_goal_zone, '_', 2), "
            ~ classify_goal_side('shots.crossing_shooter_right_m') ~ ")"
        ) }} as side_keeper_view,
        split_part(coalesce(shots.recorded_goal_zone, {{ classify_goal_zone('0', 'shots.crossing_height_m') }}), '_', 1)
            as height,
        -1 * if(shots.is_on_target, shots.crossing_shooter_right_m, shots.projected_right_m) as keeper_right_m,
        if(shots.is_on_target, shots.crossing_height_m, shots.end_height_m) as height_m,
        shots.outcome,
        true as tells_saves_from_misses,
        shots.is_shootout,
        case
            when shots.is_shootout and sides.covers_shots
                then rank() over (partition by shots.match_key, shots.is_shootout order by shots.event_order)
        end as kick_number,
        case when not shots.is_shootout then floor(shots.match_minute) + 1 end as match_minute,
        case when not shots.is_shootout then shots.shooter_lead end as taker_lead
    from {{ ref('cleansheet', 'int_shot_features') }} as shots
    left join {{ ref('cleansheet', 'int_team_matches') }} as sides
        on shots.match_key = sides.match_key and shots.defending_team_id = sides.team_id
    left join {{ ref('cleansheet', 'int_goalkeepers') }} as goalkeepers
        on shots.goalkeeper_key = goalkeepers.goalkeeper_key
    left join {{ ref('cleansheet', 'int_fixtures') }} as fixtures on shots.match_key = fixtures.match_key
    left join {{ ref('cleansheet', 'int_mapped_keepers') }} as mapped on shots.goalkeeper_key = mapped.goalkeeper_key
    left join players as takers on shots.provider = takers.provider and shots.shooter_id = takers.player_id
    where shots.is_penalty
),

kicks as (
    select * from shots
    union all by name
    select * from {{ ref('cleansheet', 'stg_penalty_table__kicks') }}
)

select
    *,
    outcome = 'goal' as is_goal,
    {{ parse_season_start('season_name') }} as named_start,
    case when year(named_start) between 1850 and 2200 then named_start end as season_start,
    coalesce(match_date, season_start) as earliest_day,
    coalesce(match_date, (season_start + interval 1 year)::date - 1) as latest_day,
    case when taker_key is not null then mode(foot order by foot) over (partition by taker_key) end as taker_usual_foot,
    -- If two sources have the same kick, prefer the one with more exact positions (the lower source_rank).
    case when is_manual then 3 when count(keeper_right_m) over (partition by source) > 0 then 1 else 2 end
        as source_rank
from kicks
