{{ config(severity='warn') }}

select * from {{ ref('cleansheet', 'rpt_checks') }}
where check_name = 'goals_match_score'
