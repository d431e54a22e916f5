#!/bin/sh
# Serve the embedded warehouse over Thrift, on loopback, until interrupted.
set -eu

state=${BASKETRY_STATE:-.spark}
port=${BASKETRY_THRIFT_PORT:-10000}
mkdir -p "$state"

echo "JDBC address: jdbc:hive2://127.0.0.1:$port/${BASKETRY_SCHEMA:-basketry}"
echo "It answers in about half a minute. The log is $state/serve.log. Stop with Ctrl-C."
SPARK_LOCAL_IP=127.0.0.1 exec spark-submit \
    --class org.apache.spark.sql.hive.thriftserver.HiveThriftServer2 \
    --driver-memory "${BASKETRY_DRIVER_MEMORY:-8g}" \
    --driver-java-options "-XX:+UseParallelGC -Dderby.stream.error.method=java.io.OutputStream.nullOutputStream" \
    --conf spark.driver.host=127.0.0.1 \
    --conf spark.buffer.pageSize=4m \
    --conf spark.ui.enabled=false \
    --conf spark.sql.session.timeZone=UTC \
    --conf spark.sql.shuffle.partitions=16 \
    --conf spark.sql.warehouse.dir="$state/warehouse" \
    --conf spark.hadoop.javax.jdo.option.ConnectionURL="jdbc:derby:$state/metastore;create=true" \
    spark-internal \
    --hiveconf hive.server2.thrift.bind.host=127.0.0.1 \
    --hiveconf hive.server2.thrift.port="$port" >"$state/serve.log" 2>&1
