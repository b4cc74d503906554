{{ config(materialized='table') }}

with attempts as (
    -- A shot map has an own goal under the scorer's team, and a spreadsheet under the team that gained it.
    select
        *,
        outcome = 'own_goal' as is_by_defending_team
    from (
        select * from {{ ref('cleansheet', 'base_fotmob__attempts') }}
        union all by name
        select * from {{ ref('cleansheet', 'base_percent_map__attempts') }}
    ) as shot_maps
    union all by name
    select * exclude (is_copy, rejections) from {{ ref('cleansheet', 'base_spreadsheet__merged_attempts') }}
    where not is_copy
),

-- Exports without match ids can overlap, so deduplicate their shots by id, shooter and position.
deduplicated as (
    select * from attempts
    qualify
        has_match
        or starts_with(shot_id, '#')
        or row_number() over (
            partition by provider, shot_id, shooter_id, start_depth_m, start_shooter_right_m
            order by has_match desc, path asc, event_order asc
        ) = 1
)

select
    * exclude (file_id, is_by_defending_team) replace (
        -- With line-ups, the shots are already numbered in one sequence with the changes of keeper.
        if(
            has_lineups,
            event_order,
            row_number() over (partition by provider, match_id order by period, period_seconds, event_order)
        )::integer as event_order
    ),
    case when is_by_defending_team then team_id else opponent_id end as defending_team_id
from deduplicated
