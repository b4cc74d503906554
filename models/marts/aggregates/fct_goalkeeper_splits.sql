with splits as (
    {{ select_shot_splits(ref('cleansheet', 'int_counted_shots'), 'goalkeeper_season_key') }}
)

select {{ select_contract_columns() }} from splits
order by goalkeeper_season_key, split_type, split
