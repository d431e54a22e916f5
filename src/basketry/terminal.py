"""Print the results of a run."""

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from basketry import highlights
from basketry.flags import with_flags
from basketry.marts import Marts
from basketry.progress import plain


def print_results(console: Console, marts: Marts, settings_as_flags: bool = True) -> None:
    """Print the whole's headline figures, best bundles, note and evaluation."""
    size, found = highlights.headline(marts)
    console.print(Text(size, "bold"))
    console.print(Text(found))
    _print_listing(console, highlights.findings(marts))
    if note := marts.summary()["note"]:
        console.print()
        console.print(plain(with_flags(note) if settings_as_flags else note, "yellow"))
    _print_listing(console, highlights.evaluation(marts))


def _print_listing(console: Console, listing: highlights.Listing | None) -> None:
    if listing is None:
        return
    table = Table(
        *(Column(header, overflow="fold") for header in listing.names),
        *(Column(header, justify="right", no_wrap=True) for header in listing.figures),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )
    for row in listing.rows:
        table.add_row(*map(plain, row))
    # Without a gap, a name that wraps reads like the start of the next row.
    room = (console.width - 10 * len(listing.figures)) // len(listing.names)
    table.leading = any(cell_len(cell) > room for row in listing.rows for cell in row)
    console.print()
    console.print(Text(listing.title, "yellow" if listing.is_doubtful else "bold"))
    console.print(table)
