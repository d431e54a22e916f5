"""Column names: the usual ones, the ones a flag refers to, and how to write them in SQL."""

import re
import unicodedata

_ID = "(id|no|nr|num|number|code|key|ref|reference)"
_BASKET = "((sales)?order|invoice|transaction|trans|txn|basket|receipt|ticket|bill|cart)"
_ITEM = "(product|item|lineitem|article|stock|variant)"

# For each role, patterns for a `plain` name, the most telling first.
USUAL = {
    "basket": [
        f"{_BASKET}{_ID}|tid|sale{_ID}|(주문|거래|영수증)번호|(bestell|beleg|rechnungs)(nr|nummer)",
        f"{_BASKET}s?|주문|거래|장바구니|bestellung|commande|pedido",
    ],
    "item": [
        f"{_ITEM}{_ID}|{_ITEM}?sku{_ID}?|(상품|제품|품목)(코드|번호)|artikel(nr|nummer)",
        "upc|ean|gtin|barcode|asin|plu",
        "(product|item|article)s?|상품|제품|품목|artikel|produkt|produit|producto",
    ],
    "item_name": [
        f"{_ITEM}(name|title)|(상품|제품|품목)명|artikelname|bezeichnung",
        f"{_ITEM}?desc(ription)?",
        "product|item|article",
    ],
    "quantity": [f"({_ITEM}|order|sales)?(quantity|qty|units)(ordered|sold)?|수량|menge|anzahl"],
    "amount": [
        "line(total|amount|value)|(extended|total)price|sales(value|amount)",
        "(net|gross|total)?(amount|sales|revenue)|total|금액|판매금액|betrag|umsatz",
    ],
    "price": [f"unitprice|priceeach|priceperunit|{_ITEM}?price|단가|가격|(einzel)?preis"],
    "ordered_at": [
        f"({_BASKET}|purchase|sales?)(date|datetime|timestamp)|(ordered|purchased|sold)at",
        "date|datetime|timestamp|createdat|(주문|거래)(일|일자|일시)|날짜|일자|(bestell)?datum",
        f"{_BASKET}?time",
    ],
    "customer": [f"(customer|member|client|user|household){_ID}?|(고객|회원)번호"],
    "id": ["id"],
}

_TEMPLATE = re.compile(r"\{[{%#]|\$\{")
_SQL_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"[^"]*"|`((?:``|[^`])+)`|(\w+)\b(?!\s*\()""")


def fold(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def plain(name: str) -> str:
    """`Unit Price (EUR)` as `unitprice`, and `Order #` as `orderno`."""
    return re.sub(r"\(.*\)|\[.*\]|[\W_]", "", fold(name).replace("#", "no"))


def candidates(role: str, names: list[str]) -> list[str]:
    """The names that fit a role best."""
    for pattern in USUAL[role]:
        if found := [name for name in names if re.fullmatch(pattern, plain(name))]:
            return found
    return []


def usual_role(name: str) -> str | None:
    return next((role for role in USUAL if candidates(role, [name])), None)


def safe(name: str) -> str:
    """A name that dbt and Spark will not take for a template."""
    name = re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", name).strip()
    return name.replace("{", "(").replace("}", ")") if _TEMPLATE.search(name) else name


def unused(name: str, taken: list[str]) -> str:
    """`name`, numbered if it is taken. Spark ignores letter case in column names."""
    folded = {fold(other) for other in taken}
    numbered = (f"{name}_{number}" for number in range(2, len(taken) + 2))
    return next(free for free in (name, *numbered) if fold(free) not in folded)


def column_names(header: list[str]) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(header, start=1):
        names.append(unused(safe(cell) or f"column_{position}", names))
    return names


def find(text: str, names: list[str]) -> str | None:
    """The column that a flag's value names, in any letter case."""
    spellings = {fold(safe(text)), fold(text.strip("`"))}
    return next((name for name in names if fold(safe(name)) in spellings), None)


def mentioned(expression: str, names: list[str]) -> list[str]:
    """The columns that a Spark SQL expression uses."""
    tokens = _SQL_TOKEN.findall(expression)
    words = {fold(quoted.replace("``", "`") or bare) for quoted, bare in tokens} - {""}
    return [name for name in names if fold(name) in words]


def backticked(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"
