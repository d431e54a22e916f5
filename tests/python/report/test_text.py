"""Users' text stays text, and customers stay out."""

import base64
import csv
import gzip
import re

import pyarrow as pa
from playwright.sync_api import expect
from report import shop

import basketry


def everything_in(path):
    page = path.read_text("utf-8")
    packs = re.findall(r'<script id="pack-\w+" type="text/plain">([^<]*)<', page)
    return page + "".join(gzip.decompress(base64.b64decode(pack)).decode() for pack in packs)


def test_names_stay_text_in_the_page(read_marts, shop_marts):
    title, word = "</title><b>{{ 1 }}", "<i>Land</i>"
    reader = read_marts(shop_marts, title, word).open(view="products", **{"products.search": "X&"})
    page = reader.page
    assert reader.text("h1") == title
    assert sorted(page.locator("td .name").all_text_contents()) == sorted(shop.AWKWARD_NAMES)

    bold = shop.AWKWARD_NAMES[2]
    reader.click("td a:has-text('bold')")
    assert reader.text(".subject .name") == bold
    assert word in page.locator("#segments-list th").all_text_contents()
    expect(page.locator("b, i, body script:not([type])")).to_have_count(0)
    reader.click("a:text('Its family')")
    reader.charts()[0].locator(".point").first.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("<b>bold</b> &amp; %{x}")

    reader.choose(word, shop.AWKWARD_COUNTRY)
    reader.click("#views a:text('Overview')")
    assert reader.figure("Baskets") == "8"


def test_a_download_holds_no_formula_whatever_the_list_separator(reader):
    reader.open(view="rules", **{"rules.search": "X&"})
    path = reader.download("rules")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    for separator in ",;\t":
        with path.open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
        formula = re.compile('[ "]*[-+=@\N{FULLWIDTH EQUALS SIGN}]')
        assert [cell for cell in cells if formula.match(cell)] == []
    names = {row["Also hold"].replace("'", "") for row in reader.downloaded_rows("rules")}
    assert names == set(shop.AWKWARD_NAMES)


def test_no_customer_id_is_in_the_file(shop_report):
    contents = everything_in(shop_report)
    assert shop.NAMES[shop.KETTLE] in contents
    assert "CUSTOMER-" not in contents


def test_no_customer_id_comes_in_as_a_segment_or_a_condition(read_marts):
    lines = [line for line in shop.lines() if line["country"] == shop.AWKWARD_COUNTRY]
    with basketry.run(
        pa.Table.from_pylist(lines),
        basket="invoice",
        item="code",
        customer="customer",
        segment_by="customer",
        where="customer <> 'CUSTOMER-STAFF'",
    ) as result:
        reader = read_marts(result.marts, segment_name="customer").open(view="about")
    assert "CUSTOMER-" not in everything_in(reader.path)
    assert "names no customer" in reader.text()
