"""Too little data for a reliable rule, and more than the report has room for."""

from pathlib import Path

import pyarrow as pa
from report import shop

import basketry
from basketry.report import parts, summary

GIFT_SHOP = Path(__file__).parents[3] / "seeds" / "gift_shop.csv"


def test_without_a_reliable_rule_it_gives_hints_and_says_so(read_marts):
    with basketry.run(GIFT_SHOP) as result:
        reader = read_marts(result.marts).open()
    assert "they could be chance" in reader.text("#hints")
    assert "100% of baskets with" in reader.text("#hints .card:has-text('인형')").replace(".0", "")
    assert "Revenue" not in reader.text()
    assert reader.page.locator("select").count() == 0

    reader.click("#hints a:has-text('인형')")
    assert (
        reader.cells("partners", "Partner")[0]
        == reader.cells("recommendations", "Offer")[0]
        == "풍선"
    )
    reader.click("a:text('Its family')")
    assert "풍선" in reader.cells("families", "Family")[0]
    assert "could be chance" in reader.text()
    reader.click("#views a:text('Rules')")
    assert set(reader.cells("rules", "Verdict")) <= {"Could be chance", "Adds nothing"}


def test_it_says_when_it_has_only_a_part(read_marts, shop_marts, monkeypatch):
    monkeypatch.setattr(summary, "MAX_SEGMENTS", 2)
    monkeypatch.setattr(parts, "MAX_TREND_POINTS", 7)
    for name in ("rules", "pairs", "recommendations"):
        monkeypatch.setitem(parts.MAX_ROWS, name, 205)
    reader = read_marts(shop_marts, segment_name="Country").open(view="rules", segment="Germany")
    assert "the 2 largest of 4" in reader.text()
    [germany] = shop_marts.rows("from run_summary where segment = 'Germany' and level = 'item'")
    carried = reader.downloaded_rows("rules")
    assert f"holds {len(carried)} of the {germany['rule_count']:,} rules" in reader.text()

    reader.open(view="product", id=shop.RED_BAG)
    assert "This report holds" not in reader.text("#recommendations")
    assert len(reader.rows("recommendations")) == 10
    assert "This report holds" in reader.text("#partners")
    reader.open(view="product", id=shop.KETTLE)
    assert "This report holds 200 of the" in reader.text("#recommendations")
    reader.open(view="bundle", id=shop.PAIRS[0])
    assert "room for the best rules' trends only" in reader.text("#trend")


def test_with_100_000_rules_it_searches_all_and_draws_few(read_marts):
    lines = [{"basket_id": b, "item_id": f"item-{i:02}"} for b in (1, 2) for i in range(60)]
    with basketry.run(pa.Table.from_pylist(lines), min_support=1) as result:
        reader = read_marts(result.marts).open(view="rules")
    assert "holds 100,000 of the 106,200 rules" in reader.text()
    assert "1,500 of the 100,000" in reader.text("#scatter")
    assert len(reader.rows("rules")) == 15
    reader.search("rules", "item-07 + item-59")
    for row in reader.page.locator("#rules-list tbody tr").all_text_contents():
        assert "item-07" in row and "item-59" in row


def test_a_run_without_rules_says_why_and_keeps_settings_for_the_analyst(read_marts):
    lines = [{"basket_id": b, "item_id": item} for b, item in ((1, "tea"), (1, "jam"), (2, "tea"))]
    with basketry.run(pa.Table.from_pylist(lines)) as result:
        reader = read_marts(result.marts).open()
    assert "No products are bought together often enough" in reader.text("#hints")
    assert reader.cells("best-sellers", "Baskets") == ["2", "1"]
    reader.click("a:text('What was counted?')")
    assert "basketry_" not in reader.text()
    reader.click("summary")
    assert "basketry_min_count" in reader.text()
