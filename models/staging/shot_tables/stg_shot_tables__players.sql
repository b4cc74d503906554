-- Line-ups give the age on the day of the match, so the latest match that has each value is used.
select
    provider,
    goalkeeper_id as player_id,
    arg_max(nationality, (match_date, nationality)) as nationality,
    max(age) filter (where match_date is not null) as age,
    max(match_date) filter (where age is not null) as age_date,
    arg_max(market_value, (match_date, market_value)) as market_value
from {{ raw_source('fotmob_goalkeepers') }}
group by provider, goalkeeper_id
