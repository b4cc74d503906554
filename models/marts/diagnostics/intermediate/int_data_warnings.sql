{{ config(materialized='view') }}

select
    {{ select_check_columns(
        'goals_match_score', '{} conceded {} by the events and {} by the listed score{}',
        'team_name', 'event_goals_against', 'listed_goals_against',
        "if(covers_shots, '', ', so the shot totals of the match are null')"
    ) }}
from {{ ref('cleansheet', 'int_team_results') }}
where not is_reconciled
union all
select
    {{ select_check_columns(
        'shots_have_a_keeper', '{} faced {} shots on target with no keeper named, which stay unattributed',
        'team_name', 'unattributed_shots'
    ) }}
from {{ ref('cleansheet', 'int_team_results') }}
where unattributed_shots > 0
union all
select
    {{ select_check_columns(
        'shots_have_a_match',
        '{} shots ({} on target) name no match, so they are scored but unattributed to any keeper',
        'count(*)', count_where('is_on_target')
    ) }}
from {{ ref('cleansheet', 'int_shots') }}
where matchless_path is not null
group by match_key
union all
select
    {{ select_check_columns('match_has_shots', 'some or all of its shots are missing, so its shot figures are null') }}
from {{ ref('cleansheet', 'int_matches') }}
where not covers_shots
union all
select
    {{ select_check_columns('match_is_finished', 'its events stop before the final whistle') }}
from {{ ref('cleansheet', 'int_matches') }}
where not is_finished
union all
select
    {{ select_check_columns('match_is_listed', 'no match record names it, so its competition is unknown') }}
from {{ ref('cleansheet', 'int_matches') }}
where competition_id is null
