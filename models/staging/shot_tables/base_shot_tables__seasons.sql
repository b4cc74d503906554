-- Infer a season for each dated match of a website's shot map. A competition's seasons start in July or in January.
with matches as (
    select
        provider,
        match_id,
        max(competition_id) as competition_id,
        min(match_date) as match_date,
        max(round_number)::integer as round_number,
        max(stage) as stage
    from {{ ref('cleansheet', 'base_shot_tables__attempts') }}
    where has_match and match_date is not null and provider != 'spreadsheet'
    group by provider, match_id
),

calendars as (
    select
        *,
        case
            -- Rounds are about 6.5 days apart, so each match gives an estimate of its season's first day.
            when max(round_number) over competition > 1
                then avg((month(match_date - (6.5 * (round_number - 1))::integer) < 7)::integer) over competition > 0.5
            else bool_or(strftime(match_date, '%m-%d') between '06-11' and '07-10') over competition
        end as is_calendar_year,
        -- Move a late round back, for a season that overran, and a qualifier in June forward.
        match_date - 3 * coalesce(round_number - 1, 0) + if(stage = 'Qualification', 30, 0) as adjusted_date
    from matches
    window competition as (partition by provider, competition_id)
),

start_years as (
    select
        *,
        year(adjusted_date) - (not is_calendar_year and month(adjusted_date) < 7)::integer as start_year
    from calendars
)

select
    provider,
    match_id,
    -- A tournament, such as a World Cup in November, has its first round and its final stage in one year.
    is_calendar_year or coalesce(
        bool_or(round_number = 1) over season and bool_or(stage = 'Final Stage') over season
        and year(max(match_date) over season) = start_year,
        false
    ) as is_one_year,
    start_year || if(is_one_year, '', '/' || (start_year + 1)) as season_name,
    replace(season_name, '/', '-') as season_id
from start_years
window season as (partition by provider, competition_id, start_year)
