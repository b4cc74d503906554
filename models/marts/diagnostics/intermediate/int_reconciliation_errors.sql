{{ config(materialized='view') }}

with corrections as (
    {{ select_applied_corrections() }}
),

shots as (
    select
        if(staged.matchless_path is null, {{ make_key('staged.provider', 'staged.match_id') }}, 'none') as match_key,
        coalesce(corrections.outcome, staged.outcome) as outcome,
        1 as staged,
        0 as published
    from ({{ select_attempts() }}) as staged
    left join corrections on staged.shot_key = corrections.shot_key
    where coalesce(corrections.outcome, staged.outcome) is distinct from 'own_goal'
    union all
    select
        coalesce(match_key, 'none') as match_key,
        outcome,
        0 as staged,
        1 as published
    from {{ ref('cleansheet', 'fct_shots') }}
),

keepers as (
    select
        match_key,
        team_key,
        0 as faced,
        shots_on_target as credited
    from {{ ref('cleansheet', 'fct_goalkeeper_stats') }}
    union all
    select
        shots.match_key,
        sides.team_key,
        1 as faced,
        0 as credited
    from {{ ref('cleansheet', 'fct_shots') }} as shots
    inner join {{ ref('cleansheet', 'int_team_results') }} as sides
        on shots.match_key = sides.match_key and shots.defending_team_key = sides.team_key
    where shots.is_on_target and not shots.is_shootout and sides.covers_shots and sides.unattributed_shots = 0
)

select
    {{ select_check_columns(
        'shots_reach_the_mart', '{} shots ending {} were staged, and {} are in fct_shots',
        'sum(staged)', 'outcome', 'sum(published)'
    ) }}
from shots
group by match_key, outcome
having sum(staged) != sum(published)
union all
select
    {{ select_check_columns(
        'shots_reach_the_keepers', 'team {} faced {} shots on target, and its keepers {}',
        'team_key', 'sum(faced)', 'coalesce(sum(credited), 0)'
    ) }}
from keepers
group by match_key, team_key
having sum(faced) != coalesce(sum(credited), 0)
