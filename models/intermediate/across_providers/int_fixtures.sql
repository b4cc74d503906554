with detail as (
    select
        match_key,
        -- The mean level of detail of a shot on target: its direction, its zone or height, and the defenders.
        avg(
            (coalesce(end_shooter_right_m, goal_mouth_shooter_right_m) is not null)::integer * 2
            + (recorded_goal_zone is not null or end_height_m is not null)::integer
            + (defenders is not null)::integer
        ) filter (where is_on_target and not is_penalty) as shot_detail,
        bool_and(goalkeeper_id is not null or not is_on_target) as is_attributed,
        count(*) as shots
    from {{ ref('cleansheet', 'int_shots') }}
    group by match_key
),

ranked as (
    select
        matches.match_key,
        matches.match_id,
        row_number() over (
            order by
                matches.covers_shots desc,
                matches.is_finished desc,
                detail.is_attributed desc,
                round(detail.shot_detail) desc,
                matches.covers_passes desc,
                matches.covers_keeper_events desc,
                detail.shots desc,
                matches.match_key asc
        ) as detail_rank
    from {{ ref('cleansheet', 'int_matches') }} as matches
    left join detail on matches.match_key = detail.match_key
),

links as (
    select
        unnest([match_key, other_match_key]) as match_key,
        unnest([other_match_key, match_key]) as linked_match_key
    from {{ ref('cleansheet', 'int_duplicate_matches') }}
    union
    select
        match_key,
        match_key as linked_match_key
    from ranked
),

-- Follow two links, because two copies may each be linked only to a third.
best_copies as (
    select
        first_links.match_key,
        arg_min(ranked.match_key, ranked.detail_rank) as fixture_key,
        arg_min(ranked.match_id, ranked.detail_rank) as fixture_id
    from links as first_links
    inner join links as second_links on first_links.linked_match_key = second_links.match_key
    inner join ranked on second_links.linked_match_key = ranked.match_key
    group by first_links.match_key
)

select
    ranked.match_key,
    best_copies.fixture_key,
    ranked.detail_rank,
    best_copies.fixture_key != ranked.match_key as is_repeat,
    {{ assign_match_fold('best_copies.fixture_id') }} as fold
from ranked
inner join best_copies on ranked.match_key = best_copies.match_key
