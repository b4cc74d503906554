{{ config(materialized='view') }}

{{ select_counted_shots(ref('cleansheet', 'fct_shots'), ref('cleansheet', 'fct_goalkeeper_stats')) }}
