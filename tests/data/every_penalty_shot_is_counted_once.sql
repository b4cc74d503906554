-- Two providers' records of one kick are merged, but two kicks of one provider never are.
with shots as (
    select provider from {{ ref('cleansheet', 'fct_shots') }}
    where is_penalty
)

select shots.provider
from shots
group by shots.provider
having count(*) != (
    select count(*) from {{ ref('cleansheet', 'fct_penalties') }} as kicks
    where list_contains(string_split(kicks.sources, '; '), shots.provider)
)
