"""Joins a second file's names, prices and categories to the lines, on the item id."""

from dataclasses import replace

from basketry.reading import names
from basketry.reading.interface import InputError, ReadOptions, listing
from basketry.reading.sources import Workspace
from basketry.reading.staging import Lines, stage


def join_products(lines: Lines, item: str, options: ReadOptions, space: Workspace) -> Lines:
    if item not in lines.types:
        raise InputError(f"With --products, --item must be a column, which {item!r} is not.")
    aside = replace(space, choices=[])
    try:
        table = stage(options.products, ReadOptions(layout="lines"), aside, [])
    except InputError as error:
        raise InputError(f"--products cannot be read. {error}") from error
    space.choices += [f"Products: {c}" for c in aside.choices if "Skipped" in c or "reads" in c]
    space.rows(f"create table sold as select distinct {lines.text(item)} from ({lines.query})")
    texts = map(table.text, table.types)
    counts = [f"count(distinct {text}) filter ({text} in (from sold))" for text in texts]
    found = space.rows(f"select {', '.join(counts)} from ({table.query})")
    matches = {name: count for name, count in zip(table.types, found[0], strict=True) if count}
    if not matches:
        raise InputError(f"None of {listing(table.types)} in --products holds ids from {item!r}.")
    # A row index may hold the same numbers as the ids, so a name goes before a count.
    named = [name for name in matches if names.plain(name) == names.plain(item)]
    named = named or [name for name in matches if names.fits(name, "item", "id")]
    key = max(named or matches, key=lambda name: matches[name])

    others = [name for name in table.types if name != key]
    values = [f"{table.value(n)} as c{i}" for i, n in enumerate(others, start=len(lines.types))]
    space.database.execute(f"""
        create table products as
        select distinct {", ".join([f"{table.text(key)} as product", *values])}
        from ({table.query}) where {table.text(key)} in (from sold)""")
    if twice := space.rows(
        "select product from products group by 1 having count(*) > 1 order by 1"
    ):
        ids = listing((product for (product,) in twice), limit=5)
        raise InputError(f"--products has rows that differ for the same {key!r}: {ids}.")
    absent = space.rows("select count(#1) from sold")[0][0] - matches[key]
    space.choices.append(
        f"Products: {listing(others)} joined on {key!r}; items not listed: {absent:,} (--products)"
    )
    added = names.unique([*lines.types, *others])[len(lines.types) :]
    query = f"""
        select * exclude (product)
        from ({lines.query}) left join products on {lines.text(item)} = product"""
    types = lines.types | {new: table.types[old] for new, old in zip(added, others, strict=True)}
    return replace(lines, query=query, types=types)
