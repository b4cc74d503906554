select
    match_id as tracking_id,
    path,
    title,
    match_date,
    period,
    pitch_end,
    first_second,
    last_second,
    seconds,
    depth_m,
    shooter_right_m,
    height_m,
    keeper_depth_m,
    keeper_shooter_right_m
from {{ raw_source('tracking_tracks') }}
