select
    provider,
    id as player_id,
    -- Most short names are only an initial and a surname.
    case when short_name not like '%. %' then short_name end as nickname,
    area as nationality,
    birth_date
from {{ ref('cleansheet', 'base_wyscout__names') }}
where kind = 'player'
