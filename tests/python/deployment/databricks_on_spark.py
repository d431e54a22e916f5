"""dbt with the real dbt-databricks adapter, whose connection is replaced by one to a local Spark.

Usage, in .venv-databricks: databricks_on_spark.py PORT DBT_ARGUMENTS...

Spark has one catalog, so `catalog`.`schema` is stored as the schema catalog__schema: a name that
lacks its catalog finds nothing. Unity Catalog's listings are answered here, and the statements that
it or a SQL warehouse may refuse are refused.
"""

import re
import sys

from dbt.adapters.databricks.connections import DatabricksConnectionManager
from dbt.adapters.databricks.handle import DatabricksHandle
from dbt.cli.main import cli
from pyhive import hive

HOST, PORT = "127.0.0.1", int(sys.argv[1])
REFUSED = r"(?is)^\s*(set spark\.|show views in|create table.*?\busing parquet\b)"


class Cursor:
    query_id = None

    def __init__(self, connection):
        self.connection, self.description, self.rows = connection, None, []

    def ask(self, sql):
        cursor = self.connection.spark.cursor()
        cursor.execute(sql)
        self.description = cursor.description
        return cursor.fetchall() if self.description else []

    def answer(self, names, rows):
        self.description, self.rows = [(name, "string") for name in names.split()], rows
        return self

    def listing(self, catalog, schema):
        if not self.ask(f"show schemas like '{catalog}__{schema}'"):
            return []
        views = {row[1] for row in self.ask(f"show views in {catalog}__{schema}")}
        names = [row[1] for row in self.ask(f"show tables in {catalog}__{schema}")]
        return [(name, "view" if name in views else "table") for name in names]

    def tables(self, catalog, schema):
        return self.answer("TABLE_NAME TABLE_TYPE", self.listing(catalog, schema))

    def execute(self, sql, _bindings=None):
        sql = re.sub(r"(?s)^\s*/\*.*?\*/", "", sql)
        if re.match(REFUSED, sql):
            raise RuntimeError(f"Databricks may refuse: {sql}")
        if match := re.search(r"SHOW SCHEMAS IN `(\w+)`", sql):
            schemas = self.ask(f"show schemas like '{match[1]}__*'")
            return self.answer("databaseName", [(row[0].partition("__")[2],) for row in schemas])
        if "`information_schema`.`row_filters`" in sql:
            return self.answer("filter_name", [])
        if match := re.search(r"table_catalog = '(\w+)'\s+AND table_schema = '(\w+)'", sql):
            rows = [
                (name, kind, *(("delta", "me", "managed") if kind == "table" else [None] * 3))
                for name, kind in self.listing(*match.groups())
            ]
            columns = "table_name table_type file_format table_owner databricks_table_type"
            return self.answer(columns, rows)
        self.rows = self.ask(re.sub(r"`(hive_metastore|main|lab)`\.`(\w+)`", r"`\1__\2`", sql))
        return self

    def fetchall(self):
        return self.rows

    def close(self):
        pass


class Connection:
    def __init__(self):
        self.spark = hive.connect(HOST, PORT)
        self.close = self.spark.close

    def cursor(self):
        return Cursor(self)

    def get_session_id_hex(self):
        return "local"


def open_locally(_, connection):
    connection.handle, connection.state = DatabricksHandle(Connection(), is_cluster=False), "open"
    return connection


def stay_local(event, arguments):
    address = {"socket.connect": arguments[-1:], "socket.getaddrinfo": [arguments]}.get(event)
    if address and tuple(address[0][:2]) != (HOST, PORT):
        raise RuntimeError(f"only the local Spark may be reached, not {address[0]}")


sys.addaudithook(stay_local)
DatabricksConnectionManager.open = classmethod(open_locally)
cli(sys.argv[2:])
