"""Reports of real runs, read in headless Chromium."""

import shutil

import pyarrow as pa
import pytest
from playwright.sync_api import sync_playwright
from report import shop
from report.reader import Reader

import basketry
from basketry.report import write_report


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(scope="session")
def shop_marts():
    with basketry.run(
        pa.Table.from_pylist(shop.lines()),
        basket="invoice",
        item="code",
        item_name="description",
        amount="price",
        ordered_at="invoiced_at",
        customer="customer",
        segment_by="country",
        level="product_group",
        period="month",
        min_count=4,
        evaluate=True,
    ) as result:
        yield result.marts


@pytest.fixture(scope="session")
def shop_report(shop_marts, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    write_report(shop_marts, path, "orders.csv", "country")
    return path


@pytest.fixture
def read(browser):
    """Gives a reader of a report. Any console message, dialog or request fails the test."""
    contexts, problems = [], []

    def read(path, width=1280):
        viewport = {"width": width, "height": 800}
        contexts.append(browser.new_context(offline=True, viewport=viewport, has_touch=width < 800))
        page = contexts[-1].new_page()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda problem: problems.append(problem))
        own = (path.as_uri(), "data:", "blob:")
        page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
        return Reader(page, path)

    yield read
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def reader(read, shop_report):
    return read(shop_report)


@pytest.fixture
def read_marts(read, tmp_path):
    def read_marts(marts, title="orders.csv", segment_name=None):
        write_report(marts, tmp_path / "report.html", title, segment_name)
        return read(tmp_path / "report.html")

    return read_marts
