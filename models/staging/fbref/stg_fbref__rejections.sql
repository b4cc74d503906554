with file_rows as (select * from {{ ref('cleansheet', 'base_fbref__rows') }})

-- A standard table is not reported as a copy of an advanced one, because the two are joined.
select
    copies.path,
    format(
        '{} {} is read from {} instead, and counts once',
        min(copies.competition_name),
        min(copies.season_name) || if(
            count(distinct row(copies.competition_id, copies.season_name)) > 1,
            ' (like other seasons in this file)',
            ''
        ),
        copies.preferred_path
    ) as reason
from file_rows as copies
where
    copies.preferred_path is not null
    and (
        copies.psxg is not null
        or copies.preferred_path not in (
            select file_rows.path from file_rows
            where file_rows.psxg is not null
        )
    )
group by copies.path, copies.preferred_path
