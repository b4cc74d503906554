"""Run the dbt project and publish its public models as a release."""
