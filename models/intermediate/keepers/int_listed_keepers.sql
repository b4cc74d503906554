with all_entries as (select * from {{ ref('cleansheet', 'stg_user_inputs__goalkeepers') }}),

entries as (
    select * from all_entries
    where has_team
),

sides as (select * from {{ ref('cleansheet', 'int_team_matches') }}),

spells as (select * from {{ ref('cleansheet', 'int_keeper_spells') }}),

teams as (
    select distinct
        provider,
        team_id,
        team_name
    from sides
),

named_teams as (
    select
        entries.entry_key,
        teams.provider,
        teams.team_id
    from entries
    inner join teams on entries.team_id = teams.team_id
    where coalesce(entries.provider = teams.provider, true)
    union
    select
        entries.entry_key,
        teams.provider,
        teams.team_id
    from entries
    inner join teams on {{ is_same_name('entries.team_name', 'teams.team_name') }}
    where entries.team_id is null and coalesce(entries.provider = teams.provider, true)
),

-- A name must be one team of each provider, and an id one team of all the providers.
targets as (
    select
        entries.* replace (named_teams.provider as provider, named_teams.team_id as team_id),
        count(*) over (partition by entries.entry_key, if(entries.team_id is null, named_teams.provider, null))
            as team_count
    from entries
    left join named_teams on entries.entry_key = named_teams.entry_key
),

covered_sides as (
    select
        targets.*,
        sides.match_key
    from targets
    inner join sides on targets.provider = sides.provider and targets.team_id = sides.team_id
    where
        targets.team_count = 1
        and coalesce(targets.match_id = sides.match_id, true)
        and coalesce(
            sides.match_date between targets.from_date and targets.until_date,
            targets.match_id is not null or not (isfinite(targets.from_date) or isfinite(targets.until_date))
        )
),

-- Where rows overlap, one with a match_id applies, or else the one whose dates lie within those of all the others.
applied_sides as (
    select
        *,
        case
            when count(match_id) over side > 0 then match_id is not null
            when count(distinct coalesce(derived_id, goalkeeper_id)) over side = 1 then true
            else from_date = max(from_date) over side and until_date = min(until_date) over side
        end as is_narrowest
    from covered_sides
    window side as (partition by match_key, team_id)
),

checked_sides as (
    select
        *,
        count(distinct coalesce(derived_id, goalkeeper_id)) filter (where is_narrowest)
            over (partition by match_key, team_id)
        != 1 as is_conflict
    from applied_sides
),

known_names as (
    select
        provider,
        goalkeeper_id,
        goalkeeper_name
    from spells
    union
    select
        players.provider,
        players.player_id,
        players.nickname
    from {{ ref('cleansheet', 'input_players') }} as players
    semi join spells on players.provider = spells.provider and players.player_id = spells.goalkeeper_id
    union
    select
        coalesce(targets.provider, all_entries.provider) as provider,
        all_entries.goalkeeper_id,
        all_entries.goalkeeper_name
    from all_entries
    left join targets on all_entries.entry_key = targets.entry_key
    where all_entries.goalkeeper_id is not null
),

ids_by_name as (
    select
        targets.entry_key,
        targets.provider,
        list(distinct known_names.goalkeeper_id) as goalkeeper_ids
    from targets
    inner join known_names on {{ is_same_name('targets.goalkeeper_name', 'known_names.goalkeeper_name') }}
    where coalesce(targets.provider = known_names.provider, true)
    group by all
),

-- If most of the keeper's matches that name anyone give one id, and that id has no name, it is this keeper's.
ids_by_match as (
    select
        checked_sides.provider,
        checked_sides.derived_id,
        spells.goalkeeper_id,
        count(distinct spells.match_key) as match_count
    from checked_sides
    inner join spells on checked_sides.match_key = spells.match_key and checked_sides.team_id = spells.team_id
    where checked_sides.is_narrowest and not checked_sides.is_conflict
    group by checked_sides.provider, checked_sides.derived_id, spells.goalkeeper_id
    qualify 2 * match_count > sum(match_count) over (partition by checked_sides.provider, checked_sides.derived_id)
),

unnamed_ids as (
    select * from ids_by_match
    anti join known_names
        on
            ids_by_match.goalkeeper_id = known_names.goalkeeper_id
            and ids_by_match.provider = coalesce(known_names.provider, ids_by_match.provider)
            and known_names.goalkeeper_name is not null
    qualify count(*) over (partition by ids_by_match.provider, ids_by_match.goalkeeper_id) = 1
),

coverage as (
    select
        entry_key,
        provider,
        list(match_key) filter (where is_narrowest and not is_conflict) as match_keys,
        min(match_key) filter (where is_conflict) as conflict_match_key
    from checked_sides
    group by all
)

select distinct
    targets.entry_key,
    targets.provider,
    case when targets.team_count = 1 then targets.team_id end as team_id,
    case
        when targets.goalkeeper_id is not null then targets.goalkeeper_id
        when len(ids_by_name.goalkeeper_ids) > 1 then null
        else coalesce(ids_by_name.goalkeeper_ids[1], unnamed_ids.goalkeeper_id, targets.derived_id)
    end as goalkeeper_id,
    -- A keeper who is found by name keeps the provider's spelling.
    case when targets.goalkeeper_id is not null or ids_by_name.entry_key is null then targets.goalkeeper_name end
        as goalkeeper_name,
    coverage.match_keys,
    case
        when targets.provider is null then 'the lake has no team ' || coalesce(entries.team_id, entries.team_name)
        when targets.team_count > 1 then 'several teams have that name or id: give provider and team_id'
        when targets.goalkeeper_id is null and len(ids_by_name.goalkeeper_ids) > 1
            then 'several keepers have that name: give goalkeeper_id'
        when count(coverage.entry_key) over (partition by targets.entry_key) = 0
            then 'the team has no match between those dates; for undated matches, leave the dates empty'
        when coverage.conflict_match_key is not null
            then 'another row gives match ' || coverage.conflict_match_key || ' to another keeper, so neither gets it'
    end as rejection
from targets
inner join entries on targets.entry_key = entries.entry_key
left join coverage on targets.entry_key = coverage.entry_key and targets.provider = coverage.provider
left join ids_by_name on targets.entry_key = ids_by_name.entry_key and targets.provider = ids_by_name.provider
left join unnamed_ids on targets.provider = unnamed_ids.provider and targets.derived_id = unnamed_ids.derived_id
