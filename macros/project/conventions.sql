{#
    Select the calling mart's columns from its contract, so that they are listed only once. Doubles are rounded to ten
    decimal places, because the order of a parallel sum varies and the same input must give the same output.
#}
{% macro select_contract_columns() -%}
    {% for column in (model.get('columns') or {}).values() -%}
        {% set name = adapter.quote(column.name) -%}
        cast({{ 'round(' ~ name ~ ', 10)' if column.data_type == 'double' else name }} as {{ column.data_type }})
            as {{ name }}
        {{- ',' if not loop.last }}
    {% else -%}
        *
    {%- endfor %}
{%- endmacro %}


{# Return is_simulated for a mart that has no provider column. A lake is either all simulated or all real. #}
{% macro is_simulated_lake() -%}
    (select coalesce(bool_or(is_simulated), false) from {{ ref('cleansheet', 'int_matches') }})
{%- endmacro %}


{# Look up `code` under `field` in the seed <provider>_codes, and return its meaning. An unknown code gives null. #}
{% macro decode_provider_code(provider, field, code) -%}
    map_extract_value(
        (
            select map(list(codes.code), list(codes.meaning)) from {{ ref('cleansheet', provider ~ '_codes') }} as codes
            where codes.field = '{{ field }}'
        ),
        {{ code }}
    )
{%- endmacro %}
