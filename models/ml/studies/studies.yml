version: 2

models:
  - name: ml_comparisons
    # In another project, the slow studies are built only if the variable cleansheet_studies is true.
    config: &study
      enabled: "{{ project_name == 'cleansheet' or var('cleansheet_studies', false) | lower == 'true' }}"
    description: One row for each study, model and split.
  - name: ml_learning_curves
    config: *study
    description: One row for each model, competition and number of training matches.
