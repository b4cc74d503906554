{{ config(materialized='table') }}

with file_rows as (
    select
        * exclude (birth_year),
        coalesce(minutes, 90 * nineties) as minutes_played,
        coalesce(
            birth_year,
            case when count(distinct birth_year) over namesakes = 1 then min(birth_year) over namesakes end
        )::integer as birth_year
    from {{ raw_source('fbref_keeper_seasons') }}
    window namesakes as (partition by name_id, gender)
),

-- A table without ids identifies a keeper by name and year of birth, and takes the id from a table that has it.
identified as (
    select
        *,
        coalesce(
            player_id,
            case when count(distinct player_id) over person = 1 then min(player_id) over person end,
            concat_ws('-', name_id, birth_year)
        ) as goalkeeper_id,
        case psxg_model when 'opta' then 1 when 'statsbomb' then 2 else 3 end as model_rank,
        -- Of two copies of a season, prefer the one with PSxG, then the current model, then the later download.
        (
            count(psxg) over file_season = 0,
            model_rank,
            -round(sum(coalesce(nineties, minutes / 90)) over file_season / 10),
            -count(saves) over file_season,
            path
        ) as priority
    from file_rows
    window
        person as (partition by name_id, birth_year),
        file_season as (partition by path, competition_id, season_name)
),

compared as (
    select
        *,
        min(priority) over (partition by competition_id, season_name, team_id, goalkeeper_id) as row_priority,
        min(priority) over (partition by competition_id, season_name) as season_priority
    from identified
)

-- Files that share a row are copies of one table, even if they spell other names differently.
select
    * exclude (row_priority, season_priority),
    case
        when bool_or(row_priority != priority) over file_season then (min(row_priority) over file_season)[5]
        when model_rank != season_priority[2] and not season_priority[1] then season_priority[5]
    end as preferred_path
from compared
window file_season as (partition by path, competition_id, season_name)
