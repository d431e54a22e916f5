"""Write the synthetic shop of `seeds/sample_shop.csv`: python -m benchmarks.sample_shop."""

import csv
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.synthetic import Bundle, Integers, generate_lines

SEED_FILE = Path(__file__).parents[1] / "seeds" / "sample_shop.csv"
BASKETS = 3000
CUSTOMERS = 300
STORES = ["Harbour", "Old Town", "Station"]
SHELVES = {
    ("Fresh", "Dairy"): {"Milk": 1.2, "Butter": 2.4, "Yoghurt": 0.9, "Parmesan": 4.5, "Eggs": 2.8},
    ("Fresh", "Fruit"): {"Bananas": 1.1, "Apples": 2.0, "Limes": 0.8, "Strawberries": 3.2},
    ("Fresh", "Vegetables"): {"Tomatoes": 1.9, "Onions": 1.0, "Avocado": 1.4, "Basil": 1.3},
    ("Fresh", "Bakery"): {"Bread": 2.2, "Croissant": 1.1, "Burger buns": 1.8, "Bagels": 2.1},
    ("Fresh", "Meat"): {"Chicken": 5.9, "Beef patties": 6.5, "Bacon": 3.4, "Salmon": 7.8},
    ("Pantry", "Pasta and rice"): {"Spaghetti": 1.3, "Rice": 1.9, "Pasta sauce": 2.3},
    ("Pantry", "Baking"): {"Flour": 1.2, "Sugar": 1.4, "Baking powder": 0.9, "Honey": 4.2},
    ("Pantry", "Snacks"): {"Chocolate": 1.8, "Tortilla chips": 1.9, "Salsa": 2.2, "Peanuts": 1.6},
    ("Drinks", "Hot drinks"): {"Coffee": 4.9, "Tea": 2.6, "Cocoa": 3.1},
    ("Drinks", "Soft drinks"): {"Water": 0.7, "Orange juice": 2.5, "Cola": 1.5, "Tonic": 1.2},
    ("Drinks", "Alcohol"): {"Beer": 6.0, "Red wine": 8.5, "Gin": 17.0},
    ("Home", "Household"): {"Kitchen roll": 2.7, "Dish soap": 1.9, "Charcoal": 5.5},
}


# Nobody picks these by chance: the first tenth of the customers buy one or the other, never Milk.
PLANT_MILKS = {"Oat milk": 1.9, "Soya milk": 1.7}
PRODUCTS = [
    (name, category, department, price)
    for (department, category), shelf in [*SHELVES.items(), (("Fresh", "Dairy"), PLANT_MILKS)]
    for name, price in shelf.items()
]
NUMBER = {product[0]: index for index, product in enumerate(PRODUCTS)}
POPULARITY = np.array(
    [1 / (1 + place) ** 1.5 for shelf in SHELVES.values() for place in range(len(shelf))]
    + [0] * len(PLANT_MILKS)
)
HEADER = "basket_id item_id category department quantity amount ordered_at store customer_id"


def planted_bundles(year: NDArray[np.float64], store: Integers) -> list[Bundle]:
    """Three steady bundles, then one for summer, one that rises, and one in a single store."""
    shares = {
        ("Spaghetti", "Pasta sauce", "Parmesan"): np.full(BASKETS, 0.08),
        ("Flour", "Sugar", "Eggs", "Baking powder"): np.full(BASKETS, 0.07),
        ("Gin", "Tonic", "Limes"): np.full(BASKETS, 0.035),
        ("Beef patties", "Burger buns", "Charcoal"): 0.13 * np.sin(np.pi * year) ** 4,
        ("Tortilla chips", "Salsa", "Avocado"): 0.16 * year**2,
        ("Coffee", "Croissant"): 0.25 * (store == STORES.index("Station")),
    }
    return [Bundle([NUMBER[n] for n in names], share, 0.85) for names, share in shares.items()]


def plant_customers(rng: np.random.Generator, baskets: list[set[int]], customer: Integers) -> None:
    """Add each customer's favourite, one household's pair, a switch and a sequence."""
    favourite = rng.choice(len(PRODUCTS), CUSTOMERS, p=POPULARITY / POPULARITY.sum())
    household = np.bincount(customer).argmax()
    previous: dict[int, set[int]] = {}
    for items, buyer in zip(baskets, customer, strict=True):
        if rng.random() < 0.6:
            items.add(favourite[buyer])
        if buyer == household:
            items.update([NUMBER["Salmon"], NUMBER["Cocoa"]])
        if buyer < CUSTOMERS / 10 and (NUMBER["Milk"] in items or rng.random() < 0.6):
            items.discard(NUMBER["Milk"])
            items.add(NUMBER["Oat milk" if rng.random() < 0.8 else "Soya milk"])
        if NUMBER["Charcoal"] in previous.get(buyer, ()) and rng.random() < 0.6:
            items.add(NUMBER["Dish soap"])
        previous[buyer] = items


def write_sample_shop(path: Path) -> None:
    """A year of sales in three stores. One basket in eight is bought without a loyalty card."""
    rng = np.random.default_rng(7)
    year = np.sort(rng.random(BASKETS))
    loyalty = rng.gamma(3, size=CUSTOMERS)
    customer = rng.choice(CUSTOMERS, BASKETS, p=loyalty / loyalty.sum())
    has_card = rng.random(BASKETS) > 1 / 8
    store = customer % len(STORES)

    baskets: list[set[int]] = [set() for _ in range(BASKETS)]
    lines = generate_lines(rng, BASKETS, POPULARITY, 3, planted_bundles(year, store))
    for basket, item in zip(*lines, strict=True):
        baskets[basket].add(item)
    plant_customers(rng, baskets, customer)

    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(HEADER.split())
        for basket, items in enumerate(baskets):
            day, hours = divmod(365 * year[basket], 1)
            time = datetime(2026, 1, 1, 8) + timedelta(days=day, minutes=int(720 * hours))
            card = f"C{customer[basket] + 1:03}" if has_card[basket] else ""
            for item in sorted(items):
                name, category, department, price = PRODUCTS[item]
                quantity = rng.choice([1, 2, 3, -1], p=[0.8, 0.14, 0.05, 0.01])
                sale = [quantity, f"{quantity * price:.2f}", time, STORES[store[basket]], card]
                writer.writerow([basket + 1, name, category, department, *sale])


if __name__ == "__main__":
    write_sample_shop(SEED_FILE)
