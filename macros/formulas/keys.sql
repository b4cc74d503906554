{# Without escaping, match `a:b` with shot `c` would have the same key as match `a` with shot `b:c`. #}
{% macro make_key(prefix) -%}
    ({{ prefix }}{% for id in varargs %}
        || ':' || replace(replace(({{ id }})::varchar, '%', '%25'), ':', '%3A')
    {%- endfor %})
{%- endmacro %}


{% macro assign_match_fold(match_id) -%}
    (('0x' || left(md5({{ match_id }}), 8))::bigint % 5)::integer
{%- endmacro %}
