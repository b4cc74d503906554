version: 2

models:
  - name: base_fbref__rows
    description: >-
      One row for each row of each FBref keeper table, with the keeper's id. `preferred_path` is null, or is the file
      from which that season is read instead.
  - name: stg_fbref__keeper_seasons
    description: One row for each keeper, team and season, from one copy of the standard and advanced tables.
  - name: stg_fbref__rejections
    description: One row for each file and other file that has a preferred copy of some of its seasons.
