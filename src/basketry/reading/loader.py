"""The steps from the data to its order lines, in order."""

import re
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from basketry.reading import Data, Doubt, InputError, Loaded, ReadOptions, flag, names
from basketry.reading.checks import check
from basketry.reading.columns import choose_ids, guess_roles
from basketry.reading.overlaps import without_copies
from basketry.reading.staging import Lines, fill_orders, join_products, stage
from basketry.reading.values import Values
from basketry.reading.workspace import Workspace, parquet_sql

OPTIONAL = ("item_name", "quantity", "amount", "ordered_at", "customer", "segment_by")
CAUSE = r"(?m)\A.*|^(?:Expected Number|Value with|Maximum line).*|quoted new lines"
ENGINE = """set enable_progress_bar = false; set timezone = 'UTC';
    set autoinstall_known_extensions = false;
    set old_implicit_casting = true; -- Casts to and from text, as Spark does.
    set threads = least(8, current_setting('threads')); -- Each buffers a row group that it writes.
    -- The lines stream past the small tables that are joined to them, and keep their order.
    set disabled_optimizers = 'join_order,build_side_probe_side';"""


def load(data: Data, options: ReadOptions, destination: Path, memory: str = "4GB") -> Loaded:
    """Write the order lines in `data` to the Parquet file `destination`, or raise `InputError`."""
    with TemporaryDirectory(prefix="reading-", dir=destination.absolute().parent) as folder:
        try:
            with duckdb.connect(config={"memory_limit": memory, "temp_directory": folder}) as db:
                db.execute(ENGINE + files(__package__).joinpath("notations.sql").read_text("utf-8"))
                lines = stage(data, options, space := Workspace(db, Path(folder), []))
                return _load(lines, options, destination)
        except Doubt as doubt:
            message, *readings = doubt.args
            raise Doubt(f"{message}\nThe first rows:\n{space.first_rows}", *readings) from None
        except duckdb.Error as error:
            cause = re.findall(CAUSE, str(error))
            raise InputError(f"Cannot read the data as asked: {'. '.join(cause)}") from error


def _load(lines: Lines, options: ReadOptions, destination: Path) -> Loaded:
    said, (basket, item) = lines.space.choices, choose_ids(lines, options)
    numbering = {lines.file, None if lines.kind == "lines" else lines.columns[-2]}
    lines = fill_orders(lines, options)
    if options.products is not None:
        lines = join_products(lines, item, options.products, options.ignore_case)
    keys = {f"basket_{number}": name for number, name in enumerate(basket, start=1)}
    levels = {f"level_{number}": text for number, text in enumerate(options.levels, start=1)}
    given = {role: getattr(options, role) for role in OPTIONAL} | levels
    given |= {"file": lines.file, "is_wanted": options.where}
    roles = guess_roles(lines, basket, item, [] if options.amount else said) | keys | {"item": item}
    roles |= {role: names.find(x, lines.columns) or x for role, x in given.items() if x}
    off = [role for role in OPTIONAL if roles.get(role, "").lower() == "none"]
    off += ["price"] if "amount" in roles or "quantity" in off else []
    roles = {role: name for role, name in roles.items() if role not in off}

    written = Values(lines, [*basket, item], options).write(roles)
    # Whoever filters or segments by file means each file as it is.
    by_file = names.mentioned([options.where or "", options.segment_by or ""], [lines.file or ""])
    if lines.file and not by_file and (ids := [r for r in keys if keys[r] not in numbering]):
        written = without_copies(written, ids, roles, lines.space)
    baskets = check(parquet_sql(written), roles, lines, options)
    written.replace(destination)

    used = {role: str(roles[role]) for role in ("item", *OPTIONAL) if role in roles}
    for role, name in {"basket": " and ".join(basket), **used}.items():
        said.append(f"{role.replace('_', ' ').capitalize()}: {name} ({flag(role)})")
    settings: dict[str, Any] = {f"{r}_id" if r in ("item", "customer") else r: r for r in used}
    settings |= {"basket_id": list(keys)} | ({"where": "is_wanted"} if options.where else {})
    for level in levels:
        # dbt and Spark would take a name with braces for a template.
        name = re.sub("[{}]", "", roles[level]) if roles[level] in lines.columns else level
        settings.setdefault("levels", []).append({"name": name, "column": level})
    return Loaded(
        settings, list(dict.fromkeys(said)), baskets, lines.space.left_out, used.get("segment_by")
    )
