-- A warning is a problem in the data, and is published. An error is a bug in cleansheet, and blocks the release.
with findings as (
    select
        *,
        'warning' as severity
    from {{ ref('cleansheet', 'int_data_warnings') }}
    union
    select
        *,
        'error' as severity
    from {{ ref('cleansheet', 'int_reconciliation_errors') }}
),

matchless as (
    select
        match_key,
        max(provider) as provider,
        max(matchless_path) as source_path
    from {{ ref('cleansheet', 'int_shots') }}
    where matchless_path is not null
    group by match_key
),

described as (
    select
        findings.*,
        coalesce(matches.provider, matchless.provider) as provider,
        matches.match_id,
        coalesce(matches.source_path, matchless.source_path) as source_path,
        {{ is_simulated_lake() }} as is_simulated
    from findings
    left join {{ ref('cleansheet', 'int_matches') }} as matches on findings.match_key = matches.match_key
    left join matchless on findings.match_key = matchless.match_key
)

select {{ select_contract_columns() }} from described
order by severity, check_name, match_key, detail
