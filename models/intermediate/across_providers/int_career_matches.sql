with keepers as (
    select
        keepers.goalkeeper_match_key,
        keepers.goalkeeper_key,
        coalesce(mapped.career_key, keepers.goalkeeper_key) as career_key,
        keepers.covers_shots,
        fixtures.fixture_key,
        fixtures.detail_rank
    from {{ ref('cleansheet', 'int_keeper_matches') }} as keepers
    inner join {{ ref('cleansheet', 'int_fixtures') }} as fixtures on keepers.match_key = fixtures.match_key
    left join {{ ref('cleansheet', 'int_mapped_keepers') }} as mapped on keepers.goalkeeper_key = mapped.goalkeeper_key
)

select
    keepers.goalkeeper_match_key,
    keepers.career_key,
    keepers.fixture_key,
    -- Count the most detailed copy that names this keeper, which may not be the match's most detailed copy.
    rank() over (
        partition by keepers.career_key, keepers.fixture_key
        order by keepers.covers_shots desc, keepers.detail_rank asc
    ) = 1 as counts_in_career,
    primary_keepers.provider,
    primary_keepers.goalkeeper_id,
    primary_keepers.goalkeeper_name,
    primary_keepers.goalkeeper_known_as
from keepers
inner join {{ ref('cleansheet', 'int_goalkeepers') }} as primary_keepers
    on keepers.career_key = primary_keepers.goalkeeper_key
