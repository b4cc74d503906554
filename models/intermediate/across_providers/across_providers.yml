version: 2

models:
  - name: int_mapped_keepers
    description: One row for each keeper whom a mapping file names, with the career, and for each row that is not used.
  - name: int_duplicate_matches
    description: One row for each team in each match, and the same team in each copy from another provider.
  - name: int_fixtures
    description: >-
      One row for each provider's match, with the most detailed copy of it and the fold that all its copies share.
  - name: int_career_matches
    description: One row for each keeper in each match, with the career that it belongs to and whether it counts there.
