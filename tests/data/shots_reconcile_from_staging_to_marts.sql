select * from {{ ref('cleansheet', 'rpt_checks') }}
where severity = 'error'
