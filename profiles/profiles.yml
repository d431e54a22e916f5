basketry:
  target: embedded
  outputs:
    # Spark inside the dbt process: nothing to start, loopback only, all state in one folder.
    embedded:
      type: spark
      method: session
      host: localhost
      schema: "{{ env_var('BASKETRY_SCHEMA', 'basketry') }}"
      threads: 2
      server_side_parameters:
        spark.master: local[*]
        spark.driver.memory: "{{ env_var('BASKETRY_DRIVER_MEMORY', '8g') }}"
        spark.driver.host: 127.0.0.1
        spark.driver.bindAddress: 127.0.0.1
        spark.driver.extraJavaOptions: -XX:+UseParallelGC -Dderby.stream.error.method=java.io.OutputStream.nullOutputStream
        # Each sort and broadcast takes a page, however small. At the default 64 MB they keep the collector busy.
        spark.buffer.pageSize: 4m
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: "OFF"
        spark.sql.session.timeZone: UTC
        spark.sql.shuffle.partitions: "16"
        spark.sql.warehouse.dir: "{{ env_var('BASKETRY_STATE', '.spark') }}/warehouse"
        spark.hadoop.javax.jdo.option.ConnectionURL: "jdbc:derby:{{ env_var('BASKETRY_STATE', '.spark') }}/metastore;create=true"

    # A Spark Thrift server, such as the one that `make serve` starts.
    thrift:
      type: spark
      method: thrift
      host: "{{ env_var('BASKETRY_THRIFT_HOST', '127.0.0.1') }}"
      port: "{{ env_var('BASKETRY_THRIFT_PORT', '10000') | as_number }}"
      user: "{{ env_var('BASKETRY_THRIFT_USER', 'basketry') }}"
      schema: "{{ env_var('BASKETRY_SCHEMA', 'basketry') }}"
      threads: 2
      poll_interval: 1

    # DuckDB, in one file: no Java, and the quickest way on one machine.
    duckdb:
      type: duckdb
      path: "{{ env_var('BASKETRY_DUCKDB', 'warehouse.duckdb') }}"
      schema: "{{ env_var('BASKETRY_SCHEMA', 'basketry') }}"
      threads: 2
      settings:
        TimeZone: UTC
        preserve_insertion_order: false
        memory_limit: "{{ env_var('BASKETRY_DUCKDB_MEMORY', '80%') }}"
