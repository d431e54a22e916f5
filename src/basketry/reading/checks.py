"""Asks whether all the lines, as they were read, look like baskets."""

from basketry.reading import Doubt, InputError, ReadOptions, listing
from basketry.reading.evidence import Column
from basketry.reading.staging import Lines

ONE_PER_BASKET = ("store", "file", "ordered_at", "day")


def check(table: str, roles: dict[str, str], lines: Lines, options: ReadOptions) -> list[list[str]]:
    """Return three baskets of `table`, the written file, or raise."""
    key = {role: name for role, name in roles.items() if role.startswith("basket_")}
    wanted = f"from {table} where {'is_wanted' if options.where else 'true'}"
    whole = wanted + "".join(f" and {role} is not null" for role in (*key, "item"))
    label = "ifnull(item_name::varchar, item::varchar)" if "item_name" in roles else "item::varchar"
    run, basket, keys = lines.space.rows, list(key.values()), f"hash({', '.join(key)})"

    ids = [role for role in (*key, "item", "customer") if role in roles]
    tests = "".join(f", any_value({role}) filter (is_rounded({role}::varchar))" for role in ids)
    [(total, bare, *found)] = run(f"select count(*), count({label}) - count(item) {tests} {wanted}")
    can_yield = "item_name" in roles and options.products is None
    by_name = [{"item": roles["item_name"]}] if can_yield else []
    for role, value in zip(ids, found, strict=True):
        if value:
            mends = {"item": by_name, "customer": [{"customer": "none"}]}.get(role, [])
            rounded = f"{roles[role]!r} has ids that a spreadsheet has rounded, such as {value!r}"
            raise Doubt(f"{rounded}. Export the file again, with that column as text.", *mends)
    if by_name and not options.item and bare > total / 50:
        raise Doubt(f"{roles['item']!r} is empty on {bare:,} lines that have a name.", *by_name)
    if not total and options.where:
        raise InputError("No line meets --where.")

    places = [role for role in ONE_PER_BASKET if role in roles and roles[role] not in basket]
    # A return may come on a later day, or in another store.
    sold = "if(try_cast(quantity as double) <= 0, null, {0})" if "quantity" in roles else "{0}"
    spans = "".join(f", differ(min({sold}), max({sold})) as {{0}}".format(role) for role in places)
    run(f"""create table baskets as select {keys} as basket, min(row) as first, max(row) as last,
        count(*) as lines, min(hash(item)) < max(hash(item)) as has_pair {spans}
        {whole} group by all""")
    counts = "".join(f", count(*) filter ({role})" for role in ("has_pair", *places))
    [(baskets, kept, pairs, *spanning)] = run(f"select count(*), sum(lines) {counts} from baskets")
    read = f"With {listing(basket)} as the basket and {roles['item']!r} as the item"
    if not kept or (kept < total / 2 and lines.kind == "lines"):
        lost = f"{total - (kept or 0):,} of {total:,} lines have no basket or no item"
        raise Doubt(f"{read}, {lost}. Pass other columns, or leave those out with --where.")
    if not pairs:
        advice = "Pass --basket and --item, or --item-separator if a cell holds several items."
        raise Doubt(f"{read}, no basket has two items. {advice}")
    if spanned := [roles[role] for role, count in zip(places, spanning, strict=True) if count]:
        note = f"{max(spanning):,} of {baskets:,} baskets have several values of {listing(spanned)}"
        if not options.basket and max(spanning) > baskets / 100:
            readings = [{"basket": basket + [_whole_day(name) for name in spanned]}]
            # An order may be shipped on several days, but it is not placed in several stores.
            readings += [] if roles.get("store") in spanned else [{"basket": basket}]
            raise Doubt(f"{listing(basket)} seems to be reused: {note}.", *readings)
        lines.space.choices.append(f"Note: {note} (--basket)")
    three = "from baskets order by has_pair desc, first, basket limit 3"
    whole += f" and row <= (select max(last) from ({three}))"
    shown = run(f"""select list(distinct {label} order by {label}) from ({whole})
        join ({three}) on {keys} = basket group by basket, first order by first""")
    return [labels for (labels,) in shown]


def _whole_day(name: str) -> str:
    """A time as part of a basket's id would split the baskets whose lines took a while to scan."""
    day = f"regexp_replace(`{name.replace('`', '``')}`, '[ T][0-9]+:.*', '')"
    return day if isinstance(name, Column) and ":" in "".join(name.values) else name
