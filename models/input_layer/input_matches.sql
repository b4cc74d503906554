{{ union_staging_models('matches', ['statsbomb', 'opta', 'wyscout', 'shot_tables']) }}
