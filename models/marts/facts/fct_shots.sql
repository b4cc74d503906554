with shots as not materialized (
    select
        features.* exclude (team_key, opponent_key),
        scores.* exclude (shot_key),
        frames.defenders,
        frames.attackers,
        best.* exclude (shot_key)
    from {{ ref('cleansheet', 'int_shot_features') }} as features
    inner join {{ ref('cleansheet', 'ml_shot_scores') }} as scores on features.shot_key = scores.shot_key
    inner join {{ ref('cleansheet', 'int_shots') }} as frames on features.shot_key = frames.shot_key
    left join {{ ref('cleansheet', 'ml_best_positions') }} as best on features.shot_key = best.shot_key
),

-- A rebound is the same team's next shot, within five seconds of a save that was not held.
rebounds as (
    select
        shot_key,
        lead(shot_key) over attack as rebound_shot_key,
        lead(xg) over attack as rebound_xg,
        lead(is_goal) over attack as is_rebound_scored
    from shots
    where not is_shootout and is_clock_rough is not true
    window attack as (partition by match_key, shooting_team_id, period order by event_order)
    qualify
        is_save
        and coalesce(save_handling, 'unknown') != 'held'
        and lead(period_seconds) over attack - period_seconds between 0 and 5
),

described as (
    select
        shots.* exclude (match_key, match_id, competition_name, crossing_shooter_right_m, crossing_height_m),
        case when shots.matchless_path is null then shots.match_key end as match_key,
        case when shots.matchless_path is null then shots.match_id end as match_id,
        shots.provider = 'simulated' as is_simulated,
        sides.season_key,
        sides.competition_id,
        sides.competition_name,
        sides.season_id,
        sides.season_name,
        sides.match_date,
        sides.team_key as defending_team_key,
        sides.team_name as defending_team_name,
        sides.opponent_key as shooting_team_key,
        sides.opponent_name as shooting_team_name,
        goalkeepers.goalkeeper_name,
        {{ make_key('shots.match_key', 'shots.defending_team_id', 'shots.goalkeeper_id') }} as goalkeeper_match_key,
        {{ make_key('sides.season_key', 'shots.defending_team_id', 'shots.goalkeeper_id') }} as goalkeeper_season_key,
        {{ format_match_clock('shots.period', 'shots.period_seconds') }} as clock,
        -- The features clamp the crossing point to the goal frame, which is valid only for shots on target.
        case when shots.is_on_target then shots.crossing_shooter_right_m end as crossing_shooter_right_m,
        case when shots.is_on_target then shots.crossing_height_m end as crossing_height_m,
        case when not shots.is_shootout then shots.psxg - shots.is_goal::integer end as goals_prevented,
        rebounds.* exclude (shot_key),
        abs(shots.keeper_off_bisector_shooter_right_m) as keeper_off_bisector_m,
        coalesce(shots.psxg_positioned_before_recalibration, shots.psxg_positioned)
        - shots.psxg_best_position as psxg_lost_to_position,
        shots.psxg_source = 'trained' as is_out_of_fold,
        coalesce(shots.play_type, shots.phase) in ('corner', 'free_kick', 'penalty')
        or shots.phase in ('corner', 'free_kick') as is_set_piece,
        {{ is_in_penalty_area('shots.start_depth_m', 'shots.start_shooter_right_m') }} = false as is_long_range,
        case
            when shots.is_on_target
                then coalesce(
                    shots.recorded_goal_zone,
                    {{ classify_goal_zone('shots.crossing_shooter_right_m', 'shots.crossing_height_m') }}
                )
        end as goal_zone_shooter_view,
        {{ serialize_positions('shots.defenders') }} as defenders_json,
        {{ serialize_positions('shots.attackers') }} as attackers_json
    from shots
    left join {{ ref('cleansheet', 'int_team_matches') }} as sides
        on shots.match_key = sides.match_key and shots.defending_team_id = sides.team_id
    left join {{ ref('cleansheet', 'int_goalkeepers') }} as goalkeepers
        on shots.goalkeeper_key = goalkeepers.goalkeeper_key
    left join rebounds on shots.shot_key = rebounds.shot_key
)

select {{ select_contract_columns() }} from described
order by match_key, event_order, shot_key
