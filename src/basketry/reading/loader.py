"""The steps from the data to its order lines, in order."""

import os
import re
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from basketry.reading import names
from basketry.reading.checks import check, refusal
from basketry.reading.ids import choose_ids
from basketry.reading.interface import Data, Doubt, InputError, Loaded, ReadOptions, flag
from basketry.reading.output import Output
from basketry.reading.products import join_products
from basketry.reading.roles import OPTIONAL, choose_roles, fill_baskets
from basketry.reading.sources import Row, Workspace, first_line
from basketry.reading.staging import stage

SETTINGS = {"item": "item_id", "customer": "customer_id"}


def load(data: Data, options: ReadOptions, destination: Path, memory: str) -> Loaded:
    options.validate()
    head: list[Row] = []
    with TemporaryDirectory(prefix="reading-", dir=destination.parent) as folder:
        config: dict[str, Any] = {
            "memory_limit": memory,
            "temp_directory": folder,
            # Each thread buffers a row group of the file that it writes.
            "threads": min(8, os.cpu_count() or 1),
            "autoinstall_known_extensions": False,
            # The lines stream past the small tables that are joined to them, and keep their order.
            "disabled_optimizers": "join_order,build_side_probe_side",
        }
        try:
            with duckdb.connect(config=config) as database:
                database.execute("set enable_progress_bar = false; set timezone = 'UTC'")
                database.execute(files(__package__).joinpath("notations.sql").read_text("utf-8"))
                space = Workspace(database, Path(folder), [])
                return _load(data, options, destination, space, head)
        except Doubt as doubt:
            raise refusal(doubt, data, options, head) from None
        except duckdb.Error as error:
            raise InputError(f"Cannot read the data as asked: {first_line(error)}") from error


def _load(
    data: Data, options: ReadOptions, destination: Path, space: Workspace, head: list[Row]
) -> Loaded:
    lines = stage(data, options, space, head)
    sample = lines.sample(space)
    basket, item = choose_ids(lines, sample, options)
    lines = fill_baskets(lines, basket, sample, space.choices)
    # A number beside a whole basket is not one item's quantity or amount.
    measures = [name for name in sample if names.fits(name, "quantity", "amount", "price")]
    usable = [name for name in sample if lines.kind == "lines" or name not in measures]
    if options.products is not None:
        lines = join_products(lines, item, options, space)
        added = list(lines.types)[len(sample) :]
        # A product's quantity or date is its stock or its listing, not a sale.
        usable += [name for name in added if names.fits(name, "item_name", "name", "price")]
        sample = lines.sample(space)
    roles = choose_roles(basket, item, sample, usable, options, space.choices)

    written, table = space.store(Output(lines, roles, options, space).query())
    baskets = check(table, lines, roles, options, space)
    written.replace(destination)

    used = {role: roles.single[role] for role in ("item", *OPTIONAL) if role in roles.single}
    settings: dict[str, object] = {SETTINGS.get(role, role): role for role in used}
    settings["basket_id"] = [f"basket_{number}" for number in range(1, len(basket) + 1)]
    if options.where:
        settings["where"] = "is_wanted"
    if options.levels:
        settings["levels"] = [
            {"name": _level_name(text, number, list(sample)), "column": f"level_{number}"}
            for number, text in enumerate(options.levels, start=1)
        ]
    for role, name in {"basket": " and ".join(basket), **used}.items():
        space.choices.append(f"{role.replace('_', ' ').capitalize()}: {name} ({flag(role)})")
    return Loaded(settings, list(dict.fromkeys(space.choices)), baskets, used.get("segment_by"))


def _level_name(text: str, number: int, columns: list[str]) -> str:
    """A name that dbt and Spark will not take for a template."""
    name = names.find(text, columns) or f"level_{number}"
    return name.replace("{", "(").replace("}", ")") if re.search(r"\{[{%#]|\$\{", name) else name
