version: 2

models:
  - name: int_data_warnings
    description: One row for each data quality warning about a match.
  - name: int_reconciliation_errors
    description: One row for each count that changed on the way from staging to the marts.
