"""Synthetic customers, and the settings that read them."""

import random
from datetime import datetime, timedelta

MAPPED = {"customer_id": "customer", "ordered_at": "sold_at"}
START = datetime(2026, 1, 1)
AISLES = {f"item {n}": None if n < 2 else f"aisle {n % 5}" for n in range(42)}


def visits_of(customer, *baskets, **columns):
    """Lines for one customer's baskets, a day apart. A basket is a string of items or a list."""
    return [
        {
            "basket_id": f"{customer} {day}",
            "item_id": item,
            "customer": customer,
            "sold_at": START + timedelta(days=day),
            **columns,
        }
        for day, basket in enumerate(baskets)
        for item in basket
    ]


def random_visits(seed):
    """Habits and a sequence, with ties in time, blanks, repeated lines and one-visit customers.

    Basket ids are numbers of one to four digits, whose order as text is not their order as numbers.
    """
    rng = random.Random(seed)
    items, ids = list(AISLES)[:40], iter(rng.sample(range(3000), 3000))
    popularity = [1 / (3 + n) for n in range(len(items))]
    lines = []
    for number in range(220):
        customer = rng.choice([None, " ", *[f"customer {number}"] * 12])
        favourites, store = rng.sample(items, 2), rng.choice(["north", "south"])
        time, basket = START + timedelta(hours=rng.randrange(2000)), []
        for _ in range(rng.choice([1, 1, 2, 3, 5, 9, 25])):
            time += timedelta(hours=rng.choice([0, 5, 30, 100, 400]))
            sequel = ["item 30"] if "item 9" in basket and rng.random() < 0.8 else []
            basket = rng.choices(items, popularity, k=rng.choice([1, 1, 2, 3, 4, 6] * 4 + [45]))
            basket += sequel + [item for item in favourites if rng.random() < 0.5]
            visit = {
                "basket_id": next(ids),
                "customer": customer,
                "sold_at": time if rng.random() > 0.02 else None,
                "store": store if rng.random() > 0.2 else "north",
            }
            lines += [
                {**visit, "item_id": item, "aisle": AISLES[item], "amount": rng.randint(1, 9)}
                for item in basket
            ]
    lines += visits_of(
        "collector", ["item 41"], ["item 6"], store="south", aisle="aisle 1", amount=1
    )
    lines[-2]["basket_id"], lines[-1]["basket_id"] = next(ids), next(ids)
    rng.shuffle(lines)
    return lines
