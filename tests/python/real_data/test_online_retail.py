"""Revenue and trends against pandas."""

from collections import Counter, defaultdict

import pandas as pd
import pytest
from pytest import approx

pytestmark = [pytest.mark.slow, pytest.mark.engine("duckdb")]


@pytest.fixture(scope="module")
def lines(build, shared):
    columns = {"quantity": "quantity", "amount": "quantity * unit_price", "period": "month"}
    marts = "+basketry__rule_trends", "+basketry__rules", "+basketry__items"
    build("online_retail", *marts, ordered_at="invoice_date", min_support=0.008, **columns)
    lines = pd.read_parquet(shared("online_retail"))
    return lines.assign(amount=lines.quantity * lines.unit_price, item_id=lines.item_id.str.strip())


def test_item_revenue_and_returns(warehouse, lines):
    sold = lines[lines.quantity > 0].groupby("item_id").amount.sum()
    returned = -lines[lines.quantity <= 0].groupby("item_id").amount.sum()
    rows = warehouse.rows("select * from {}items order by revenue desc")
    assert {row["item_id"]: float(row["revenue"]) for row in rows} == approx(sold.to_dict())
    for row in rows:
        assert float(row["returned_revenue"]) == approx(returned.get(row["item_id"], 0))
    assert rows[2]["returned_revenue"] == rows[2]["revenue"]


def test_rule_revenue_and_trends(warehouse, lines):
    sold = lines[lines.quantity > 0]
    amounts = {
        item: own.groupby("basket_id").amount.sum().to_dict()
        for item, own in sold.groupby("item_id")
    }
    month = sold.groupby("basket_id").invoice_date.min().map(lambda t: t.date().replace(day=1))
    month = month.to_dict()
    trends = defaultdict(list)
    for row in warehouse.rows("select * from {}rule_trends"):
        trends[row["rule_id"]].append(row)

    rules = warehouse.rows("select * from {}rules")
    assert set(trends) == {rule["rule_id"] for rule in rules if rule["is_significant"]} != set()
    for rule in rules:
        left = set.intersection(*(set(amounts[item]) for item in rule["antecedent"]))
        right = amounts[rule["consequent"][0]]
        both = left & set(right)
        assert float(rule["consequent_revenue"]) == approx(sum(right[basket] for basket in both))
        counted = {"basket_count": both, "antecedent_count": left, "consequent_count": right}
        for name, baskets in counted.items() if rule["is_significant"] else ():
            found = {row["period_start"]: row[name] for row in trends[rule["rule_id"]]}
            assert len(found) == 13
            assert Counter(found) == Counter(month[basket] for basket in baskets)
            assert sum(found.values()) == rule[name]
