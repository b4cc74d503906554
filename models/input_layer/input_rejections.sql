{{ union_staging_models('rejections', ['opta', 'fbref', 'spreadsheet']) }}
