{% set id_kinds = {'team_id': 'team', 'opponent_id': 'team', 'shooter_id': 'shooter', 'goalkeeper_id': 'keeper'} %}

with attempts as (
    select * from {{ ref('cleansheet', 'base_spreadsheet__attempts') }}
    union all by name
    -- Rows that an earlier version parsed have no gender.
    select null::varchar as gender
    where false
),

-- The id of a Vietnamese name ends with a hash of its accents. Keep the hash only if two names differ in nothing else,
-- so that a name that is sometimes written without accents is one person.
ambiguous_ids as (
    select
        kind,
        {{ remove_accent_hash('id') }} as base_id
    from (
        select
            unnest({{ id_kinds.values() | list }}) as kind,
            unnest([{{ id_kinds | join(', ') }}]) as id
        from attempts
    )
    where id != base_id
    group by all
    having count(distinct id) > 1
),

named as (
    select
        * replace (
            {% for column, kind in id_kinds.items() -%}
                if(
                    {{ remove_accent_hash(column) }} in (
                        select ambiguous_ids.base_id from ambiguous_ids
                        where ambiguous_ids.kind = '{{ kind }}'
                    ),
                    {{ column }},
                    {{ remove_accent_hash(column) }}
                ) as {{ column }}{{ ',' if not loop.last }}
            {% endfor %}
        ),
        list_sort([{{ remove_accent_hash('team_id') }}, {{ remove_accent_hash('opponent_id') }}]) as base_team_ids,
        nullif(match_id, concat_ws('_', match_date, base_team_ids[1], base_team_ids[2])) as stated_id
    from attempts
),

-- A row without a date or competition takes the only one that the other rows of its match have.
completed as (
    select
        * exclude (base_team_ids) replace (
            {% for column in ('match_date', 'competition_id') -%}
                coalesce(
                    {{ column }},
                    if(count(distinct {{ column }}) over meeting = 1, min({{ column }}) over meeting, null)
                ) as {{ column }}{{ ',' if not loop.last }}
            {% endfor %}
        )
    from named
    window meeting as (partition by match_id, base_team_ids)
),

keyed as (
    select
        *,
        concat_ws(
            '_', stated_id, match_date, least(team_id, opponent_id), greatest(team_id, opponent_id), competition_id,
            case when match_date is null then season_id end
        ) as fixture_id
    from completed
)

-- If different matches share an id, none keeps it, so that a correction cannot move from one to another.
select
    * exclude (fixture_id) replace (
        if(min(fixture_id) over same_id = max(fixture_id) over same_id, match_id, fixture_id) as match_id
    )
from keyed
window same_id as (partition by match_id)
