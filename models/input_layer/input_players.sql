{{ union_staging_models('players', ['statsbomb', 'opta', 'wyscout', 'shot_tables']) }}
