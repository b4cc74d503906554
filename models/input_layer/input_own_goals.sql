{{ union_staging_models('own_goals', ['statsbomb', 'opta', 'wyscout', 'shot_tables']) }}
