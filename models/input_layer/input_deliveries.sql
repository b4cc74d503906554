-- A view, because only one model reads it.
{{ config(materialized='view') }}

{{ union_staging_models('deliveries', ['statsbomb', 'opta']) }}
