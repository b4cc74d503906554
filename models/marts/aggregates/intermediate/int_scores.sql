{{ config(materialized='view') }}

with pillars as (
    select * from {{ ref('cleansheet', 'fct_goalkeeper_score_pillars') }}
    where weight > 0
),

-- Compute the score with the configured weights, and with each pillar's weight halved and doubled in turn.
schemes as (
    select distinct
        pillar as changed_pillar,
        unnest([0.5, 1, 2]) as factor
    from pillars
),

scores as (
    select
        pillars.goalkeeper_season_key,
        pillars.season_key,
        schemes.*,
        weighted_avg(
            pillars.percentile,
            pillars.weight * case when pillars.pillar = schemes.changed_pillar then schemes.factor else 1 end
        ) as score,
        sum(pillars.full_weight) as score_weight_covered,
        string_agg(pillars.pillar, ', ' order by pillars.weight desc, pillars.pillar asc) as score_pillars
    from pillars
    cross join schemes
    group by all
    -- With less than half of the total weight covered, the score would mostly reflect minutes played.
    having round(score_weight_covered, 6) >= 0.5
),

ranks as (
    select
        *,
        rank() over (partition by season_key, changed_pillar, factor order by round(score, 6) desc) as scheme_rank
    from scores
)

select
    ranks.goalkeeper_season_key,
    peers.score_peers,
    max(ranks.score_pillars) as score_pillars,
    max(ranks.score_weight_covered) as score_weight_covered,
    max(ranks.score) filter (where ranks.factor = 1) as goalkeeper_score,
    max(ranks.scheme_rank) filter (where ranks.factor = 1) as score_rank,
    min(ranks.scheme_rank) as score_rank_best,
    max(ranks.scheme_rank) as score_rank_worst
from ranks
inner join {{ ref('cleansheet', 'int_score_peers') }} as peers
    on ranks.goalkeeper_season_key = peers.goalkeeper_season_key
group by all
