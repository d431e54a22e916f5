"""The same random baskets, in every layout and form, come back whole or are refused."""

import csv
import gzip
import io
import json
import random

import openpyxl
import pandas as pd
import pytest

from basketry.reading import InputError

WORDS = ["kite", "red twine", "spool", "chalk", "slate", "top", "yo-yo", "7up", "ball", "bat"]
ITEMS = {
    "words": lambda n: f"{WORDS[n % 10]}{' xyzw'[n // 10].strip()}",
    "small numbers": lambda n: n + 1,
    "numbers": lambda n: 101 + 37 * n,
    "codes": lambda n: f"P-{n:03}",
}
IDS = {"counting": lambda n: n + 1, "numbers": lambda n: 5000 + 3 * n, "codes": lambda n: f"T{n}"}


def lines(baskets):
    return [[key, item] for key, items in baskets.items() for item in items]


def padded(baskets):
    width = max(map(len, baskets.values()))
    return [[*items, *[None] * (width - len(items))] for items in baskets.values()]


def numbered(baskets, name):
    return [name(n) for n in range(max(map(len, baskets.values())))]


def with_ids(baskets, rows):
    return [[key, *row] for key, row in zip(baskets, rows, strict=True)]


def listed(baskets, join):
    return with_ids(baskets, [[join(list(map(str, items)))] for items in baskets.values()])


def onehot(baskets, yes, no, has_ids):
    items = sorted({item for items in baskets.values() for item in items})
    rows = [[yes if item in basket else no for item in items] for basket in baskets.values()]
    return (["kuitti", *items], with_ids(baskets, rows)) if has_ids else (items, rows)


LAYOUTS = {
    "lines": lambda b: (["order_id", "item"], lines(b)),
    "lines, shuffled": lambda b: (["x", "y"], random.Random(0).sample(lines(b), len(lines(b)))),
    "lines, unknown names": lambda b: (["kuitti", "tuote"], lines(b)),
    "lines, item first": lambda b: (["tuote", "kuitti"], [row[::-1] for row in lines(b)]),
    "lines, no header": lambda b: (None, lines(b)),
    "lines, dated": lambda b: (None, [["2024-03-01", *row, 2.5] for row in lines(b)]),
    "ragged": lambda b: (None, list(b.values())),
    "ragged, sorted": lambda b: (None, list(map(sorted, b.values()))),
    "ragged, ids": lambda b: (None, with_ids(b, b.values())),
    "ragged, counts": lambda b: (None, [[len(items), *items] for items in b.values()]),
    "ragged, short header": lambda b: (["id", "items"], with_ids(b, b.values())),
    "padded": lambda b: (None, padded(b)),
    "padded, Item 1": lambda b: (numbered(b, lambda n: f"Item {n + 1}"), padded(b)),
    "padded, pandas": lambda b: (numbered(b, int), padded(b)),
    "padded, ids": lambda b: (["no", *numbered(b, "tuote{}".format)], with_ids(b, padded(b))),
    "one cell": lambda b: (["kuitti", "ostokset"], listed(b, ", ".join)),
    "one cell, bars": lambda b: (["order", "items"], listed(b, "|".join)),
    "one cell, JSON": lambda b: (["kuitti", "ostokset"], listed(b, json.dumps)),
    "one cell, Python": lambda b: (None, listed(b, repr)),
    "onehot": lambda b: onehot(b, 1, 0, has_ids=False),
    "onehot, ids": lambda b: onehot(b, True, False, has_ids=True),
    "onehot, crosses": lambda b: onehot(b, "x", None, has_ids=True),
    "onehot, counts": lambda b: onehot(b, 2, 0, has_ids=True),
}


def saved(header, rows, chance):
    forms = [",", ",", ";", "\t", "|", "gzip", "xlsx"]
    if header and all(len(row) == len(header) for row in rows):
        forms.append("frame")
    form, every = chance.choice(forms), [header, *rows] if header else rows
    if form == "frame":
        return pd.DataFrame(rows, columns=header)
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in every:
            book.active.append(row)
        book.save(content := io.BytesIO())
        return content.getvalue()
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    text = io.StringIO()
    csv.writer(text, delimiter=form if len(form) == 1 else ",", quoting=quoting).writerows(every)
    content = text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))
    return gzip.compress(content) if form == "gzip" else content


def case(layout, items, seed):
    chance = random.Random(f"{layout} {items} {seed}")
    name, key = ITEMS[items], chance.choice(list(IDS.values()))
    catalogue = range(chance.choice([6, 15, 40]))
    baskets = {
        key(number): [name(n) for n in chance.sample(catalogue, chance.randint(1, 5))]
        for number in range(chance.choice([8, 30, 100]))
    }
    expected = sorted(sorted(map(str, basket)) for basket in baskets.values())
    return saved(*LAYOUTS[layout](baskets), chance), expected


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_baskets_or_a_refusal(read, layout):
    refused = []
    for items in ITEMS:
        data, expected = case(layout, items, seed=0)
        try:
            assert sorted(map(sorted, read(data).baskets())) == expected, items
        except InputError:
            refused.append(items)
    assert "words" not in refused
