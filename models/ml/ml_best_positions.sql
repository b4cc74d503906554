{{ config(materialized='view') }}

with positions as (
    select
        shot_key,
        move,
        max(keeper_depth_m) as best_depth_m,
        max(keeper_shooter_right_m) as best_shooter_right_m,
        max(psxg_positioned) filter (where is_real_shot) as psxg_best_position,
        round(avg(psxg_positioned) filter (where not is_real_shot), 8) as mean_psxg
    from {{ ref('cleansheet', 'ml_position_scores') }}
    group by all
    having psxg_best_position is not null
)

select * exclude (move, mean_psxg) from positions
qualify row_number() over (partition by shot_key order by mean_psxg, move) = 1
