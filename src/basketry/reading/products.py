"""Joins a second file's names, prices and categories to the lines, on the item id."""

from dataclasses import replace

from basketry.reading import names
from basketry.reading.interface import Data, InputError, ReadOptions, listing
from basketry.reading.staging import Lines, quoted, stage


def join_products(lines: Lines, item: str, products: Data) -> Lines:
    space = lines.space
    if item not in lines.types:
        raise InputError(f"With --products, --item must be a column, which {item!r} is not.")
    try:
        table = stage(products, ReadOptions(layout="lines"), replace(space, choices=[]))
    except InputError as error:
        raise InputError(f"--products cannot be read. {error}") from error
    space.choices += [f"Products: {c}" for c in table.space.choices if "Skip" in c or "reads" in c]
    space.rows(f"create table sold as select distinct {lines.text(item)} from ({lines.query})")
    count = "select count(distinct {0}) from ({1}) where {0} in (from sold)"
    matches = {n: space.rows(count.format(table.text(n), table.query))[0][0] for n in table.types}
    # A row index may hold the same numbers as the ids, so a name goes before a count.
    found = [name for name in matches if matches[name]]
    named = [n for n in found if names.plain(n) == names.plain(item)]
    named = named or [name for name in found if names.fits(name, "item", "id")]
    if not (key := max(named or found, key=lambda name: matches[name], default=None)):
        raise InputError(f"None of {listing(table.types)} in --products holds ids from {item!r}.")

    old = [name for name in table.types if name != key]
    added = dict(zip(names.unique([*lines.types, *old])[len(lines.types) :], old, strict=True))
    values = "".join(f", {quoted(added[name])} as {quoted(name)}" for name in added)
    space.rows(f"""create table products as select distinct {table.text(key)} as product {values}
        from ({table.query}) where {table.text(key)} in (from sold)""")
    if twice := space.rows("select product from products group by 1 having count(*) > 1 limit 1"):
        raise InputError(f"Rows of --products differ for the same {key!r}: {listing(twice[0])}.")
    absent = space.rows("select count(#1) from sold")[0][0] - matches[key]
    space.choices.append(f"Products: joined on {key!r}; items not listed: {absent:,} (--products)")
    query = f"from ({lines.query}) left join products on {lines.text(item)} = product"
    types = lines.types | {name: table.types[added[name]] for name in added}
    # A product's quantity or date is its stock or its listing, not a sale.
    aside = [name for name in added if not names.fits(name, "item_name", "name", "price")]
    return replace(lines, query=query, types=types, aside=lines.aside + aside)
