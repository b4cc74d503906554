select
    provider,
    player_id::varchar as player_id,
    {{ clean_statsbomb_name('mode(player_nickname order by player_nickname)') }} as nickname,
    mode(country.name order by country.name) as nationality,
    max(try_cast(birth_date as date)) as birth_date
from {{ raw_source('statsbomb_players') }}
group by provider, player_id
