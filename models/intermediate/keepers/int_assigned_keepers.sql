with spells as (
    -- A spell from a correction applies only to the corrected shots.
    select * from {{ ref('cleansheet', 'int_keeper_spells') }}
    where from_order >= 0
),

sides as (
    select
        sides.provider,
        sides.match_key,
        sides.team_id,
        sides.opponent_id,
        sides.listed_goals_against,
        coalesce(list(distinct spells.goalkeeper_id) filter (where spells.goalkeeper_id is not null), [])
            as goalkeeper_ids,
        count(spells.minutes_played) > 0 as has_lineup
    from {{ ref('cleansheet', 'int_team_matches') }} as sides
    left join spells on sides.match_key = spells.match_key and sides.team_id = spells.team_id
    group by all
),

staged as (
    select
        *,
        {{ make_key('provider', 'match_id') }} as match_key
    from ({{ select_attempts() }})
),

attempts as (
    select
        sides.match_key,
        sides.team_id,
        staged.shot_key,
        staged.period,
        staged.period_seconds,
        staged.outcome,
        coalesce(staged.named_goalkeeper_id, spells.goalkeeper_id) as goalkeeper_id
    from staged
    inner join sides
        on
            staged.match_key = sides.match_key
            and staged.team_id = if(staged.outcome = 'own_goal', sides.team_id, sides.opponent_id)
    {{ join_keeper_in_goal('staged', 'sides.team_id') }}
),

open_attempts as (
    select
        sides.*,
        attempts.shot_key,
        attempts.period,
        attempts.period_seconds,
        attempts.goalkeeper_id as named_id
    from sides
    left join attempts on sides.match_key = attempts.match_key and sides.team_id = attempts.team_id
    -- Without a score, a team with no attempt against it may be missing from the data.
    where not sides.has_lineup and (attempts.shot_key is not null or sides.listed_goals_against is not null)
),

-- For each side, one copy of it that has a line-up, or names the keeper of every shot on target.
sources as (
    select
        links.match_key,
        links.team_id,
        sides.provider as source_provider,
        sides.match_key as source_match_key,
        sides.team_id as source_team_id,
        case when len(sides.goalkeeper_ids) = 1 then sides.goalkeeper_ids[1] end as only_goalkeeper_id
    from {{ ref('cleansheet', 'int_duplicate_matches') }} as links
    inner join sides on links.other_match_key = sides.match_key and links.other_team_id = sides.team_id
    anti join attempts
        on
            sides.match_key = attempts.match_key
            and sides.team_id = attempts.team_id
            and attempts.goalkeeper_id is null
            and attempts.outcome in ('goal', 'saved', 'saved_to_post')
    where len(sides.goalkeeper_ids) > 0
    qualify row_number() over (
        partition by links.match_key, links.team_id order by sides.has_lineup desc, sides.match_key asc
    ) = 1
),

-- If the copy has several keepers, all its attempts within 90 seconds must be at the same one.
copied as (
    select
        open_attempts.provider,
        open_attempts.match_key,
        open_attempts.team_id,
        open_attempts.shot_key,
        open_attempts.named_id,
        sources.source_provider,
        coalesce(
            any_value(sources.only_goalkeeper_id),
            case when count(distinct nearby.goalkeeper_id) = 1 then min(nearby.goalkeeper_id) end
        ) as source_id
    from open_attempts
    inner join sources on open_attempts.match_key = sources.match_key and open_attempts.team_id = sources.team_id
    left join attempts as nearby
        on
            sources.source_match_key = nearby.match_key
            and sources.source_team_id = nearby.team_id
            and open_attempts.period = nearby.period
            and open_attempts.period_seconds between nearby.period_seconds - 90 and nearby.period_seconds + 90
    group by all
),

keepers as (
    select
        provider,
        goalkeeper_id,
        mode(goalkeeper_name order by goalkeeper_name) as goalkeeper_name
    from spells
    group by all
),

mapping as (select * from {{ ref('cleansheet', 'stg_user_inputs__keeper_mapping') }}),

listed as (select * from {{ ref('cleansheet', 'int_listed_keepers') }}),

-- The ids that a provider already has for another's keeper: by the mapping, by shots that both name, or by name.
id_candidates as (
    select
        own.provider,
        other.provider as source_provider,
        other.goalkeeper_id as source_id,
        own.goalkeeper_id,
        1 as priority
    from mapping as own
    inner join mapping as other on own.person = other.person
    union all
    select
        provider,
        source_provider,
        source_id,
        mode(named_id order by named_id) as goalkeeper_id,
        2 as priority
    from copied
    where named_id is not null
    group by all
    union all
    select
        own.provider,
        other.provider as source_provider,
        other.goalkeeper_id as source_id,
        min(own.goalkeeper_id) as goalkeeper_id,
        3 as priority
    from (
        select * from keepers
        union
        select
            provider,
            goalkeeper_id,
            goalkeeper_name
        from listed
    ) as own
    inner join keepers as other on {{ is_same_name('own.goalkeeper_name', 'other.goalkeeper_name') }}
    where exists (from copied)
    group by all
    having count(distinct own.goalkeeper_id) = 1
),

own_ids as (
    select * from id_candidates
    qualify row_number() over (partition by provider, source_provider, source_id order by priority, goalkeeper_id) = 1
),

listed_sides as (
    select
        unnest(match_keys) as match_key,
        team_id,
        goalkeeper_id,
        goalkeeper_name
    from listed
    where goalkeeper_id is not null
),

assigned as (
    select
        copied.provider,
        copied.match_key,
        copied.team_id,
        copied.shot_key,
        coalesce(own_ids.goalkeeper_id, copied.source_provider || '-' || copied.source_id) as goalkeeper_id,
        case when own_keepers.goalkeeper_name is null then keepers.goalkeeper_name end as goalkeeper_name
    from copied
    inner join keepers on copied.source_provider = keepers.provider and copied.source_id = keepers.goalkeeper_id
    left join own_ids
        on
            copied.provider = own_ids.provider
            and copied.source_provider = own_ids.source_provider
            and copied.source_id = own_ids.source_id
    left join keepers as own_keepers
        on copied.provider = own_keepers.provider and own_ids.goalkeeper_id = own_keepers.goalkeeper_id
    union all
    select
        open_attempts.provider,
        open_attempts.match_key,
        open_attempts.team_id,
        open_attempts.shot_key,
        min(listed_sides.goalkeeper_id) as goalkeeper_id,
        min(listed_sides.goalkeeper_name) as goalkeeper_name
    from open_attempts
    inner join listed_sides
        on open_attempts.match_key = listed_sides.match_key and open_attempts.team_id = listed_sides.team_id
    anti join sources on open_attempts.match_key = sources.match_key and open_attempts.team_id = sources.team_id
    group by all
    having count(distinct listed_sides.goalkeeper_id) = 1
)

-- If the provider names another keeper for the team in that match, its other shots stay unattributed.
select assigned.*
from assigned
inner join sides on assigned.match_key = sides.match_key and assigned.team_id = sides.team_id
qualify list_has_all(
    list(distinct assigned.goalkeeper_id) over (partition by assigned.match_key, assigned.team_id), sides.goalkeeper_ids
)
