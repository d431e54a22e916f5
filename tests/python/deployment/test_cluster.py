"""A build over Thrift on a standalone cluster, which loses one of its two workers on the way."""

import ipaddress
import threading

import psutil
import pytest
from dbt.adapters.spark.connections import PyhiveConnectionWrapper
from deployment.servers import LATEST, ThriftServer, ThriftWarehouse, kill
from deployment.shops import AFTER, ITEMSETS, itemsets_in, itemsets_of, lines

pytestmark = [pytest.mark.slow, pytest.mark.engine("spark")]


def listening_addresses(server):
    return {
        ipaddress.ip_address(connection.laddr.ip.removeprefix("::ffff:"))
        for started in server.processes
        for process in [started, *started.children(recursive=True)]
        for connection in process.net_connections("tcp")
        if connection.status == psutil.CONN_LISTEN
    }


def test_losing_a_worker_changes_nothing(tmp_path, consumer, monkeypatch):
    execute = PyhiveConnectionWrapper.execute

    def execute_and_lose_a_worker(connection, sql, bindings=None):
        if "create table" in sql and "__bitmaps__" in sql and not loss.ident:
            assert server.workers[0].children(), "the worker should be running an executor"
            loss.start()
        execute(connection, sql, bindings)

    with ThriftServer(tmp_path, LATEST, workers=2) as server:
        assert listening_addresses(server) == {ipaddress.ip_address("127.0.0.1")}
        loss = threading.Timer(0.5, kill, server.workers[:1])
        monkeypatch.setattr(PyhiveConnectionWrapper, "execute", execute_and_lose_a_worker)
        warehouse = ThriftWarehouse(tmp_path, server.port, {"spark.sql.shuffle.partitions": "2"})
        warehouse.dbt("run", ITEMSETS, project=consumer, source=lines(AFTER))
        loss.join()
        assert itemsets_in(warehouse) == itemsets_of(AFTER)

        query = (
            f"select concat_ws('', items), basket_count from {warehouse.schema}.basketry__itemsets"
        )
        over_jdbc = sorted((sorted(items), int(n)) for items, n in server.query_over_jdbc(query))
        assert over_jdbc == itemsets_of(AFTER)
