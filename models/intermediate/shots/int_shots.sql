{% set goalkeeper_id = 'coalesce(shots.named_goalkeeper_id, spells.goalkeeper_id, assigned.goalkeeper_id)' %}

with shots as not materialized (
    {{ classify_shots(ref('cleansheet', 'int_corrected_shots')) }}
),

leads as (
    {{ select_shooter_leads('shots', ref('cleansheet', 'int_own_goals')) }}
)

select
    shots.* exclude (team_id, named_goalkeeper_id, stated_lead, is_lead_uncountable) replace (
        case when shots.is_save then shots.save_handling end as save_handling
    ),
    shots.team_id as shooting_team_id,
    sides.team_id as defending_team_id,
    sides.competition_name,
    sides.gender,
    -- A match with missing shots (only its goals, for example) is a biased sample for training and evaluation.
    coalesce(not sides.covers_shots or sides.source_contradicts_score, false) as is_incomplete_match,
    {{ goalkeeper_id }} as goalkeeper_id,
    {{ make_key('shots.provider', goalkeeper_id) }} as goalkeeper_key,
    case when shots.is_lead_uncountable then shots.stated_lead::integer else leads.shooter_lead end as shooter_lead
from shots
inner join leads on shots.match_key = leads.match_key and shots.shot_id = leads.shot_id
left join {{ ref('cleansheet', 'int_team_matches') }} as sides
    on shots.match_key = sides.match_key and shots.team_id = sides.opponent_id
left join {{ ref('cleansheet', 'int_assigned_keepers') }} as assigned on shots.shot_key = assigned.shot_key
{{ join_keeper_in_goal('shots', 'sides.team_id') }}
