{{ union_staging_models('shots', ['statsbomb', 'opta', 'wyscout', 'shot_tables']) }}
