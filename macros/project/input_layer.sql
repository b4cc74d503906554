{#
    Union stg_<provider>__<table> for each of `providers`. The first, empty branch lists the columns of the calling
    model's contract, so a column that no provider has is still present. The contract is unknown at parse time.
#}
{% macro union_staging_models(table, providers) -%}
    {% if model.get('columns') -%}
        select
            {% for column in model.columns.values() -%}
                null::{{ column.data_type }} as {{ adapter.quote(column.name) }}{{ ',' if not loop.last }}
            {% endfor -%}
        where false
        union all by name
    {% endif -%}
    {% for provider in providers -%}
        select * from {{ ref('cleansheet', 'stg_' ~ provider ~ '__' ~ table) }}
        {{ 'union all by name' if not loop.last }}
    {% endfor %}
{%- endmacro %}


{# Return each value of the compound key `columns` that is duplicated or has a null part. #}
{% test unique_key(model, columns) %}
    select {{ columns | join(', ') }}, count(*) as row_count
    from {{ model }}
    group by all
    having count(*) > 1 or {{ columns | join(' is null or ') }} is null
{% endtest %}
