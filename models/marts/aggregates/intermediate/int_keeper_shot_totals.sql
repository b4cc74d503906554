{% set counted = 'shots.is_on_target and not shots.is_shootout' %}
{% set non_penalty = 'shots.is_on_target and not shots.is_penalty' %}
{% set penalty = 'shots.is_penalty and not shots.is_shootout' %}

with own_goals as (
    select
        {{ make_key('match_key', 'team_id', 'goalkeeper_id') }} as goalkeeper_match_key,
        count(*) as own_goals_conceded
    from {{ ref('cleansheet', 'int_own_goals') }}
    group by all
),

-- Some data names the keeper only for shots on target. Counts that include other shots are then null.
unattributed as (
    select
        match_key,
        defending_team_id as team_id,
        case when is_shootout then 'kick' when is_penalty then 'penalty' else 'shot' end as kind
    from {{ ref('cleansheet', 'fct_shots') }}
    where goalkeeper_id is null
    union
    select
        match_key,
        team_id,
        'own_goal' as kind
    from {{ ref('cleansheet', 'int_own_goals') }}
    where goalkeeper_id is null
),

-- A shot table (is_finished is null) with no off-target shot is assumed to list only shots on target.
-- One with no play type does not say which shots are penalties.
shot_tables as (
    select
        matches.source_path,
        bool_or(shots.outcome = 'off_target') as has_misses,
        bool_or(not shots.is_shootout and (shots.is_penalty or coalesce(shots.play_type, shots.phase) is not null))
            as has_play_types
    from {{ ref('cleansheet', 'fct_shots') }} as shots
    inner join {{ ref('cleansheet', 'int_keeper_matches') }} as matches on shots.match_key = matches.match_key
    where matches.is_finished is null
    group by matches.source_path
),

seasons_with_provider_psxg as (
    select distinct season_key
    from {{ ref('cleansheet', 'fct_shots') }}
    where provider_psxg is not null
),

totals as (
    select
        keepers.goalkeeper_match_key,
        keepers.covers_own_goals,
        array(
            select unattributed.kind from unattributed
            where unattributed.match_key = keepers.match_key and unattributed.team_id = keepers.team_id
        ) as unattributed_kinds,
        keepers.is_finished is not null or shot_tables.has_misses as covers_misses,
        keepers.is_finished is not null or shot_tables.has_play_types is not false as covers_penalties,
        keepers.match_key in {{ select_positioned_matches(ref('cleansheet', 'fct_shots')) }} as covers_positions,
        {{ count_where('not shots.is_shootout') }} as shots_faced,
        {{ count_where(counted) }} as shots_on_target,
        {{ count_where(counted ~ ' and shots.is_save') }} as saves,
        {{ count_where(counted ~ ' and shots.is_goal') }} as goals_conceded,
        {{ sum_or_zero('shots.psxg', counted) }} as psxg_faced,
        {{ sum_or_zero('shots.psxg * (1 - shots.psxg)', counted) }} as psxg_variance,
        case
            when
                {{ count_where(counted ~ ' and shots.provider_psxg is null') }} = 0
                and keepers.season_key in (select seasons_with_provider_psxg.season_key from seasons_with_provider_psxg)
                then {{ sum_or_zero('shots.provider_psxg', counted) }}
        end as provider_psxg_faced,
        {{ sum_or_zero('shots.xs', counted) }} as expected_saves,
        {{ sum_or_zero('shots.psxg - shots.psxg_positioned', counted) }} as positioning,
        {{ count_where(non_penalty) }} as non_penalty_shots_on_target,
        {{ count_where(non_penalty ~ ' and shots.is_goal') }} as non_penalty_goals_conceded,
        {{ sum_or_zero('shots.psxg', non_penalty) }} as non_penalty_psxg_faced,
        {{ count_where(penalty) }} as penalties_faced,
        {{ count_where(penalty ~ ' and shots.is_goal') }} as penalties_conceded,
        {{ count_where(penalty ~ ' and shots.is_save') }} as penalties_saved,
        {{ count_where(penalty ~ ' and not shots.is_on_target') }} as penalties_missed,
        {{ count_where("shots.is_goal and shots.play_type = 'free_kick'") }} as free_kick_goals_conceded,
        {{ count_where(non_penalty ~ " and shots.is_goal and 'corner' in (shots.play_type, shots.phase)") }}
            as corner_goals_conceded,
        {{ count_where(non_penalty ~ ' and shots.is_goal and coalesce(shots.play_type, shots.phase) is null') }}
            as goals_of_unknown_play,
        {{ count_where('shots.is_shootout') }} as shootout_kicks_faced,
        {{ count_where('shots.is_shootout and shots.is_save') }} as shootout_saves,
        {{ count_where('shots.is_shootout and shots.is_goal') }} as shootout_goals_conceded
    from {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
    left join {{ ref('cleansheet', 'fct_shots') }} as shots on keepers.goalkeeper_match_key = shots.goalkeeper_match_key
    left join shot_tables on keepers.source_path = shot_tables.source_path
    where keepers.covers_shots
    group by
        keepers.goalkeeper_match_key, keepers.match_key, keepers.team_id, keepers.covers_own_goals,
        keepers.is_finished, keepers.season_key, shot_tables.has_misses, shot_tables.has_play_types
)

select
    totals.* exclude (
        covers_misses, covers_penalties, covers_positions, covers_own_goals, unattributed_kinds, positioning,
        goals_of_unknown_play
    ) replace (
        {% for column in (
            'penalties_conceded', 'penalties_saved',
            'non_penalty_shots_on_target', 'non_penalty_goals_conceded', 'non_penalty_psxg_faced',
        ) -%}
            case when totals.covers_penalties then totals.{{ column }} end as {{ column }},
        {% endfor -%}
        {% for column in ('free_kick_goals_conceded', 'corner_goals_conceded') -%}
            case when totals.goals_of_unknown_play = 0 then totals.{{ column }} end as {{ column }},
        {% endfor -%}
        {% for column in ('penalties_faced', 'penalties_missed') -%}
            case
                when totals.covers_misses and totals.covers_penalties and 'penalty' not in totals.unattributed_kinds
                    then totals.{{ column }}
            end as {{ column }},
        {% endfor -%}
        {% for column in ('shootout_saves', 'shootout_goals_conceded') -%}
            case when 'kick' not in totals.unattributed_kinds then totals.{{ column }} end as {{ column }},
        {% endfor -%}
        case when totals.covers_misses and 'kick' not in totals.unattributed_kinds then totals.shootout_kicks_faced end
            as shootout_kicks_faced,
        case
            when totals.covers_misses and not list_has_any(totals.unattributed_kinds, ['shot', 'penalty'])
                then totals.shots_faced
        end as shots_faced
    ),
    case
        when totals.covers_own_goals is not false and 'own_goal' not in totals.unattributed_kinds
            then coalesce(own_goals.own_goals_conceded, 0)
    end as own_goals_conceded,
    totals.psxg_faced - totals.goals_conceded as goals_prevented,
    case when totals.covers_penalties then totals.non_penalty_psxg_faced - totals.non_penalty_goals_conceded end
        as non_penalty_goals_prevented,
    -- For a penalty, or a shot without the keeper's position, all goals prevented count as reaction.
    case when totals.covers_positions then totals.positioning end as goals_prevented_positioning,
    goals_prevented - goals_prevented_positioning as goals_prevented_reaction
from totals
left join own_goals on totals.goalkeeper_match_key = own_goals.goalkeeper_match_key
