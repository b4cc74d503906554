{#
    The run hooks, which call SQL functions that the plugin in profiles.yml registers. They do nothing without that
    plugin, as when cleansheet is a package in another project.
#}

{% macro start_build() %}
    {% set error = cleansheet.call_plugin('cleansheet_start_run', []) %}
    {# Raised, because dbt 1.12.0 crashes when it skips an exposure after a failed hook. #}
    {% if error %}{% do exceptions.raise_database_error(error) %}{% endif %}
{% endmacro %}


{% macro finish_build(results) %}
    {% set error = cleansheet.call_plugin('cleansheet_finish_run', results) %}
    {# Failed in SQL, because dbt reports an exception here as a keyboard interrupt. #}
    {% if error %}select error('{{ error | replace("'", "''") }}'){% endif %}
{% endmacro %}


{# Call the plugin's `function` with a description of this run, log its messages, and return its error or none. #}
{% macro call_plugin(function, results) %}
    {% set has_plugin = target.plugins and 'cleansheet.build.dbt_plugin' in target.plugins | map(attribute='module') %}
    {% if execute and has_plugin and flags.WHICH in ('build', 'run') %}
        {% set argument = tojson(cleansheet.describe_run(results)) | replace("'", "''") %}
        {% set reply = fromjson(run_query('select ' ~ function ~ "('" ~ argument ~ "')")[0][0]) %}
        {% for message in reply.messages %}
            {% do log(message, info=true) %}
        {% endfor %}
        {{ return(reply.error) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# Return the fields of `Run` in python/cleansheet/build/run_description.py. #}
{% macro describe_run(results) %}
    {% set run = {
        'command': flags.WHICH,
        'is_dry_run': true if invocation_args_dict.get('empty') or invocation_args_dict.get('sample') else false,
        'model_source': cleansheet.get_model_source(),
        'nodes': {},
        'seeds': [],
        'seed_checksums': {},
        'statuses': {},
    } %}
    {% for node in graph.nodes.values() %}
        {% if node.resource_type in ('model', 'snapshot') %}
            {% set is_public = node.access == 'public' %}
            {% do run.nodes.update({node.unique_id: {
                'name': node.alias,
                'relation': node.relation_name,
                'parents': node.depends_on.nodes,
                'is_model': node.resource_type == 'model' and node.config.materialized != 'ephemeral',
                'is_public': is_public,
                'is_study': 'study' in node.tags,
                'description': node.description if is_public else '',
                'column_descriptions': dict(zip(node.columns, node.columns.values() | map(attribute='description')))
                    if is_public else {},
            }}) %}
        {% elif node.resource_type == 'seed' %}
            {% do run.seed_checksums.update({node.unique_id: node.checksum.checksum}) %}
            {% if node.package_name == 'cleansheet' and node.config.column_types %}
                {% do run.seeds.append({
                    'relation': node.relation_name,
                    'path': node.root_path ~ '/' ~ node.original_file_path,
                    'column_types': node.config.column_types,
                }) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% for result in results %}
        {% do run.statuses.update({result.node.unique_id: result.status | string}) %}
    {% endfor %}
    {{ return(run) }}
{% endmacro %}
