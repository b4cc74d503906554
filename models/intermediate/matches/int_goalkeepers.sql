with named as (
    select
        provider,
        goalkeeper_id,
        mode(goalkeeper_name order by goalkeeper_name) as goalkeeper_name
    from ({{ select_keeper_appearances() }})
    group by provider, goalkeeper_id
),

details as (
    select
        provider,
        goalkeeper_id,
        arg_max(goalkeeper_name, precedence) as goalkeeper_name,
        arg_max(birth_date, precedence) as birth_date,
        arg_max(contract_end, precedence) as contract_end,
        arg_max(market_value, precedence) as market_value
    from {{ ref('cleansheet', 'int_keeper_details') }}
    group by provider, goalkeeper_id
),

players as (select * from {{ ref('cleansheet', 'input_players') }})

select
    {{ make_key('named.provider', 'named.goalkeeper_id') }} as goalkeeper_key,
    named.provider,
    named.goalkeeper_id,
    coalesce(details.goalkeeper_name, named.goalkeeper_name, 'Keeper ' || named.goalkeeper_id) as goalkeeper_name,
    coalesce(players.nickname, details.goalkeeper_name, named.goalkeeper_name, 'Keeper ' || named.goalkeeper_id)
        as goalkeeper_known_as,
    players.nationality,
    coalesce(details.birth_date, players.birth_date) as birth_date,
    details.contract_end,
    players.age,
    players.age_date,
    coalesce(details.market_value, players.market_value) as market_value
from named
left join details on named.provider = details.provider and named.goalkeeper_id = details.goalkeeper_id
left join players on named.provider = players.provider and named.goalkeeper_id = players.player_id
