with corrections as (
    select * from {{ ref('cleansheet', 'stg_user_inputs__corrections') }}
),

shots as (
    select
        staged.provider,
        staged.match_id,
        staged.shot_id,
        staged.shot_key,
        staged.period,
        sides.match_key,
        if(staged.outcome = 'own_goal', sides.opponent_id, staged.team_id) as shooting_team_id,
        if(staged.outcome = 'own_goal', staged.team_id, sides.opponent_id) as team_id
    from ({{ select_attempts() }}) as staged
    left join {{ ref('cleansheet', 'int_team_matches') }} as sides
        on staged.provider = sides.provider and staged.match_id = sides.match_id and staged.team_id = sides.team_id
),

keepers as (
    select distinct
        provider,
        match_id,
        team_id,
        goalkeeper_id,
        goalkeeper_name
    from {{ ref('cleansheet', 'input_goalkeeper_presence_events') }}
),

candidates as (
    select
        corrections.correction_key,
        shots.*
    from corrections
    inner join shots on corrections.shot_key = shots.shot_key
    union
    select
        corrections.correction_key,
        shots.*
    from corrections
    inner join shots on corrections.shot_id = shots.shot_id
    where
        corrections.shot_key is null
        and coalesce(corrections.provider = shots.provider, true)
        and coalesce(corrections.match_id = shots.match_id, true)
),

targets as (
    select
        corrections.* exclude (provider, match_id, shot_id, shot_key),
        regexp_matches(coalesce(corrections.shot_key, corrections.shot_id), '(^|:)#\d{1,5}$') as is_row_number,
        candidates.* exclude (correction_key),
        count(candidates.shot_key) over (partition by corrections.correction_key) as matching_shot_count
    from corrections
    left join candidates on corrections.correction_key = candidates.correction_key
    qualify row_number() over (partition by corrections.correction_key order by candidates.shot_key) = 1
),

named_keepers as (
    select
        targets.correction_key,
        count(distinct keepers.goalkeeper_id) as matching_keeper_count,
        max(keepers.goalkeeper_id) as goalkeeper_id,
        bool_or(keepers.match_id = targets.match_id and keepers.team_id = targets.shooting_team_id)
            as is_on_shooting_team
    from targets
    inner join keepers on targets.provider = keepers.provider
    where
        coalesce(
            targets.corrected_goalkeeper_id = keepers.goalkeeper_id,
            {{ is_same_name('targets.corrected_goalkeeper_name', 'keepers.goalkeeper_name') }}
        )
    group by targets.correction_key
),

checked as (
    select
        targets.*,
        coalesce(targets.corrected_goalkeeper_id, named_keepers.goalkeeper_id) as goalkeeper_id,
        case when named_keepers.goalkeeper_id is null then targets.corrected_goalkeeper_name end as goalkeeper_name,
        case
            when targets.matching_shot_count = 0 and targets.is_row_number
                then 'a row number moves when a row is inserted, so it names no shot: give the id that fct_shots has'
            when targets.matching_shot_count = 0 then 'the correction matches no shot'
            when targets.matching_shot_count > 1 then 'the correction matches several shots: give provider and match_id'
            when targets.corrected_outcome = 'own_goal' and (targets.team_id is null or targets.period = 5)
                then 'only a shot in a match, outside a shoot-out, can be an own goal'
            when coalesce(targets.corrected_goalkeeper_id, targets.corrected_goalkeeper_name) is null then null
            when targets.team_id is null then 'the shot has no match, so it cannot be given to a keeper'
            when named_keepers.matching_keeper_count > 1
                then 'several keepers have that name: give corrected_goalkeeper_id'
            when named_keepers.is_on_shooting_team then 'that keeper played for the team that shot'
            when
                named_keepers.goalkeeper_id is null
                and (targets.corrected_goalkeeper_id is null or targets.corrected_goalkeeper_name is null)
                then 'no such keeper is in the data: for a new one, give both an id and a name'
        end as validation_error
    from targets
    left join named_keepers on targets.correction_key = named_keepers.correction_key
)

select
    correction_key,
    path,
    row_name,
    provider,
    match_key,
    shot_key,
    shooting_team_id,
    team_id,
    corrected_outcome as outcome,
    goalkeeper_id,
    goalkeeper_name,
    coalesce(validation_error, case
        when
            count(distinct corrected_outcome) filter (where validation_error is null) over (partition by shot_key) > 1
            or count(distinct goalkeeper_id) filter (where validation_error is null) over (partition by shot_key) > 1
            then 'another row corrects the same shot differently'
    end) as rejection
from checked
