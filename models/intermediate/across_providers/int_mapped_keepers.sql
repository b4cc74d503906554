with listed as (
    select distinct
        mapping.*,
        goalkeepers.goalkeeper_key,
        case
            when goalkeepers.goalkeeper_key is null
                then format('the lake has no keeper {} from {}', mapping.goalkeeper_id, mapping.provider)
            when count(distinct mapping.person) over (partition by goalkeepers.goalkeeper_key) > 1
                then format('keeper {} from {} is given to two people', mapping.goalkeeper_id, mapping.provider)
        end as rejection
    from {{ ref('cleansheet', 'stg_user_inputs__keeper_mapping') }} as mapping
    left join {{ ref('cleansheet', 'int_goalkeepers') }} as goalkeepers
        on mapping.provider = goalkeepers.provider and mapping.goalkeeper_id = goalkeepers.goalkeeper_id
)

select
    path,
    place_in_file,
    rejection,
    case when rejection is null then goalkeeper_key end as goalkeeper_key,
    -- The career_key is the goalkeeper_key of the person's first valid row.
    case
        when rejection is null
            then first(listed.goalkeeper_key) over (partition by person, rejection is null order by path, row_number)
    end as career_key
from listed
qualify rejection is not null or row_number() over (partition by listed.goalkeeper_key order by path, row_number) = 1
