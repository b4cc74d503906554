select
    path || ', ' || row_name as entry_key,
    path,
    row_name,
    row_index,
    entry_provider as provider,
    team_id,
    team_name,
    match_id,
    goalkeeper_id,
    goalkeeper_name,
    derived_id,
    coalesce(from_date, '-infinity'::date) as from_date,
    coalesce(until_date, 'infinity'::date) as until_date,
    birth_date,
    contract_end,
    market_value,
    coalesce(team_id, team_name) is not null as has_team
from {{ raw_source('goalkeepers_entries') }}
