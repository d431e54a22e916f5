"""Print the results of a run."""

import re

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from basketry.marts import NO_BEST_RULES, Marts, Row, left_out, note

RULES_SHOWN = 10
LONGEST_LABEL = 120

_SIDES = ("antecedent_label", "consequent_label")

# Control characters, line separators, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str, style: str = "") -> Text:
    """Text from the user's data, with no say over the terminal or over rich's markup."""
    return Text(_UNPRINTABLE.sub(" ", text), style=style)


def print_results(console: Console, marts: Marts) -> None:
    """Print the whole's headline figures, best rules, left-out lines, note and evaluation."""
    summary = marts.summary()
    console.print(_headline(summary, marts.best_rule_count()))

    if rules := marts.top_rules(RULES_SHOWN):
        console.print()
        is_best = rules[0]["is_best"]
        console.print(Text("Best rules", "bold") if is_best else Text(NO_BEST_RULES, "yellow"))
        console.print(_rules_table(rules))

    if reasons := left_out(summary):
        console.print()
        console.print(Text(f"Left out, of {_counted(summary['lines_read'], 'line')} read", "bold"))
        for reason in reasons:
            console.print(Text(f"  {reason}"))

    if remarks := note(summary):
        console.print()
        console.print(plain(remarks, "yellow"))

    if methods := marts.evaluation():
        tested = _counted(methods[0]["test_baskets"], "basket")
        console.print()
        console.print(Text(f"Top {methods[0]['k']} recommendations, tested on {tested}", "bold"))
        console.print(_evaluation_table(methods))


def _headline(summary: Row, best_rules: int) -> Text:
    size = [_counted(summary["total_baskets"], "basket"), _counted(summary["item_count"], "item")]
    if summary["revenue"] is not None:
        size.append(f"revenue {summary['revenue']:,.2f}")
    headline = Text.assemble((", ".join(size), "bold"))
    headline.append(f"\n{_counted(summary['rule_count'], 'rule')}")
    if summary["rule_count"]:
        headline.append(
            f", each in at least {_counted(summary['min_count'], 'basket')};"
            f" {best_rules:,} significant and not redundant"
        )
    return headline


def _rules_table(rules: list[Row]) -> Table:
    has_revenue = any(rule["consequent_revenue"] is not None for rule in rules)
    figures = ["Baskets", "Conf.", "Lift", *(["Revenue"] if has_revenue else [])]
    table = _table(["Baskets with", "also hold"], figures)
    for rule in rules:
        cells = [f"{rule['basket_count']:,}", f"{rule['confidence']:.1%}", f"{rule['lift']:,.2f}"]
        if has_revenue:
            cells.append(_formatted(rule["consequent_revenue"], ",.0f"))
        table.add_row(*(_label(rule[side]) for side in _SIDES), *cells)
    # Without a gap, a name that wraps reads like the start of the next rule.
    table.leading = any(_label(rule[side]).cell_len > 20 for rule in rules for side in _SIDES)
    return table


def _evaluation_table(methods: list[Row]) -> Table:
    formats = {"hit_rate": ".1%", "ndcg": ".3f", "mrr": ".3f", "catalog_coverage": ".1%"}
    table = _table(["Method"], ["Hit rate", "NDCG", "MRR", "Coverage"])
    for method in methods:
        cells = [_formatted(method[column], spec) for column, spec in formats.items()]
        table.add_row(plain(method["method"]), *cells)
    return table


def _table(names: list[str], figures: list[str]) -> Table:
    return Table(
        *(Column(header, overflow="fold") for header in names),
        *(Column(header, justify="right", no_wrap=True) for header in figures),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )


def _label(label: str) -> Text:
    return plain(label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 3] + "...")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _formatted(value: float | None, spec: str) -> str:
    return "" if value is None else format(value, spec)
