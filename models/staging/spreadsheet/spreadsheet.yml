version: 2

models:
  - name: base_spreadsheet__identified_attempts
    description: >-
      One row for each row of every spreadsheet, with ids of teams, players and matches that are unique across files.
  - name: base_spreadsheet__merged_attempts
    description: >-
      One row for each row of every spreadsheet, with whether it is a copy from another file, and the reasons why it is
      not used or its match has no totals.
  - name: stg_spreadsheet__rejections
    description: One row for each spreadsheet and each copy or conflict that only a comparison of matches shows.
