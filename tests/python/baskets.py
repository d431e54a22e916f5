"""Ways to write test input."""

import random
from datetime import datetime, timedelta
from decimal import Decimal

DIRECT = {"min_support": 0, "min_count": 1, "min_confidence": 0, "max_length": 0}
AWKWARD_IDS = [
    *["Ben & Jerry's", "a,b", "a", "b", "a|b", "50% off", "C:\\new", "{{ 1 }}", "<script>", "=1+1"],
    *["None", "NULL", "꽃", "🎈", "007", "7", "9007199254740992", "9007199254740993"],
    "${env:HOME}",
]


def lines_of(baskets, prefix="", **columns):
    """Lines from baskets, each a string of one-letter items or a list of ids."""
    return [
        {"basket_id": f"{prefix}{number}", "item_id": item, **columns}
        for number, basket in enumerate(baskets)
        for item in basket
    ]


def segmented(cases):
    """Several inputs in one source, each as a segment of its own."""
    return [line for name, baskets in cases.items() for line in lines_of(baskets, name, shop=name)]


def random_shop(seed, stores=12):
    """Messy lines: each store is a random data set, with its own size, density and catalogue."""
    rng = random.Random(seed)
    lines = []
    for store in [None, "(all)", *(f"store {n}" for n in range(stores - 2))]:
        catalogue = rng.sample(AWKWARD_IDS, rng.randint(2, 6))
        density = rng.uniform(0.2, 0.8)
        # Bought together, in some stores more and more as the weeks pass.
        bundle, growth = rng.sample(AWKWARD_IDS, rng.randint(2, 3)), rng.choice([0, 1])
        for _ in range(rng.choice([1, 5, 30, 150])):
            key = {"till": rng.choice(["1", "12"]), "receipt": f"{rng.choice(['23', '3'])}"}
            key["receipt"] += str(len(lines) or "")
            time = datetime(2026, 1, 1) + timedelta(hours=rng.randrange(24 * 40))
            key["card"] = rng.choice([None, "regular", *(f"card {n}" for n in range(60))])
            if rng.random() < (
                0.8 * ((time - datetime(2026, 1, 1)).days / 40) ** 2 if growth else 0.3
            ):
                lines += [{**key, "store": store, **_random_line(rng, i, time)} for i in bundle]
                continue
            for item in catalogue:
                while rng.random() < density * (0.3 if lines and lines[-1]["sku"] == item else 1):
                    lines.append({**key, "store": store, **_random_line(rng, item, time)})
    for line in rng.sample(lines, len(lines) // 15):
        blank = rng.choice([None, " "])
        spelling = rng.choice([line["sku"].upper(), f" {line['sku']}\t"])
        column, value = rng.choice(
            [("till", blank), ("sku", blank), ("sku", spelling), ("store", "store 0")]
        )
        line[column] = value
    rng.shuffle(lines)
    return lines


def _random_line(rng, item, time):
    quantity = rng.choice([1] * 12 + [2, 0, -1, None])
    return {
        "sku": item,
        "name": rng.choice([f"{item} large", f"{item} small", None]),
        # The category "a" has the name of an item.
        "aisle": rng.choice([["a", "x", "y", "z"][AWKWARD_IDS.index(item) % 4]] * 8 + ["x", None]),
        "quantity": quantity,
        "amount": Decimal(rng.randrange(1, 2000) * (quantity or 1)) / 100,
        "sold_at": rng.choice([time] * 8 + [time + timedelta(days=3), None]),
    }
