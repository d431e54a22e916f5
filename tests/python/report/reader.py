"""What a reader does with a report, and sees in it."""

import csv
from urllib.parse import urlencode

from playwright.sync_api import expect


class Reader:
    def __init__(self, page, path):
        self.page, self.path = page, path

    def open(self, **state):
        self.page.goto(f"{self.path.as_uri()}#{urlencode(state, doseq=True)}")
        return self.settle()

    def settle(self):
        """Waits for the view that the address names."""
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        expect(self.page.locator("main")).to_have_attribute("aria-busy", "false", timeout=60_000)
        return self

    def click(self, selector):
        self.page.locator(selector).first.click()
        self.settle()

    def choose(self, menu, option):
        self.page.get_by_role("combobox", name=menu).select_option(label=option)
        self.settle()

    def search(self, name, query):
        before = self.page.url
        self.page.fill(f"#{name}-list input", query)
        self.page.wait_for_url(lambda url: url != before)

    def text(self, selector="main"):
        return self.page.locator(selector).inner_text()

    def figure(self, label):
        return self.text(f".figures dt:text-is('{label}') + dd")

    def codes(self, selector):
        """The product codes in each element."""
        script = "all => all.map(e => [...e.querySelectorAll('.code')].map(c => c.textContent))"
        return self.page.locator(selector).evaluate_all(script)

    def rows(self, name):
        return self.codes(f"#{name}-list tbody tr")

    def cells(self, name, title):
        return self.page.locator(f"#{name}-list td[data-title='{title}']").all_text_contents()

    def download(self, name):
        with self.page.expect_download() as event:
            self.page.click(f"#{name}-list .download")
        return event.value.path()

    def downloaded_rows(self, name):
        with self.download(name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def charts(self):
        """Every chart of the view, once it is drawn."""
        charts = self.page.locator(".chart").all()
        for chart in charts:
            chart.scroll_into_view_if_needed()
            chart.locator(".point").first.wait_for(state="attached")
        return charts
