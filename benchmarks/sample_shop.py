"""Write the synthetic shop of `seeds/sample_shop.csv`: python -m benchmarks.sample_shop."""

import csv
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from benchmarks.synthetic import Bundle, generate_lines

SEED_FILE = Path(__file__).parents[1] / "seeds" / "sample_shop.csv"
BASKETS = 3000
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


def write_sample_shop(path: Path) -> None:
    """A year of sales with planted bundles: steady, seasonal, rising, and in one store only."""
    rng = np.random.default_rng(7)
    products = [
        (name, category, department, price)
        for (department, category), shelf in SHELVES.items()
        for name, price in shelf.items()
    ]
    number = {product[0]: index for index, product in enumerate(products)}
    popularity = np.array([1 / (1 + i) ** 1.5 for s in SHELVES.values() for i in range(len(s))])

    year = np.sort(rng.random(BASKETS))
    store = rng.integers(len(STORES), size=BASKETS)
    planted = {
        ("Spaghetti", "Pasta sauce", "Parmesan"): np.full(BASKETS, 0.05),
        ("Flour", "Sugar", "Eggs", "Baking powder"): np.full(BASKETS, 0.03),
        ("Gin", "Tonic", "Limes"): np.full(BASKETS, 0.025),
        ("Beef patties", "Burger buns", "Charcoal"): 0.08 * np.sin(np.pi * year) ** 4,
        ("Tortilla chips", "Salsa", "Avocado"): 0.07 * year,
        ("Coffee", "Croissant"): 0.2 * (store == STORES.index("Station")),
    }
    bundles = [Bundle([number[n] for n in names], share, 0.8) for names, share in planted.items()]

    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(
            "basket_id item_id category department quantity amount ordered_at store".split()  # noqa: SIM905
        )
        for basket, item in zip(*generate_lines(rng, BASKETS, popularity, 3, bundles), strict=True):
            name, category, department, price = products[item]
            quantity = rng.choice([1, 2, 3, -1], p=[0.8, 0.14, 0.05, 0.01])
            day, hours = divmod(365 * year[basket], 1)
            time = datetime(2026, 1, 1, 8) + timedelta(days=day, minutes=int(720 * hours))
            sale = [quantity, f"{quantity * price:.2f}", time, STORES[store[basket]]]
            writer.writerow([basket + 1, name, category, department, *sale])


if __name__ == "__main__":
    write_sample_shop(SEED_FILE)
