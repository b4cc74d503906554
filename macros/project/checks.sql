{# Select the columns of a failed check. Further arguments are SQL expressions that fill the `{}` in `detail`. #}
{% macro select_check_columns(check_name, detail) -%}
    '{{ check_name }}' as check_name,
    match_key,
    format({{ (["'" ~ detail ~ "'"] + varargs | list) | join(', ') }}) as detail
{%- endmacro %}
