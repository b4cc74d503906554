{{ union_staging_models('keeper_seasons', ['fbref']) }}
