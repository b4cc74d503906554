{{ config(materialized='table') }}

{% set null_totals = "', so the totals of match ' || match_id || ' are null: '" %}

with counted as (
    select
        attempts.*,
        files.modified_at,
        count(*) over (partition by attempts.match_id, attempts.file_id) as row_count
    from {{ ref('cleansheet', 'base_spreadsheet__identified_attempts') }} as attempts
    inner join {{ raw_source('files') }} as files on attempts.file_id = files.file_id
),

attempts as materialized (
    select
        * exclude (modified_at, row_count),
        dense_rank() over (partition by match_id order by row_count desc, modified_at desc, path asc) as file_rank
    from counted
),

-- One row for the shots that one team faced in one file's copy of a match.
sides as (
    select
        match_id,
        opponent_id,
        file_rank,
        any_value(path) as path,
        list(distinct goalkeeper_id) filter (where goalkeeper_id is not null) as goalkeeper_ids,
        case when count(period) = count(*) then list(distinct period) end as periods,
        bool_or(coalesce(period_seconds, start_depth_m) is not null) as has_details,
        list(distinct coalesce(
            period || ':' || floor(period_seconds / 60), start_depth_m || ',' || start_shooter_right_m, outcome
        )) as shot_keys
    from attempts
    group by all
),

-- A side is a copy of a preferred file's, unless it has other shots, and other keepers or periods.
copies as (
    select
        sides.match_id,
        sides.opponent_id,
        sides.file_rank,
        preferred.path as preferred_path,
        2 * len(list_intersect(sides.shot_keys, preferred.shot_keys)) >= len(sides.shot_keys) as has_same_shots
    from sides
    inner join sides as preferred
        on
            sides.match_id = preferred.match_id
            and sides.opponent_id = preferred.opponent_id
            and sides.file_rank > preferred.file_rank
    where
        (has_same_shots and sides.has_details)
        or (
            coalesce(list_has_any(sides.goalkeeper_ids, preferred.goalkeeper_ids), true)
            and coalesce(list_has_any(sides.periods, preferred.periods), true)
        )
    qualify row_number() over (
        partition by sides.match_id, sides.opponent_id, sides.file_rank
        order by has_same_shots desc, preferred.file_rank asc
    ) = 1
),

merged as materialized (
    select
        attempts.*,
        copies.preferred_path,
        copies.has_same_shots,
        copies.preferred_path is not null as is_copy
    from attempts
    left join copies
        on
            attempts.match_id = copies.match_id
            and attempts.opponent_id = copies.opponent_id
            and attempts.file_rank = copies.file_rank
),

appearances as (
    select
        match_id,
        stated_id,
        match_date,
        competition_id,
        season_id,
        kind,
        entity_id,
        min(entity_name) as entity_name,
        count(distinct opponent_id) > 1 as is_in_both_goals,
        min(team_id) as shooting_team_id
    from (
        select
            *,
            unnest(['team', 'team', 'keeper']) as kind,
            unnest([team_id, opponent_id, goalkeeper_id]) as entity_id,
            unnest([team_name, opponent_name, coalesce(goalkeeper_name, goalkeeper_id)]) as entity_name
        from merged
        where not is_copy
    ) as entities
    where entity_id is not null
    group by all
),

conflicts as (
    select
        match_id,
        case
            when kind = 'keeper' and is_in_both_goals
                then entity_name || ' is in goal for both teams' || {{ null_totals }} || 'correct the keeper'
            -- Two matches in a day are accepted if each has its own id, or for a club, its own competition.
            when
                match_date is not null
                and count(distinct match_id) over same_day > greatest(
                    1,
                    count(distinct stated_id) over same_day,
                    if(kind = 'team', count(distinct competition_id) over same_day, 1)
                )
                then
                    entity_name || ' is in more than one match on ' || match_date || {{ null_totals }}
                    || 'spell each name one way, or give each match its own match_id'
            when kind = 'keeper' and stated_id is not null and count(distinct match_date) over same_id > 1
                then
                    'match ' || stated_id || ' has more than one date' || {{ null_totals }}
                    || 'correct it, or give each match its own match_id'
        end as reason
    from appearances
    window
        same_day as (partition by kind, entity_id, match_date),
        same_id as (partition by kind, entity_id, shooting_team_id, stated_id, competition_id, season_id)
    union all
    select
        match_id,
        preferred_path || ' and ' || path || ' list different shots at ' || opponent_name || {{ null_totals }}
        || 'keep each keeper''s shots in one file' as reason
    from merged
    where not has_same_shots
),

-- The reader detects a file of goals. These are the goals in many small files, or of one team within a file.
filtered_sides as (
    {% for column, label, min_goal_count in (
        ('competition_id', "'of its competition'", 3),
        ('team_id', "'by ' || team_name", 8),
        ('opponent_id', "'at ' || opponent_name", 8),
    ) %}
        select
            match_id,
            opponent_id,
            'all the shots ' || {{ label }} || ' are goals, so the totals of ' || opponent_name || ' in match '
            || match_id || ' are null: add the saves' as reason
        from merged
        where not is_copy and outcome != 'own_goal'
        window sample_rows as (partition by {{ column }})
        qualify
            is_complete
            and bool_and(outcome = 'goal') over sample_rows
            and count(*) over sample_rows >= {{ min_goal_count }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

side_filters as (
    select
        match_id,
        opponent_id,
        min(reason) as reason
    from filtered_sides
    group by all
),

match_conflicts as (
    select
        match_id,
        min(reason) as reason
    from conflicts
    where reason is not null
    group by match_id
),

numbered as (
    select
        merged.*,
        side_filters.reason as filter_reason,
        row_number() over (partition by merged.match_id, shot_id order by is_copy, file_rank, event_order)
            as id_occurrence,
        row_number() over (partition by merged.match_id order by file_rank, event_order) as merged_order,
        -- A club often records only the shots at its own keeper, so a team with no row has unknown totals.
        list(distinct merged.opponent_id) filter (where side_filters.reason is null)
            over (partition by merged.match_id) as covered_team_ids
    from merged
    left join side_filters on merged.match_id = side_filters.match_id and merged.opponent_id = side_filters.opponent_id
)

select
    numbered.* exclude (
        stated_id, file_rank, preferred_path, has_same_shots, filter_reason, id_occurrence, merged_order,
        covered_team_ids
    ) replace (
        numbered.is_complete and match_conflicts.reason is null and numbered.covered_team_ids is not null
            as is_complete,
        numbered.merged_order as event_order,
        numbered.shot_id || if(numbered.id_occurrence > 1, '#file' || numbered.file_rank, '') as shot_id
    ),
    list_filter(
        [numbered.team_id, numbered.opponent_id], lambda id: not list_contains(numbered.covered_team_ids, id)
    )[1] as uncovered_team_id,
    list_filter(
        [
            match_conflicts.reason,
            numbered.filter_reason,
            case
                when numbered.has_same_shots
                    then format(
                        'match {} is also in {}, which is used instead for the shots at {}',
                        numbered.match_id, numbered.preferred_path, numbered.opponent_name
                    )
            end
        ],
        lambda reason: reason is not null
    ) as rejections
from numbered
left join match_conflicts on numbered.match_id = match_conflicts.match_id
