with unused_tracking as (
    select
        min(path) as path,
        format(
            'its tracking of {} on {} is not used: no match has shots that line up with it, or another feed has them',
            min(title), coalesce(min(match_date)::varchar, 'an unknown day')
        ) as reason,
        false as is_earlier_version_used
    from {{ ref('cleansheet', 'stg_tracking__tracks') }}
    where tracking_id not in (select flights.tracking_id from {{ ref('cleansheet', 'int_shot_flights') }} as flights)
    group by tracking_id
),

all_rejections as (
    select * from {{ ref('cleansheet', 'stg_user_inputs__rejections') }}
    union
    select * from unused_tracking
    union
    select
        path,
        row_name || ': ' || rejection as reason,
        false as is_earlier_version_used
    from {{ ref('cleansheet', 'int_keeper_details') }}
    where rejection is not null
    union
    select
        path,
        row_name || ': ' || rejection as reason,
        false as is_earlier_version_used
    from {{ ref('cleansheet', 'int_corrections') }}
    where rejection is not null
    union
    select
        path,
        reason,
        false as is_earlier_version_used
    from {{ ref('cleansheet', 'input_rejections') }}
    union
    select
        path,
        place_in_file || ': ' || rejection as reason,
        false as is_earlier_version_used
    from {{ ref('cleansheet', 'int_mapped_keepers') }}
    where rejection is not null
),

rejections as (
    select
        *,
        {{ is_simulated_lake() }} as is_simulated
    from all_rejections
)

select {{ select_contract_columns() }} from rejections
order by path, reason
