with zones as (
    select
        taker_key,
        unnest(zones, recursive := true),  -- noqa: AL03
        {{ is_simulated_lake() }} as is_simulated
    from {{ ref('cleansheet', 'ml_penalty_takers') }}
)

select {{ select_contract_columns() }} from zones
order by taker_key, side_keeper_view, height
