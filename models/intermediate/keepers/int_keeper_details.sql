with entries as (select * from {{ ref('cleansheet', 'stg_user_inputs__goalkeepers') }}),

keepers as (
    select distinct
        provider,
        goalkeeper_id,
        goalkeeper_name
    from ({{ select_keeper_appearances() }})
),

keeper_ids as (
    select distinct
        provider,
        goalkeeper_id
    from keepers
),

described_by_id as (
    select
        entry_key,
        provider,
        goalkeeper_id,
        goalkeeper_name,
        rejection
    from {{ ref('cleansheet', 'int_listed_keepers') }}
    union all
    select
        entries.entry_key,
        keepers.provider,
        keepers.goalkeeper_id,
        entries.goalkeeper_name,
        case
            when count(*) over (partition by entries.entry_key) > 1 then 'several providers have that id: give provider'
        end as rejection
    from entries
    inner join keeper_ids as keepers on entries.goalkeeper_id = keepers.goalkeeper_id
    where not entries.has_team and coalesce(entries.provider = keepers.provider, true)
),

known_names as (
    select
        provider,
        goalkeeper_id,
        goalkeeper_name
    from keepers
    union
    select
        provider,
        goalkeeper_id,
        goalkeeper_name
    from described_by_id
    where rejection is null
    union
    select
        players.provider,
        players.player_id,
        players.nickname
    from {{ ref('cleansheet', 'input_players') }} as players
    semi join keepers on players.provider = keepers.provider and players.player_id = keepers.goalkeeper_id
),

described as (
    select * from described_by_id
    union all by name
    select
        entries.entry_key,
        known_names.provider,
        min(known_names.goalkeeper_id) as goalkeeper_id,
        case
            when count(distinct known_names.goalkeeper_id) > 1 then 'several keepers have that name: give goalkeeper_id'
        end as rejection
    from entries
    inner join known_names on {{ is_same_name('entries.goalkeeper_name', 'known_names.goalkeeper_name') }}
    where
        not entries.has_team
        and entries.goalkeeper_id is null
        and coalesce(entries.provider = known_names.provider, true)
    group by entries.entry_key, known_names.provider
)

select
    entries.path,
    entries.row_name,
    described.provider,
    case when not starts_with(coalesce(described.rejection, ''), 'several') then described.goalkeeper_id end
        as goalkeeper_id,
    described.goalkeeper_name,
    entries.birth_date,
    entries.contract_end,
    entries.market_value,
    -- If rows differ about one keeper, the one with the latest dates is used, and then the last.
    (entries.until_date, entries.path, entries.row_index) as precedence,
    case
        when described.entry_key is null
            then 'the lake has no keeper ' || coalesce(entries.goalkeeper_id, entries.goalkeeper_name)
        else described.rejection
    end as rejection
from entries
left join described on entries.entry_key = described.entry_key
