"""A synthetic gift wholesaler with long product names, and counts taken straight from it."""

import random
from datetime import datetime, timedelta
from typing import NamedTuple

RED_BAG, PINK_BAG, POSTAGE = "85099B", "22386", "DOT"
HERBS = [f"2291{number}" for number in range(6)]
CUP, SAUCER, KETTLE, DESCALER = "22697", "22698", "30001", "30002"
TAGS = {"21001": "21002", "21003": "21004"}
AWKWARD_NAMES = [
    *("<script>alert(1)</script>", "</script><!--", "<b>bold</b> &amp; %{x} {{ 1 }}", "꽃 🎈"),
    *("=1+2", "tea;=1+2;", "\N{FULLWIDTH EQUALS SIGN}SUM(A1)", 'a,"b"; @c'),
]
AWKWARD = [f"X&{number}=#" for number in range(len(AWKWARD_NAMES))]
AWKWARD_COUNTRY = "</script> & <i>Isles</i>"
PAIRS = [(f"4{number:02}A", f"4{number:02}B") for number in range(14)]
FILLERS = [f"9{number:03}" for number in range(40)]

_TAIL = "WITH HAND-STITCHED HANDLES AND A PRESENTATION BOX"
NAMES = {
    RED_BAG: f"JUMBO BAG RED RETROSPOT {_TAIL}",
    PINK_BAG: f"JUMBO BAG PINK POLKADOT {_TAIL}",
    POSTAGE: "DOTCOM POSTAGE AND PACKING FOR ORDERS PLACED THROUGH THE WEB SHOP",
    CUP: "GREEN REGENCY TEACUP IN FINE BONE CHINA WITH A GOLD RIM, DISHWASHER SAFE",
    SAUCER: "GREEN REGENCY SAUCER IN FINE BONE CHINA WITH A GOLD RIM, DISHWASHER SAFE",
    KETTLE: "ENAMEL STOVETOP WHISTLING KETTLE IN VINTAGE CREAM, TWO AND A HALF LITRES",
    DESCALER: "KETTLE_DESCALER_SACHETS_CITRIC_ACID_PACK_OF_TWELVE_WITHOUT_ANY_SPACES_AT_ALL",
    **{code: f"HERB MARKER NO {code} IN WEATHERED SLATE {_TAIL}" for code in HERBS},
    **{code: f"VINTAGE DOILY GARLAND, DESIGN {code} {_TAIL}" for pair in PAIRS for code in pair},
    **{code: f"ASSORTED COLOUR BIRD ORNAMENT, STYLE {code}, FOR THE GARDEN" for code in FILLERS},
    **dict(zip(AWKWARD, AWKWARD_NAMES, strict=True)),
    # Between them these two have every word of the red bag's name, and the third holds it whole.
    "21001": f"JUMBO BAG WOODLAND ANIMALS {_TAIL}",
    "21002": "RED RETROSPOT CAKE STAND IN THREE TIERS, PACKED FLAT FOR EASY POSTING",
    "21003": f"MINI JUMBO BAG RED RETROSPOT {_TAIL}",
    "21004": "LUGGAGE TAG IN RED LEATHER, EMBOSSED WITH INITIALS OF YOUR OWN CHOICE",
}
RARE_PARTNER = "21005"
NAMES[RARE_PARTNER] = "REPLACEMENT STRAP FOR THE LARGEST SHOPPERS, IN WOVEN COTTON WEBBING"

FIRST_DAY, DAYS = datetime(2025, 1, 1, 12), 186  # to 5 July, a part month
COUNTRIES = {"United Kingdom": 2400, "Germany": 800, AWKWARD_COUNTRY: 8, "Malta": 1}


class Basket(NamedTuple):
    country: str
    customer: str
    time: datetime
    items: set[str]


def _themed_items(draw, country, day):
    theme = draw.random()
    if theme < 0.02:
        return draw.sample(HERBS, 5)
    if theme < 0.16:
        partners = {PINK_BAG: 0.6, RARE_PARTNER: 0.15, POSTAGE: 0.4}
        return [RED_BAG, *(item for item, share in partners.items() if draw.random() < share)]
    if theme < 0.22:
        return [draw.choice([PINK_BAG, SAUCER])]
    if theme < 0.34:
        share = 0.97 if country == "Germany" else 0.1 + 0.7 * day / DAYS
        return [CUP, SAUCER] if draw.random() < share else [CUP]
    if theme < 0.42:
        return draw.choice(list(TAGS.items()))
    if theme < 0.54:
        at = draw.randrange(0, len(AWKWARD), 2)
        return AWKWARD[at : at + 2]
    return [*draw.choice(PAIRS), *([POSTAGE] if draw.random() < 0.02 else [])]


def _baskets():
    draw = random.Random(16)
    for country, count in COUNTRIES.items():
        for _ in range(count):
            day = draw.randrange(DAYS)
            items = set(_themed_items(draw, country, day))
            items |= set(draw.sample(FILLERS, draw.randint(5, 6) - len(items)))
            customer = f"CUSTOMER-{len(country)}-{draw.randrange(count // 3 + 1)}"
            yield Basket(country, customer, FIRST_DAY + timedelta(day), items)
    for number in range(60):
        for item, day in ((KETTLE, 2 * number), (DESCALER, 2 * number + 14)):
            time = FIRST_DAY + timedelta(day)
            items = {item, *draw.sample(FILLERS, 4)}
            yield Basket("United Kingdom", f"CUSTOMER-K-{number}", time, items)


BASKETS = list(_baskets())


def lines():
    return [
        {
            "invoice": number,
            "code": item,
            "description": NAMES[item],
            "product_group": "Bags" if "BAG" in NAMES[item] else f"Range {item[:2]}",
            "price": 90.0 if item == POSTAGE else 2.5,
            "invoiced_at": basket.time,
            "customer": basket.customer,
            "country": basket.country,
        }
        for number, basket in enumerate(BASKETS)
        for item in sorted(basket.items)
    ]


def count(*items, country=None, month=None):
    """The baskets that hold all these items."""
    return sum(
        basket.items.issuperset(items)
        and country in (None, basket.country)
        and month in (None, basket.time.month)
        for basket in BASKETS
    )
