{#
    Return the search key of `name`, as `normalize_name` in python/cleansheet/common/names.py does, but without spaces.
    `strip_accents` also removes the vowels of scripts such as Devanagari and Thai, so it is not applied to those.
#}
{% macro normalize_name(name) -%}
    regexp_replace(
        if(
            regexp_matches({{ name }}, '[^\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}\p{Common}\p{Inherited}]'),
            nfc_normalize(lower({{ name }})),
            translate(replace(strip_accents(lower({{ name }})), 'ß', 'ss'), 'łøđðı', 'loddi')
        ),
        '[^\pL\pM\pN]', '', 'g'
    )
{%- endmacro %}


{# Return whether two spellings are of one name. Accents count only if both spellings have Vietnamese letters. #}
{% macro is_same_name(name, other_name) -%}
    (
        {{ normalize_name(name) }} = {{ normalize_name(other_name) }}
        and (
            nfc_normalize(lower({{ name }})) = nfc_normalize(lower({{ other_name }}))
            {% for spelling in (name, other_name) -%}
                or not regexp_matches(nfc_normalize(lower({{ spelling }})), '[ăđơư\x{1EA0}-\x{1EF9}]')
            {% endfor -%}
        )
    )
{%- endmacro %}


{# Remove the suffix that `make_identity_key` in python/cleansheet/common/names.py appends to a Vietnamese name. #}
{% macro remove_accent_hash(id) -%}
    regexp_replace({{ id }}, '~[0-9a-f]{8}$', '')
{%- endmacro %}


{# Return the gender that the names of a competition and its teams imply, or null. `names` is their concatenation. #}
{% macro infer_gender(names) -%}
    case
        when regexp_matches(
            strip_accents(lower({{ names }})),
            'women|ladies|girls|frauen|vrouwen|fem[ei]n|femmin|damallsv|\b(n?wsl|wfc|liga f)\b|\(w\)'
        ) then 'female'
        when regexp_matches(lower({{ names }}), '\b(men|mens|boys|herren)\b|masculin') then 'male'
    end
{%- endmacro %}


{# Return the age limit in `names`, such as 18 for "U18 League" or "Under-18s", or null. #}
{% macro infer_age_limit(names) -%}
    nullif(regexp_extract(lower({{ names }}), '\b(?:u|under|sub)[- ]?(\d\d?)s?\b', 1), '')
{%- endmacro %}
