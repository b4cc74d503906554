{{ select_goalkeeper_totals(
    select_career_rows(ref('cleansheet', 'fct_goalkeeper_stats'), ('goalkeeper_known_as',)), ['goalkeeper_key'],
    select_reported_totals('career')
) }}
