-- A user's file replaces all default weights, so a pillar that it omits gets weight 0.
select
    defaults.pillar,
    case when count(user_weights.pillar) over () > 0 then coalesce(user_weights.weight, 0) else defaults.weight end
        as weight,
    defaults.prior_opportunities
from {{ ref('cleansheet', 'score_weights') }} as defaults
left join {{ raw_source('score_weights') }} as user_weights on defaults.pillar = user_weights.pillar
