name: cleansheet
version: 0.1.0
profile: cleansheet
require-dbt-version: ">=1.12.0"

model-paths: [models]
macro-paths: [macros]
seed-paths: [seeds]
test-paths: [tests/data]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

on-run-start: "{{ cleansheet.start_build() }}"
on-run-end: "{{ cleansheet.finish_build(results) }}"

models:
  cleansheet:
    staging: {+schema: cleansheet_staging, +materialized: view}
    input_layer: {+schema: cleansheet_input_layer, +materialized: table, +contract: {enforced: true}}
    intermediate: {+schema: cleansheet_intermediate, +materialized: table}
    ml:
      +schema: cleansheet_ml
      +materialized: table
      studies: {+tags: study}
    marts:
      +schema: cleansheet
      +materialized: table
      +access: public
      +contract: {enforced: true}
      aggregates:
        # Unpublished steps between the facts and the marts that are built from them.
        intermediate: &unpublished {+schema: cleansheet_intermediate, +access: protected, +contract: {enforced: false}}
      diagnostics:
        intermediate: *unpublished
        studies: {+tags: study}

seeds:
  cleansheet: {+schema: cleansheet_seeds}
