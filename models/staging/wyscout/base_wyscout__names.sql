select
    provider,
    kind,
    id,
    coalesce(max(name), max(short_name)) as name,
    max(short_name) as short_name,
    bool_or(role = 'GK') as is_goalkeeper,
    max(area) as area,
    max(gender) as gender,
    max(try_cast(birth_date as date)) as birth_date
from {{ raw_source('wyscout_names') }}
group by provider, kind, id
