"""What a category manager does with the report, checked against counts from the baskets."""

import re

import pytest
from playwright.sync_api import expect
from report import shop
from report.shop import CUP, NAMES, PINK_BAG, POSTAGE, RED_BAG, SAUCER, count

ANALYSTS_WORDS = re.compile(r"basketry_|--[a-z]|[{}]|\(all\)|undefined|NaN|null|false")


def test_back_returns_to_the_chosen_country(reader):
    reader.open()
    reader.choose("Country", "Germany")
    reader.page.goto("about:blank")
    reader.page.go_back()
    reader.settle()
    expect(reader.page.get_by_role("combobox", name="Country")).to_have_value("Germany")
    assert reader.figure("Baskets") == f"{count(country='Germany'):,}"

    reader.page.go_back()
    reader.settle()
    expect(reader.page.get_by_role("combobox", name="Country")).to_have_value("(all)")
    assert reader.figure("Baskets") == f"{count():,}"


def test_a_filtered_and_sorted_list_survives_a_reload_a_link_and_a_download(reader, read):
    reader.open(view="rules")
    reader.choose("Country", "Germany")
    reader.search("rules", "jumbo")
    reader.choose("Show", "All rules")
    reader.choose("Side", "In “Baskets with”")
    reader.click("th:has(:text-is('Baskets'))")
    reader.click("th:has(:text-is('Baskets'))")
    reader.click("#rules-list button:text('Next')")
    seen = reader.text("#rules-list")
    assert "16\N{EN DASH}30 of" in seen

    reader.page.reload()
    assert reader.settle().text("#rules-list") == seen
    reader.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    reader.click("#copy-link")
    colleague = read(reader.path)
    colleague.page.goto(reader.page.evaluate("navigator.clipboard.readText()"))
    assert colleague.settle().text("#rules-list") == seen
    expect(colleague.page.locator("#rules-list input")).to_have_value("jumbo")
    expect(colleague.page.get_by_role("combobox", name="Show")).to_have_value("all")

    rows = colleague.downloaded_rows("rules")
    assert f"of {len(rows):,}, filtered from" in seen
    codes = [
        f"{row['Baskets with (code)']} + {row['Also hold (code)']}".split(" + ") for row in rows
    ]
    assert codes[15:30] == colleague.rows("rules")
    baskets = [int(row["Baskets"]) for row in rows]
    assert baskets == sorted(baskets) == [count(*items, country="Germany") for items in codes]
    assert all("JUMBO" in row["Baskets with"] for row in rows)


def test_the_top_shows_distinct_groups_and_the_most_valuable_without_postage(reader):
    reader.open()
    for cards in (reader.codes("#best .card"), reader.codes("#valuable .card")):
        products = [code for card in cards for code in card]
        assert len(cards) == 6
        assert len(products) == len(set(products))
        assert sum(card[0] in shop.HERBS for card in cards) <= 1
    assert POSTAGE in reader.codes("#valuable .card")[0]

    reader.page.get_by_role("link", name=f"Hide {NAMES[POSTAGE]}").first.click()
    cards = reader.settle().codes("#valuable .card")
    assert len(cards) == 6
    assert any(RED_BAG in card for card in cards)
    for view in ("Overview", "Bundles", "Products", "Families", "Rules"):
        reader.click(f"#views a:text-is('{view}')")
        assert reader.text().count(NAMES[POSTAGE]) == reader.text("#hidden").count("POSTAGE") == 1
    assert not any("POSTAGE" in str(row) for row in reader.downloaded_rows("rules"))
    reader.click("#hidden a")
    assert any("POSTAGE" in str(row) for row in reader.downloaded_rows("rules"))


def test_a_full_name_finds_that_products_rules_and_no_others(reader, shop_marts):
    reader.open(view="rules", **{"rules.show": "all"})
    reader.search("rules", NAMES[RED_BAG].lower())
    found = {(row["Baskets with"], row["Also hold"]) for row in reader.downloaded_rows("rules")}
    rules = shop_marts.rows("from rules where segment = '(all)' and level = 'item'")
    assert found == {
        tuple(" + ".join(map(NAMES.get, rule[side])) for side in ("antecedent", "consequent"))
        for rule in rules
        if RED_BAG in rule["antecedent"] + rule["consequent"]
    }

    reader.search("rules", "woodland cake")
    assert "Nothing matches" in reader.text("#rules-list")
    reader.search("rules", "woodland + cake")
    assert {"21001", "21002"} == set.intersection(*map(set, reader.rows("rules")))


def test_the_main_partner_is_first_and_the_name_is_typed_once(reader):
    assert max(set(NAMES) - {RED_BAG}, key=lambda item: count(RED_BAG, item)) == PINK_BAG
    reader.open(view="rules")
    reader.search("rules", NAMES[RED_BAG])
    assert set(reader.rows("rules")[0]) == {RED_BAG, PINK_BAG}

    reader.page.fill("#finder input", NAMES[RED_BAG])
    assert reader.codes("#found a") == [[RED_BAG], ["21003"]]
    reader.page.keyboard.press("Enter")
    assert reader.settle().figure("Baskets") == f"{count(RED_BAG):,}"
    assert reader.rows("partners")[0] == reader.rows("recommendations")[0] == [PINK_BAG]
    assert (
        reader.cells("partners", "How often")[0]
        == f"{count(RED_BAG, PINK_BAG) / count(RED_BAG):.1%}"
    )
    assert [PINK_BAG] in reader.rows("alternatives")
    assert reader.cells("segments", "Baskets")[1] == f"{count(RED_BAG, country='Germany'):,}"


def test_a_rule_found_by_search_has_its_months_and_a_part_month_is_no_collapse(reader):
    reader.open(view="rules")
    place = [row["Baskets with (code)"] for row in reader.downloaded_rows("rules")].index(CUP)
    assert place > 25
    reader.search("rules", CUP)
    reader.page.locator("#rules-list tbody .open a").nth(
        reader.rows("rules").index([CUP, SAUCER])
    ).click()
    shares, confidences = (
        chart.evaluate("node => node.data.at(-1)") for chart in reader.settle().charts()
    )

    months = range(1, 8)
    assert shares["y"] == [count(CUP, SAUCER, month=m) / count(month=m) for m in months]
    assert confidences["y"] == [count(CUP, SAUCER, month=m) / count(CUP, month=m) for m in months]
    assert count(month=7) < count(month=6) / 4
    assert shares["x"][-2:] == ["Jun 2025", "Jul 2025 (part)"]
    assert "only part of Jul 2025" in reader.text("#trend")
    assert "rising" in reader.text("#trend")


def test_every_part_follows_the_country_or_says_that_it_does_not(reader):
    reader.open(view="product", id=CUP)
    assert "not only" not in reader.text()
    reader.choose("Country", "Germany")
    assert reader.figure("Baskets") == f"{count(CUP, country='Germany'):,}"
    assert reader.cells("partners", "Baskets")[0] == f"{count(CUP, SAUCER, country='Germany'):,}"
    assert reader.charts()[0].evaluate("node => node.data[0].y[0]") == (
        count(CUP, country="Germany", month=1) / count(country="Germany", month=1)
    )
    assert "More often here" in reader.text("#differences tbody tr:has-text('Germany') >> nth=0")
    for part in ("#recommendations", "#alternatives"):
        assert "Based on all baskets, not only Country “Germany”" in reader.text(part)

    reader.choose("Country", "Malta")
    assert "Country “Malta” has none" in reader.text("#trend")
    assert not ANALYSTS_WORDS.search(reader.text())
    for view in ("Bundles", "Rules", "Families", "Bought next", "About", "Overview"):
        reader.click(f"#views a:text-is('{view}')")
        assert "Country “Malta”" in reader.text()
        assert not ANALYSTS_WORDS.search(reader.text())
    assert "which has 1 basket." in reader.text("#hints")


# The texts that stick out of the screen or of their chart, or lie on one another in a chart.
ILLEGIBLE = """() => {
  const box = (node) => node.getBoundingClientRect();
  const outside = (a, b) => a.left < b.left - 1 || a.right > b.right + 1 || a.bottom > b.bottom + 1;
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const labels = [...document.querySelectorAll(".chart text")].filter((node) => box(node).width);
  return [
    ...labels.filter((node) => outside(box(node), box(node.closest(".chart")))),
    ...labels.filter((a) => labels.some((b) => a !== b && overlap(box(a), box(b)))),
    ...[...document.querySelectorAll("td, .card, dd")].filter(
      (node) => box(node).right > innerWidth || node.scrollWidth > node.clientWidth + 1),
  ].map((node) => node.textContent);
}"""


@pytest.mark.parametrize("width", [390, 768])
def test_a_narrow_screen_is_legible_and_scrolls(read, shop_report, width):
    reader = read(shop_report, width)
    page = reader.page
    for state in ({}, {"view": "rules"}, {"view": "product", "id": RED_BAG}, {"view": "families"}):
        charts = reader.open(**state).charts()
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.evaluate(ILLEGIBLE) == []
    assert any(
        label.startswith("JUMBO BAG") for label in page.locator(".annotation").all_text_contents()
    )

    top = charts[0].evaluate("node => (node.scrollIntoView(), scrollY)")
    touch = page.context.new_cdp_session(page)
    for kind, y in [("touchStart", 500), *(("touchMove", y) for y in range(480, 280, -20))]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("top => scrollY > top + 100", arg=top)

    row = reader.open(view="rules").page.locator("#rules-list tbody tr").first
    row.scroll_into_view_if_needed()
    for title in ("Baskets with", "Also hold", "Baskets", "How often", "Lift", "Above chance"):
        expect(row.locator(f"[data-title='{title}']")).to_be_in_viewport(ratio=0.99)


def test_the_map_shows_families_and_opens_a_product(reader):
    reader.open(view="families")
    families = [
        set(row["Family (code)"].split(" + ")) for row in reader.downloaded_rows("families")
    ]
    for family in (shop.HERBS, (CUP, SAUCER), *shop.PAIRS):
        assert set(family) in families
    assert f"the first 20 of {len(families)} families" in reader.text()

    reader.search("families", "herb")
    [chart] = reader.charts()
    expect(chart.locator(".point")).to_have_count(len(shop.HERBS))
    chart.locator(".point").first.click(force=True)
    expect(reader.page.locator(".subject h2")).to_contain_text("HERB MARKER")


def test_a_bundle_has_its_figures_and_its_products_follow_ups(reader):
    reader.open(view="bundles")
    reader.search("bundles", "regency")
    reader.click("#bundles-list .open a")
    assert reader.figure("Baskets") == f"{count(CUP, SAUCER):,}"
    assert reader.figure("Revenue") == f"{count(CUP, SAUCER) * 5:,}"
    assert sorted(reader.rows("own-rules")) == [[CUP, SAUCER], [SAUCER, CUP]]
    assert "Germany" in reader.cells("differences", "Country")
    assert {row[0] for row in reader.rows("recommendations")} == {CUP, SAUCER}

    reader.page.go_back()
    expect(reader.page.locator("#bundles-list input")).to_have_value("regency")


def test_it_shows_what_is_bought_next(reader):
    reader.open(view="next")
    assert reader.rows("next") == [[shop.KETTLE, shop.DESCALER]]
    reader.click("#next-list tbody a")
    assert reader.rows("next")[0] == [shop.DESCALER]
    assert reader.cells("next", "Typical days between")[0] == "14"


def test_about_gives_what_was_counted_and_the_evaluation(reader, shop_marts):
    reader.open(view="about")
    assert f"Of the {len(shop.lines()):,} order lines in the data, 0 took no part" in reader.text()
    methods = shop_marts.rows("from evaluation order by hit_rate desc")
    assert reader.cells("evaluation", "Found") == [f"{row['hit_rate']:.1%}" for row in methods]
    assert len(reader.cells("offer_evaluation", "Method")) == 3


def test_another_level_uses_its_own_word(reader):
    reader.open(view="products")
    reader.choose("Level", "Product group")
    reader.click("#products-list a:has-text('Bags')")
    bags = {item for item, name in NAMES.items() if "BAG" in name}
    assert reader.figure("Baskets") == f"{sum(bool(b.items & bags) for b in shop.BASKETS):,}"


def test_a_link_to_what_the_report_lacks_says_so(reader):
    reader.open(view="product", id="gone", segment="Atlantis")
    assert "baskets that this report does not have" in reader.text()
    assert "a product that is not in this report" in reader.text()
    reader.open(view="rules", **{"rules.page": "999999", "rules.sort": "x", "rules.show": "y"})
    assert reader.rows("rules")
