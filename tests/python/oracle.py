"""The definitions of docs/tables.md by brute force, in exact fractions. Shares no code with dbt."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from math import ceil, comb, log

import formulas


def subsets(items, sizes):
    return [frozenset(subset) for size in sizes for subset in combinations(items, size)]


def most_frequent(values):
    votes = Counter(value for value in values if value is not None)
    return min(votes, key=lambda value: (-votes[value], value), default=None)


class Scope:
    """Itemsets and rules of some baskets, each a set of items, with a customer or None."""

    def __init__(self, baskets, settings, whole=None, customers=None):
        self.baskets, self.customers = baskets, customers or [None] * len(baskets)
        self.settings = settings
        self.alpha = Fraction(str(settings.get("alpha", 0.05)))
        self.total = len(baskets)
        self.max_length = settings.get("max_length", 3)
        self.counts = Counter(
            subset
            for basket in baskets
            for subset in subsets(basket, range((self.max_length or len(basket)) + 1))
        )
        self.min_count = self._threshold(whole or self.total)
        self.itemsets = {s: n for s, n in self.counts.items() if s and n >= self.min_count}
        self.repeated_items = sum(len(s) == 1 and n > 1 for s, n in self.counts.items())

    def _threshold(self, whole):
        least, support = self.settings.get("min_count", 2), self.settings.get("min_support", "auto")
        if support != "auto":
            return max(least, ceil(Fraction(str(support)) * self.total))
        most = self.settings.get("max_itemsets", 20000)
        budget = max(min(500, most), most * self.total // (whole or 1))
        while sum(len(s) > 1 and n >= least for s, n in self.counts.items()) > budget:
            least += 1
        return least

    def flags(self, itemset):
        """is_closed and is_maximal."""
        if len(itemset) == self.max_length:
            return None, None
        above = [n for other, n in self.itemsets.items() if other > itemset]
        return self.itemsets[itemset] not in above, not above

    def habits(self, itemset):
        """How many of an itemset's baskets each customer has."""
        owners = enumerate(self.customers)
        return Counter(who or n for n, who in owners if itemset <= self.baskets[n]).values()

    def independence(self, itemset):
        habits = self.habits(itemset)
        return Fraction(sum(habits), sum(n * n for n in habits)) if habits else 1

    def expected(self, rest, item, other):
        """Baskets with `rest` that would hold both items by chance, given their sizes."""
        bands = defaultdict(list)
        for basket in filter(rest.issubset, self.baskets):
            bands[formulas.largest_in_band(len(basket))].append(basket)
        total = 0
        for size, baskets in bands.items():
            r, places = len(baskets), size - len(rest)
            a, c = (Fraction(sum(one in b for b in baskets), r) for one in (item, other))
            total += r * a * c * (1 - (1 - a) * (1 - c) / places) if places > 1 else 0
        return total

    def rules(self):
        widest = self.settings.get("max_consequent_length", 1)
        least_confidence = Fraction(str(self.settings.get("min_confidence", 0.1)))
        least_lift = Fraction(str(self.settings.get("min_lift", 0)))
        found = {
            (itemset - right, right): self.rule(itemset - right, right)
            for itemset in self.itemsets
            for right in subsets(itemset, range(1, len(itemset)))
            if not widest or len(right) <= widest
        }
        return {
            sides: rule
            for sides, rule in found.items()
            if rule["confidence"] >= least_confidence and rule["lift"] >= least_lift
        }

    def rule(self, left, right):
        count, total, both = self.counts, self.total, left | right
        n, a, c = count[both], count[left], count[right]
        best = max(Fraction(count[s | right], count[s]) for s in subsets(left, range(len(left))))
        expected = max(self.expected(both - {x, y}, x, y) for x in left for y in right)
        share = self.independence(both)
        return {
            "basket_count": n,
            "antecedent_count": a,
            "consequent_count": c,
            "total_baskets": total,
            **formulas.measures(n, a, c, total),
            "improvement": Fraction(n, a) - best,
            "p_value": formulas.fisher(n, a, c, total),
            "is_redundant": best >= Fraction(n, a),
            "expected_count": expected,
            "adjusted_lift": n / expected,
            "adjusted_lift_lower": formulas.wilson(n * share, a * share) * a / expected,
            "is_significant": self._is_significant(left, right) if len(right) == 1 else None,
        }

    def _is_significant(self, left, right):
        count, k, m, both = self.counts, len(left) + 1, self.repeated_items, left | right
        if m < k:
            return False
        critical = self.alpha / (2 ** (k - 1) * m * comb(m - 1, k - 1))

        def matters(item):
            rest, n, a = left - {item}, count[both], count[left]
            bound = formulas.log_chernoff(n, a, self.expected(rest, item, *right))
            is_dependent = formulas.fisher(n, a, count[rest | right], count[rest]) <= critical
            return is_dependent and bound * self.independence(both) <= log(critical) + 1e-9

        return all(map(matters, left))


def bundles(itemsets, rules):
    """{itemset: the lower bound of its weakest link}, given the published rules."""
    best = defaultdict(float)
    for (left, right), rule in rules.items():
        if rule["is_significant"]:
            best[left | right] = max(best[left | right], rule["adjusted_lift_lower"])
    strengths = {
        itemset: max(best[itemset], min(best[pair] for pair in subsets(itemset, [2])))
        for itemset in itemsets
        if len(itemset) > 1
    }
    return {itemset: strength for itemset, strength in strengths.items() if strength}


def shop_scopes(lines, settings):
    """The kept lines of `baskets.random_shop`, as {(segment, level): {basket: [lines]}}."""

    def clean(text):
        return (text or "").strip() or None

    def fold(text):
        return text.lower() if text and settings.get("ignore_case") else text

    excluded = {fold(item.strip()) for item in settings.get("exclude_items", [])}
    scopes = defaultdict(lambda: defaultdict(list))
    for line in lines:
        basket, sku = (clean(line["till"]), clean(line["receipt"])), clean(line["sku"])
        if None in basket or not sku or (line["quantity"] is not None and line["quantity"] <= 0):
            continue
        store = {None: "(none)", "(all)": "((all))"}.get(line["store"], line["store"])
        for segment in ("(all)", store):
            for level, value in (("item", sku), ("aisle", line["aisle"])):
                item = None if fold(sku) in excluded else fold(value)
                scopes[segment, level][basket].append({**line, "item": item, "spelling": value})
    largest = settings.get("max_basket_size", 10000)
    return {
        scope: {key: basket for key, basket in baskets.items() if len(items_of(basket)) <= largest}
        for scope, baskets in scopes.items()
    }


def items_of(basket):
    return {line["item"] for line in basket} - {None}
