"""A consumer's project over Thrift, on a standalone cluster of two workers."""

import ipaddress
import json
import subprocess

import psutil
import pytest
from deployment.servers import ThriftServer, finish, kill

from benchmarks.warehouse import ROOT


@pytest.fixture(scope="module")
def server(tmp_path_factory, settings):
    with ThriftServer(tmp_path_factory.mktemp("cluster"), "4", "delta", workers=2) as server:
        server.query(f"create view default.lines as select * from {settings['source']}")
        yield server


def variables(settings, **others):
    return "--vars=" + json.dumps({f"basketry_{k}": v for k, v in settings.items()} | others)


@pytest.fixture(scope="module")
def on_delta(server, consumer, settings):
    """Builds the consumer's project on Delta, and returns a way to run it again."""
    given = {**settings, "source": "{{ ref('shop', 'order_lines') }}"}

    def start(*command):
        return server.start_dbt(consumer, "shop", *command, variables(given, file_format="delta"))

    finish(start("build", "--warn-error"))
    return start


def test_jdbc_reads_the_same_rules_as_embedded_spark(server, on_delta, embedded_rules, rules_query):
    rows = server.query_over_jdbc(rules_query.format("shop_affinity.basketry__"))
    assert [
        (key, int(n), float(lift), flag == "true") for key, n, lift, flag in rows
    ] == embedded_rules


def test_every_table_is_delta_and_documented_as_asked(server, on_delta):
    tables = {row[1] for row in server.query("show tables in shop_affinity")}
    views = {row[1] for row in server.query("show views in shop_affinity")}
    assert {server.query(f"describe detail shop_affinity.{t}")[0][0] for t in tables - views} == {
        "delta"
    }
    columns = server.query("describe shop_affinity.products")
    assert ("basket_count", "bigint", "Baskets that hold the item.") in columns


def test_a_consumers_model_recommends_with_its_settings(server, on_delta, embedded_rules):
    counts = server.query("select count(*), max(rank) from shop.cart_offers")
    assert counts == [(3 * len(embedded_rules), 3)]


def test_a_reader_never_sees_a_rebuild(server, on_delta, embedded_rules):
    seen = []
    dbt = on_delta("run", "--select", "basketry__rules")
    while dbt.poll() is None:
        seen += server.query("select count(*) from shop_affinity.basketry__rules")
    finish(dbt)
    assert len(seen) > 3
    assert set(seen) == {(len(embedded_rules),)}


def test_everything_listens_on_loopback(server):
    addresses = {
        ipaddress.ip_address(connection.laddr.ip.removeprefix("::ffff:"))
        for started in server.processes
        for process in [started, *started.children(recursive=True)]
        for connection in process.net_connections("tcp")
        if connection.status == psutil.CONN_LISTEN
    }
    assert addresses == {ipaddress.ip_address("127.0.0.1")}


@pytest.mark.slow
def test_losing_a_worker_changes_nothing(server, settings, embedded_rules, rules_query):
    dbt = server.start_dbt(ROOT, "lossy", "run", "--select=+basketry__rules", variables(settings))
    next(line for line in dbt.stdout if "START" in line and "int_basketry__bitmaps" in line)
    with pytest.raises(subprocess.TimeoutExpired):
        dbt.wait(timeout=1.5)
    assert server.workers[0].children(), "the worker should be running an executor"
    kill(server.workers[0])
    finish(dbt)
    assert server.query(rules_query.format("lossy.basketry__")) == embedded_rules
