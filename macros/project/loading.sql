{# Return the source table `table_name`, and make the calling model wait for `raw_load`, which creates it. #}
{% macro raw_source(table_name) -%}
    {% do ref('cleansheet', 'raw_load') -%}
    {{ source('cleansheet_raw', table_name) }}
{%- endmacro %}


{# Return the setting that chooses between the shipped and the trained coefficients. #}
{% macro get_model_source() -%}
    {{ return(graph.nodes['model.cleansheet.ml_model_selection'].config.meta.model_source) }}
{%- endmacro %}


{# Fail the build at its first model if that setting is invalid. #}
{% macro validate_model_source() -%}
    {% if execute and cleansheet.get_model_source() not in ('auto', 'shipped', 'trained') %}
        {% do exceptions.raise_database_error(
            "model_source is '" ~ cleansheet.get_model_source() ~ "', and must be one of auto, shipped and trained."
        ) %}
    {% endif %}
{%- endmacro %}


{# Log the load's summary, or fail with its error. An exception in a Python model would be shown as a traceback. #}
{% macro report_load() -%}
    {% if execute %}
        {% set summary, error = run_query('select summary, error from ' ~ this)[0] %}
        {% if error is not none %}
            {% do exceptions.raise_database_error(error) %}
        {% elif summary is not none %}
            {% do log(summary, info=true) %}
        {% endif %}
    {% endif %}
{%- endmacro %}
