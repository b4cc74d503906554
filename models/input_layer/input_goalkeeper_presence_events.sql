{{ union_staging_models('goalkeeper_presence_events', ['statsbomb', 'opta', 'wyscout', 'shot_tables']) }}
