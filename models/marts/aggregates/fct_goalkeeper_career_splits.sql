with splits as (
    {{ select_shot_splits(select_career_rows(ref('cleansheet', 'int_counted_shots')), 'goalkeeper_key') }}
)

select {{ select_contract_columns() }} from splits
order by goalkeeper_key, split_type, split
