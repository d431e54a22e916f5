"""The report as a reader meets it, in headless Chromium."""

import shutil

import pytest
from output.sample_marts import AWKWARD_NAMES, GIFT_SHOP, GROCER, build_marts
from playwright.sync_api import expect, sync_playwright

from basketry.report import data, write_report

SCOPES = {
    ("north", "item"): [["tea", "milk"]] * 12 + [["jam"]] * 12,
    ("south", "item"): [["tea"]],
    ("(all)", "aisle"): [["bakery", "dairy"]] * 40 + [["drinks"]] * 60,
}


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def open_report(browser, tmp_path):
    """Opens a report, and fails the test on any console message, dialog or further request."""
    path = tmp_path / "report.html"
    page = browser.new_page(offline=True)
    requests, problems = [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda problem: problems.append(problem))

    def open_report(baskets, title="orders.csv", **options):
        write_report(build_marts(tmp_path, baskets, **options), path, title)
        page.goto(path.as_uri())
        wait_for_charts(page)
        return page

    yield open_report
    page.close()
    assert problems == []
    assert requests == [path.as_uri()]


def wait_for_charts(page):
    expect(page.locator("#charts")).to_have_attribute("aria-busy", "false")


def column(page, number):
    return page.locator(f"#rule-table td:nth-child({number})").all_text_contents()


def test_shows_figures_sentences_charts_and_recommendations(open_report):
    page = open_report(GROCER, price=2, returns=3)
    assert page.locator("#figures dd").all_text_contents() == ["100", "6", "324", "6", "4"]
    lemon, butter = page.locator(".sentence").all_text_contents()
    assert lemon.endswith("against 20% of all baskets.")
    assert butter in (
        "80% of baskets with bread also hold butter, against 40% of all baskets.",
        "100% of baskets with butter also hold bread, against 50% of all baskets.",
    )
    expect(page.locator(".notice:visible")).to_have_count(0)
    for chart, points in {"scatter": 4, "top-items": 6, "revenue": 4, "trend": 11}.items():
        expect(page.locator(f"#{chart} .trace .point")).to_have_count(points)
    expect(page.locator("#heat-map .annotation")).to_have_count(6)
    page.select_option("#trend-rule", label="bread → butter")
    assert page.evaluate("document.getElementById('trend').data[1].y.at(-1)") == 0.8

    page.fill("#product-search", "TEA")
    expect(page.locator("#recommended td")).to_have_text(["lemon", "100%", "5×", "Bought with tea"])  # noqa: RUF001
    expect(page.locator("#evaluation")).to_contain_text("55.0%")
    expect(page.locator("#left-out")).to_contain_text("3 lines with a quantity of 0 or less")


def test_search_sort_and_filter(open_report):
    page = open_report(GROCER, scopes=SCOPES)
    assert column(page, 3) == ["20", "20", "40", "40"]
    page.uncheck("#reliable")
    page.click("th >> text='Baskets'")
    assert column(page, 3) == ["40", "40", "20", "20", "2", "2"]
    page.click("th >> text='Baskets'")
    assert column(page, 3) == ["2", "2", "20", "20", "40", "40"]
    page.click("th >> text='Baskets with'")
    assert column(page, 1) == ["bread", "bread", "butter", "jam", "lemon", "tea"]

    page.fill("#search", "BREAD jam")
    assert column(page, 1) == ["bread", "jam"]
    page.fill("#search", "bread")
    page.select_option("#side", "consequent")
    assert column(page, 1) == ["butter", "jam"]
    page.check("#reliable")
    expect(page.locator("#rule-range")).to_contain_text("of 1 rule (1 less reliable hidden)")
    expect(page.locator("#scatter .point")).to_have_count(1)
    page.fill("#search", "caviar")
    expect(page.locator("#rule-range")).to_have_text("No rule matches")

    page.fill("#search", "")
    page.select_option("#level", "aisle")
    assert column(page, 1) == ["bakery", "dairy"]
    page.select_option("#level", "item")
    page.select_option("#segment", "south")
    expect(page.locator("#no-rules")).to_be_visible()
    page.select_option("#segment", "north")
    assert column(page, 1) == ["milk", "tea"]
    expect(page.locator("#figures dd").first).to_have_text("24")


def test_without_a_best_rule_it_shows_the_others_and_says_so(open_report):
    page = open_report(GIFT_SHOP, optional=())
    expect(page.locator("#no-best")).to_be_visible()
    assert "인형" in page.locator(".sentence").first.inner_text()
    page.fill("#search", "풍선")
    assert sorted(column(page, 1)) == ["인형", "풍선"]
    for absent in ("#revenue", "#trend", "#recommendations", "#segment", "th >> text=Revenue"):
        expect(page.locator(absent)).to_be_hidden()


def test_names_stay_text(open_report):
    baskets = [AWKWARD_NAMES[at : at + 2] for at in range(0, len(AWKWARD_NAMES), 2)] * 10
    title = "</title><b>{{ 1 }}"
    page = open_report(baskets, title, price=1, scopes={("</script>", "item"): baskets}, note=title)
    assert page.locator("h1, #note").all_text_contents() == [title, title]
    assert page.locator("#segment option").all_text_contents() == ["(all)", "</script>"]
    assert sorted(column(page, 1)) == sorted(AWKWARD_NAMES)
    for labels in ("#heat-map g.ytick", "#top-items g.ytick", "#product option"):
        assert sorted(page.locator(labels).all_text_contents()) == sorted(AWKWARD_NAMES)

    for name in ("<b>bold</b>", "%{x}"):
        page.fill("#search", name)
        wait_for_charts(page)
        page.locator("#scatter .point").first.hover(force=True)
        expect(page.locator("#scatter .hovertext")).to_contain_text(name)
    expect(page.locator("b")).to_have_count(0)


def test_says_when_it_shows_only_a_part(open_report, monkeypatch):
    monkeypatch.setattr(data, "MAX_RULES", 5)
    monkeypatch.setattr(data, "MAX_SEGMENTS", 1)
    monkeypatch.setattr(data, "MAX_RECOMMENDATIONS", 3)
    page = open_report(GROCER, scopes=SCOPES)
    assert column(page, 3) == ["20", "20"]
    expect(page.locator("#rules-cut")).to_contain_text("the best 2 of 6 rules")
    expect(page.locator("#segments-cut")).to_contain_text("the 1 largest of 2 segments")
    expect(page.locator("#recommendations-cut")).to_contain_text("the 2 most bought of 5 products")
    page.select_option("#segment", "north")
    expect(page.locator("#rules-cut")).to_contain_text("the best 1 of 2 rules")


def test_with_100_000_rules_it_searches_all_and_draws_few(open_report):
    page = open_report([[f"item-{number:02}" for number in range(60)]] * 2, optional=())
    expect(page.locator("#rules-cut")).to_contain_text("the best 100,000 of 106,200 rules")
    expect(page.locator("#scatter-cut")).to_contain_text("1,500 of 100,000 rules")
    page.click("#next")
    expect(page.locator("#rule-range")).to_have_text("16\N{EN DASH}30 of 100,000 rules")
    page.fill("#search", "item-07 item-59")
    assert 0 < len(column(page, 1)) <= 15
    for row in page.locator("#rule-table tbody tr").all_text_contents():
        assert "item-07" in row and "item-59" in row


def test_an_empty_run_shows_its_note(open_report):
    page = open_report([], note="There are no lines.")
    expect(page.locator("#note")).to_have_text("There are no lines.")
    expect(page.locator("#rules")).to_be_hidden()
