"""Builds the order lines as a query over stored tables, which spill at the memory limit."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, permutations
from uuid import uuid4

from basketry.reading import LAYOUTS, Data, InputError, ReadOptions, listing, names, parts
from basketry.reading.evidence import Column, filled, profile, reach
from basketry.reading.layouts import Layout, find_start
from basketry.reading.sources import open_source
from basketry.reading.workspace import SAMPLE, Source, Workspace, file_sql, literal

TOTAL = re.compile(r"(grand )?totals?:?|sum|summe|합계", re.IGNORECASE)


@dataclass
class Lines:
    space: Workspace
    query: str  # Has `row`, and the `columns`.
    kind: str  # Where a row is a basket, the last two columns are its number and the item.
    usual_decimal: str | None
    aside: list[str]  # Columns that are not about one sale, and so never guessed.
    file: str | None = None  # Of several files: the column that tells them apart.
    joined: Sequence[str] = ()  # The columns of --products.

    @cached_property
    def columns(self) -> list[Column]:
        first = self.space.database.sql(f"select columns('^_') from ({self.query} limit {SAMPLE})")
        rows = [list(row) for row in first.select("ifnull(as_text(columns(*)), '')").fetchall()]
        return profile([name[1:] for name in first.columns], rows, map(str, first.types))


def stage(data: Data, options: ReadOptions, space: Workspace) -> Lines:
    if len(files := parts(data)) < 2:
        return _stage_one(files[0] if files else data, options, space)
    if twice := [path for path, n in Counter(file.resolve() for file in files).items() if n > 1]:
        raise InputError(f"{twice[0]} is named twice. Pass each file once.")
    staged: list[Lines] = []
    for file in files:
        try:
            staged.append(_stage_one(file, options, space))
        except InputError as error:
            raise type(error)(f"{file}: {error.args[0]}", *error.args[1:]) from error
        sides = permutations((staged[0].columns, staged[-1].columns))
        if odd := [c for these, others in sides for c in these if not names.find(c, others)]:
            raise InputError(f"Only one of {files[0]} and {file} has the columns {listing(odd)}.")
    origin = Column(names.unique([*staged[0].columns, "file"])[-1])
    values = [f"row, {literal(file)} as {origin.sql}" for file in files]
    for name in staged[0].columns:
        found = [names.find(name, one.columns) or name for one in staged]
        is_alike = all(column.type == name.type for column in found)
        for index, column in enumerate(found):
            values[index] += f", {column.sql if is_alike else column.text} as {name.sql}"
    queries = (f"select {v} from ({one.query})" for v, one in zip(values, staged, strict=True))
    return replace(staged[0], query=" union all ".join(queries), file=origin)


def _stage_one(data: Data, options: ReadOptions, space: Workspace) -> Lines:
    source = open_source(data, options, space)
    options = replace(options, header_row=1, skip_rows=0) if source.has_names else options
    layout, skip = _find_layout(source, options, space)
    is_lines = layout.kind == "lines"
    header = names.unique([*layout.kept.values(), *([] if is_lines else ["row", "item"])])
    # A number beside a whole basket is not one item's quantity or amount.
    aside = [name for name in header if not is_lines and names.fits(name, *names.MEASURES)]
    query = _scanned(source, skip, layout) if is_lines else _unpacked(source, skip, layout, space)
    named = ", ".join(Column(name).sql for name in header)
    table = f"lines_{uuid4().hex}"
    space.rows(f"create table {table}(skipped, {named}) as {query}")
    skipped = space.rows(f"select skipped, count(*) from {table} where skipped > '' group by 1")
    space.choices += [f"Skipped {what}: {count:,}" for what, count in sorted(skipped)]
    row = f"rowid + {skip + 1}" if is_lines else Column(header[-2]).sql
    query = f"select {row} as row, {named} from {table} where skipped is null"
    return Lines(space, query, layout.kind, source.usual_decimal, aside)


def _find_layout(source: Source, options: ReadOptions, space: Workspace) -> tuple[Layout, int]:
    """The layout, and how many rows stand above the data."""
    skip = options.skip_rows or 0
    read = list(islice(source.rows(), skip + (options.header_row or 0) + SAMPLE))
    if not (sample := {n: cells for n, cells in enumerate(read, 1) if n > skip and reach(cells)}):
        raise InputError("There are no rows to read.")
    space.first_rows = "\n".join(f"  {n}: {listing(sample[n], 12)}" for n in islice(sample, 5))
    top, has_header = find_start(sample, options)
    body = [cells for number, cells in sample.items() if number >= top]
    if top not in sample:
        raise InputError(f"There is no header in row {top} (--header-row).")
    if has_header and all(cells == sample[top] for cells in body):
        raise InputError(f"There are no rows below the column names {listing(sample[top], 3)}.")
    layout = Layout(body[0] if has_header else [""] * max(map(reach, body)), body, options)
    kind = layout.weigh()

    found = f"none; the data starts with {listing(filled(body[0]), 3)}"
    space.choices.append(f"Header: {f'row {top}' if has_header else found} (--header-row)")
    if titles := filled(" ".join(filled(cells)) for cells in read[: top - 1]):
        space.choices.append(f"Skipped above the table: {listing(titles, limit=3)} (--skip-rows)")
    found = f", items separated by {layout.separator!r}" if layout.separator else ""
    found += f"; not items: {listing(layout.kept.values())}" if layout.kept else ""
    space.choices.append(f"Layout: {LAYOUTS[kind]}{'' if kind == 'lines' else found} (--layout)")
    return layout, top - 1 + has_header


def _scanned(source: Source, skip: int, layout: Layout) -> str:
    cells = {f"as_text(#{n})": literal(name) for n, name in enumerate(layout.header, start=1)}
    same = " and ".join(f"{x} is not distinct from as_text({name})" for x, name in cells.items())
    # The first test settles nearly every row.
    return f"""select case
            when is_filled(#1) and {literal(layout.header[0].strip())} not in #1::varchar then null
            when coalesce({", ".join(cells)}) is null then 'empty rows'
            when {same} then 'repeats of the header'
        end, * from ({source.scan(len(layout.header), skip)})"""


def _unpacked(source: Source, skip: int, layout: Layout, space: Workspace) -> str:
    with (path := space.new_file()).open("w", encoding="utf-8") as file:
        for number, cells in islice(enumerate(source.rows(), start=1), skip, None):
            line: dict[str, object] = {"row": number, "items": [""]}
            if not any(map(str.strip, cells)) or cells == layout.header:
                line["skipped"] = "repeats of the header" if reach(cells) else "empty rows"
            elif layout.kind == "onehot" and TOTAL.fullmatch(cells[0].strip()):
                line["skipped"] = "rows of totals"
            else:
                line["cells"] = [cells[i] for i in layout.kept if i < len(cells)]
                # A basket without items becomes a blank line, which is reported as left out.
                line["items"] = layout.items(number, cells) or [""]
            file.write(json.dumps(line) + "\n")
    types = space.database.sql(source.scan(len(layout.header), skip)).types
    kept = "".join(f"try_cast(cells[{n}] as {types[i]}), " for n, i in enumerate(layout.kept, 1))
    columns = {"row": "bigint", "skipped": "varchar", "cells": "varchar[]", "items": "varchar[]"}
    return f"""select skipped, {kept} row, unnest(items)
        from read_json({file_sql(path)}, columns = {columns}, format = 'newline_delimited')"""


def fill_orders(lines: Lines, options: ReadOptions) -> Lines:
    """Shopify writes an order's status and address on its first line only. A total stays there."""
    columns = lines.columns if set(lines.columns) >= names.SHOPIFY else []
    used = names.mentioned(options.columns(), columns)
    in_amount = names.mentioned([options.amount or ""], columns)
    used -= {column for column in in_amount if re.search(r"\d", "".join(column.counts))}
    order = "as_text(_Name)" + (f", {Column(lines.file).sql}" if lines.file else "")
    fill = "ifnull({0.text}, any_value({0.text}) over (partition by {1})) as {0.sql}"
    values = ", ".join(fill.format(column, order) for column in used if "Lineitem" not in column)
    query = f"select * replace ({values}) from ({lines.query}) order by row"
    return replace(lines, query=query) if values else lines


def join_products(lines: Lines, item: str, products: Data, ignore_case: bool) -> Lines:
    space = lines.space
    if not isinstance(item, Column):
        raise InputError(f"With --products, --item must be a column, which {item!r} is not.")
    try:
        table = stage(
            products, ReadOptions(layout="lines"), replace(space, choices=[], left_out=Counter())
        )
    except InputError as error:
        raise InputError(f"--products cannot be read. {error}") from error
    space.choices += [f"Products: {c}" for c in table.space.choices if "Skip" in c or "reads" in c]
    space.rows(f"create table sold as select distinct {item.text} as product from ({lines.query})")
    folded = ("lower(one_spelling({}))" if ignore_case else "one_spelling({})").format
    pairs = {c: f"({table.query}) on {folded('product')} = {folded(c.text)}" for c in table.columns}
    matches = {
        c: space.rows(f"select count(*) from sold semi join {pairs[c]}")[0][0] for c in pairs
    }
    least = max([1, *(matches[column] for column in matches if not column.is_number)])
    if not (found := [column for column in matches if matches[column] >= least]):
        raise InputError(f"None of {listing(table.columns)} in --products holds ids from {item!r}.")
    # A row index may hold the same numbers as the ids, so there a name goes before a count.
    named = [column for column in found if names.plain(column) == names.plain(item)]
    key = max(named or found, key=lambda c: (names.fits(c, "item", "id"), matches[c]))

    old = [column for column in table.columns if column != key]
    new = names.unique([*lines.columns, *old])[len(lines.columns) :]
    cells = [column.text if column.type == "VARCHAR" else column.sql for column in old]
    values = "".join(f", {c} as {Column(name).sql}" for c, name in zip(cells, new, strict=True))
    space.rows(f"""create table products as select distinct product {values}
        from sold join {pairs[key]}
        qualify rank() over (partition by product order by product != {key.text}) = 1""")
    if twice := space.rows("select product from products group by 1 having count(*) > 1 limit 1"):
        id_ = listing(twice[0])
        raise InputError(
            f"Rows of --products differ for the same {key!r}: {id_}. Keep one of them."
        )
    absent = space.rows("select count(#1) from sold")[0][0] - matches[key]
    space.choices.append(f"Products: joined on {key!r}; items not listed: {absent:,} (--products)")
    query = f"from ({lines.query}) left join products on {item.text} = product"
    # A product's quantity or date is its stock or its listing, not a sale.
    aside = [name for name in new if not names.fits(name, "item_name", "name", "price")]
    return replace(lines, query=query, aside=lines.aside + aside, joined=new)
