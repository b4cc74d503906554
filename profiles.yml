cleansheet:
  target: lake
  outputs:
    lake:
      type: duckdb
      # dbt works in a private database, because any reader of a DuckDB file blocks writers. It persists between builds,
      # so snapshots and incremental models keep their history. The plugin publishes a copy of the public models.
      path: "{{ var('cleansheet_home', '') or env_var('CLEANSHEET_HOME', '') or 'lake' }}/.cleansheet/build.duckdb"
      # dbt derives the database's name by reading `path` as a URL, which fails if it contains `#`. It accepts an explicit
      # name only for an attachment, and DuckDB skips this attachment because `build` already exists.
      database: build
      attach: [{path: ":memory:", alias: build}]
      threads: 2
      config_options:
        autoinstall_known_extensions: false
      plugins:
        - module: cleansheet.build.dbt_plugin
          alias: cleansheet
          config:
            # `cleansheet build` publishes on its own main thread, where Ctrl-C can interrupt it.
            defer_publishing: "{{ var('cleansheet_is_cli', false) | as_bool }}"
