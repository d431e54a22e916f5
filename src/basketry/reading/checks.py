"""Asks whether all the lines, as they were read, look like baskets, and words a refusal."""

import shlex
from dataclasses import replace
from pathlib import Path

from basketry.reading.interface import Data, Doubt, InputError, ReadOptions, flag, listing, parts
from basketry.reading.roles import Roles
from basketry.reading.sources import Row, Workspace
from basketry.reading.staging import Lines


def check(
    table: str, lines: Lines, roles: Roles, options: ReadOptions, space: Workspace
) -> list[list[str]]:
    """Return three baskets of `table`, the written file, or raise."""
    columns = space.database.sql(f"from {table}").columns
    key = [name for name in columns if name.startswith("basket_")]
    wanted = f"{table} where {'is_wanted' if options.where else 'true'}"
    has_ids = " and ".join(f"{name} is not null" for name in (*key, "item"))
    known = {**roles.single, "file": lines.file or ""}
    places = [name for name in ("store", "file", "ordered_at", "day") if name in columns]
    places = [name for name in places if known[name] not in roles.basket]
    spans = [
        f"min({name})::date < max({name})::date"
        if name == "ordered_at"
        else f"day_of(min({name})::varchar) != day_of(max({name})::varchar)"
        for name in places
    ]
    space.database.execute(f"""
        create table baskets as
        select {", ".join(key)}, min(row) as first, count(*) as lines,
            min(hash(item)) < max(hash(item)) as has_pair, [{", ".join(spans)}]::boolean[] as spans
        from {wanted} and {has_ids} group by all""")
    spanning = "".join(f", count_if(spans[{n}])" for n in range(1, len(spans) + 1))
    [(baskets, kept, pairs, *counts)] = space.rows(
        f"select count(*), ifnull(sum(lines), 0), count_if(has_pair){spanning} from baskets"
    )
    [(total,)] = space.rows(f"select count(*) from {wanted}")
    if not total and options.where:
        raise InputError("No line meets --where.")
    ids = f"{listing(roles.basket)} as the basket and {roles.single['item']!r} as the item"
    if not kept or (kept < total / 2 and lines.kind == "lines"):
        lost = f"{total - kept:,} of {total:,} lines have no basket or no item"
        raise Doubt(f"With {ids}, {lost}. Pass other columns, or leave those out with --where.")
    if not pairs:
        advice = "Pass --basket and --item, or --item-separator if a cell holds several items."
        raise Doubt(f"With {ids}, no basket has two items. {advice}")

    spanned = {known[name]: count for name, count in zip(places, counts, strict=True) if count}
    if spanned:
        most = max(spanned.values())
        spread = f"{most:,} of {baskets:,} baskets have several values of {listing(spanned)}"
        if not options.basket and most > baskets / 100:
            finer = [*roles.basket, *(_whole_day(name, known, lines, space) for name in spanned)]
            # An order may be shipped on several days, but it is not placed in several stores.
            is_certain = known.get("store") in spanned
            readings = [{"basket": basket} for basket in [finer, roles.basket][: 2 - is_certain]]
            raise Doubt(f"{listing(roles.basket)} seems to be reused: {spread}.", readings)
        space.choices.append(f"Note: {spread} (--basket)")

    label = f"ifnull({'item_name' if 'item_name' in columns else 'item'}::varchar, item::varchar)"
    shown = space.rows(f"""
        select list(distinct {label} order by {label}) from (from {wanted} and {has_ids})
        join (from baskets order by has_pair desc, first limit 3) using ({", ".join(key)})
        group by {", ".join(key)}, first order by first""")
    return [labels for (labels,) in shown]


def _whole_day(name: str, known: dict[str, str], lines: Lines, space: Workspace) -> str:
    """A time as part of a basket's id would split the baskets whose lines took a while to scan."""
    has_times = name in (known.get("ordered_at"), known.get("day")) and name in lines.types
    has_times = has_times and any(":" in value for value in lines.sample(space)[name])
    quoted = "`" + name.replace("`", "``") + "`"
    return f"split_part({quoted}, ' ', 1)" if has_times else name


def refusal(doubt: Doubt, data: Data, options: ReadOptions, head: list[Row]) -> InputError:
    shown = [f"  {number}: {listing(cells, limit=12)}" for number, cells in head[:5]]
    commands = [f"  {_command(data, replace(options, **change))}" for change in doubt.readings]
    likely = ["Run the one that fits:", *commands] if commands else []
    return InputError("\n".join([str(doubt), "The first rows:", *shown, *likely]))


def _command(data: Data, options: ReadOptions) -> str:
    """The shell command that reads `data` with `options`; for a table, the Python call."""
    given = [(name, one) for name, value in vars(options).items() for one in parts(value)]
    given = [(name, one) for name, one in given if one is not None]
    values = [*parts(data), *(one for _, one in given)]
    if all(isinstance(one, str | int | Path) for one in values):
        flags = [word for name, one in given for word in (flag(name), one)]
        return shlex.join(map(str, ["basketry", "run", *parts(data), *flags]))
    shown = {name: repr(getattr(options, name)) for name, _ in given if name != "products"}
    shown |= {} if options.products is None else {"products": "products"}
    keywords = [f"{flag(name)[2:].replace('-', '_')}={value}" for name, value in shown.items()]
    return f"basketry.run(data, {', '.join(keywords)})"
