select
    provider,
    player_id,
    max(known_name) as nickname
from {{ raw_source('opta_players') }}
group by provider, player_id
