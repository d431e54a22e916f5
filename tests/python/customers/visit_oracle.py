"""The customer tables from their definitions, in plain Python, for clean lines of one scope."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise, product
from statistics import mean, median

from scipy.special import rel_entr
from scipy.stats import hypergeom, norm


@dataclass
class Basket:
    id: str
    customer: str | None
    at: datetime | None
    items: set[str]
    amount: float = 0


def baskets_of(lines, item="item_id"):
    baskets = {}
    for line in lines:
        customer = (line["customer"] or "").strip() or None
        empty = Basket(str(line["basket_id"]), customer, line["sold_at"], set())
        basket = baskets.setdefault(empty.id, empty)
        basket.items |= {line[item]} - {None}
        basket.amount += line.get("amount", 0)
    return list(baskets.values())


def histories(baskets):
    """Each customer's visits, oldest first."""
    visits = defaultdict(list)
    for basket in sorted(baskets, key=lambda basket: (basket.at or datetime.min, basket.id)):
        if basket.customer:
            visits[basket.customer].append(basket)
    return visits


def sales(baskets):
    return Counter(item for basket in baskets for item in basket.items)


def steps(baskets):
    return [
        step for visits in histories(baskets).values() for step in pairwise(visits) if step[0].at
    ]


def sequences(baskets):
    found = defaultdict(list)
    for before, after in steps(baskets):
        for pair in product(before.items, after.items):
            found[pair].append((before, after))
    return dict(found)


def comparisons(baskets, min_count):
    """How many ordered pairs the sign test is spread over."""
    counts = Counter({pair: len(found) for pair, found in sequences(baskets).items()})
    frequent = [item for item, count in sales(baskets).items() if count >= min_count]
    return sum(
        x != y and counts[x, y] + counts[y, x] >= min_count for x in frequent for y in frequent
    )


def band(basket):
    size = len(basket.items)
    return size if size <= 16 else 100 + math.ceil(4 * math.log2(size))


def chernoff(n, trials, chance):
    share = n / trials
    divergence = rel_entr(share, chance) + rel_entr(1 - share, 1 - chance)
    return -trials * divergence if share > chance else 0


def wilson_lower(share, trials):
    z = norm.ppf(0.975)
    spread = z * math.sqrt(share * (1 - share) / trials + z * z / 4 / trials**2)
    return (share + z * z / 2 / trials - spread) / (1 + z * z / trials)


def next_purchases(baskets, min_count, comparison_count, alpha=0.05):
    all_steps, found = steps(baskets), sequences(baskets)
    repeated = sum(count > 1 for count in sales(baskets).values())
    critical = math.log(alpha / (2 * repeated * (repeated - 1)))
    bands, nexts = defaultdict(list), sales(after for _, after in all_steps)
    for _, after in all_steps:
        bands[band(after)].append(after)
    chances = {
        key: {item: count / len(visits) for item, count in sales(visits).items()}
        for key, visits in bands.items()
    }
    followers = defaultdict(list)
    for before, after in all_steps:
        for item in before.items:
            followers[item].append(chances[band(after)])

    rows = {}
    for (x, y), hits in found.items():
        n, reverse, trials = len(hits), len(found.get((y, x), ())), len(followers[x])
        if n < min_count:
            continue
        expected = sum(chance.get(y, 0) for chance in followers[x])
        customers = Counter(before.customer for before, _ in hits)
        kish = n / sum(count**2 for count in customers.values())
        rows[x, y] = {
            "basket_count": n,
            "reverse_count": reverse,
            "customer_count": len(customers),
            "confidence": n / trials,
            "expected_count": expected,
            "adjusted_lift": n / expected,
            "adjusted_lift_lower": wilson_lower(n / trials, trials * kish) * trials / expected,
            "median_days": median((b.at.date() - a.at.date()).days for a, b in hits),
            "is_significant": bool(
                kish * chernoff(n, trials, expected / trials) <= critical
                and hypergeom.logsf(n - 1, len(all_steps), nexts[y], trials) <= critical
            ),
            "is_one_way": bool(chernoff(n, n + reverse, 0.5) <= math.log(alpha / comparison_count)),
            "is_repeat": x == y,
        }
    return rows


def offer_scores(baskets):
    """The score of every item for every customer, as docs/customers.md gives it."""
    visits, counts = histories(baskets), sales(baskets)
    day = {basket.id: (basket.at or datetime.min).date() for basket in baskets}
    age = {date: number for number, date in enumerate(sorted(set(day.values()), reverse=True))}
    recency = {basket.id: 0.5 ** (age[day[basket.id]] / 30) for basket in baskets}
    total_recency = sum(recency.values())

    demand, pull = {}, {}
    for item, count in counts.items():
        weights = (recency[b.id] / len(b.items) ** 0.5 for b in baskets if item in b.items)
        demand[item] = sum(weights) / total_recency
        later = []
        for own in visits.values():
            held = [item in visit.items for visit in own]
            later += held[held.index(True) + 1 :] if any(held) else []
        repeat_rate = (sum(later) + 1) / (len(later) + 100)
        momentum = (demand[item] + 0.00003) / (count / len(baskets) + 0.0001)
        pull[item] = (repeat_rate * momentum) ** 0.5

    scores = {}
    for customer, own in visits.items():
        habit = Counter()
        for ago, visit in enumerate(reversed(own)):
            for item in visit.items:
                habit[item] += 5 / (5 + ago) / len(visit.items) ** 0.25
        scores[customer] = {item: (habit[item] + 2 * demand[item]) * pull[item] for item in counts}
    return scores


def top(scores, k):
    return sorted(scores, key=lambda item: (-scores[item], item))[:k]


def recalls(baskets, k):
    hidden = {name: own[-1] for name, own in histories(baskets).items() if len(own) >= 3}
    training = [basket for basket in baskets if basket is not hidden.get(basket.customer)]
    scores, counts, visits = offer_scores(training), sales(training), histories(training)

    def favourites(customer):
        own = sales(visits[customer])
        return {item: own[item] * len(baskets) + count for item, count in counts.items()}

    methods = {
        "basketry": scores.get,
        "own_favourites": favourites,
        "best_sellers": lambda _: counts,
    }
    return len(hidden), {
        method: mean(
            len(visit.items.intersection(top(scorer(name), k))) / len(visit.items)
            for name, visit in hidden.items()
        )
        for method, scorer in methods.items()
    }


def buyers(baskets):
    found = defaultdict(set)
    for basket in baskets:
        for item in basket.items if basket.customer else ():
            found[item].add(basket.customer)
    return found


def alternatives(baskets, category, k):
    """For each item, its list of (alternative, shared customers, share)."""
    visits, bought_by, lists = histories(baskets), buyers(baskets), {}
    for item, customers in bought_by.items():
        shared = Counter()
        for customer in customers if category[item] else ():
            elsewhere = {x for v in visits[customer] if item not in v.items for x in v.items}
            shared.update(other for other in elsewhere if category[other] == category[item])
        order = sorted(shared, key=lambda x: (-shared[x], -len(bought_by[x]), x))[:k]
        if order:
            lists[item] = [
                (other, shared[other], shared[other] / len(customers)) for other in order
            ]
    return lists
