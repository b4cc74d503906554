select
    path,
    format(
        'it has line-ups but no events, and no event file has {}, so only its names are used',
        if(count(*) = 1, 'match ' || max(match_id), 'any of its matches')
    ) as reason
from {{ raw_source('opta_matches') }}
group by path
having not bool_or(
    has_events is true
    or (provider, match_id) in (select (provider, match_id) from {{ ref('cleansheet', 'base_opta__events') }})
)
