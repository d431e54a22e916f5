"""Small marts in the shape that a build leaves them, counted directly from a list of baskets."""

from collections import Counter
from hashlib import md5
from itertools import combinations
from pathlib import Path

import duckdb
import pyarrow as pa

from basketry.marts import Marts

GIFT_SHOP = [
    ["꽃", "카드", "음료수"],
    ["인형", "꽃", "풍선", "사탕"],
    ["카드", "사탕", "꽃"],
    ["인형", "풍선", "음료수"],
    ["꽃", "카드", "음료수"],
]
# Bread and butter are linked, tea and lemon more strongly, and jam with bread could be chance.
GROCER = (
    [["bread", "butter"]] * 40
    + [["tea", "lemon"]] * 20
    + [["bread", "jam"]] * 2
    + [["bread"]] * 8
    + [["milk"]] * 30
)
AWKWARD_NAMES = [
    *("<script>alert(1)</script>", "</script>", "<!--", "{{ 1 }}", "<b>bold</b>", "&amp;"),
    *("%{x}", "꽃", "🎈", "007", "7", "a,b"),
]

REASONS = [
    *("without_basket_id", "without_item_id", "returned"),
    *("excluded", "in_oversized_baskets", "without_level"),
]

# A rule is called significant from 10 baskets up; every line is worth `price`.
MARTS = {
    "items": """
        select segment, level, scope_id, items[1] as item_id, items[1] as item_name, basket_count,
            basket_count / total_baskets as support, (basket_count * price)::money as revenue
        from counts where len(items) = 1
    """,
    "itemsets": """
        select segment, level, scope_id, items, array_to_string(items, ', ') as label,
            len(items) as length, basket_count
        from counts
    """,
    "rules": """
        select whole.segment, whole.level, whole.scope_id,
            list_filter(whole.items, lambda x: x <> target) as antecedent, [target] as consequent,
            md5(concat(whole.scope_id, whole.items::varchar, target)) as rule_id,
            array_to_string(antecedent, ', ') as antecedent_label, target as consequent_label,
            len(whole.items) as length, whole.basket_count,
            whole.basket_count / whole.total_baskets as support,
            whole.basket_count / a.basket_count as confidence,
            confidence * whole.total_baskets / c.basket_count as lift,
            confidence - c.basket_count / whole.total_baskets as improvement,
            lift * whole.basket_count / (whole.basket_count + 4) as lift_lower,
            lift as adjusted_lift, lift_lower as adjusted_lift_lower,
            whole.basket_count >= 10 as is_significant, length > 2 or lift <= 1 as is_redundant,
            (whole.basket_count * whole.price)::money as consequent_revenue,
            (consequent_revenue * (1 - 1 / lift))::money as excess_revenue
        from (select *, unnest(items) as target from counts) as whole
        join counts as a on a.scope_id = whole.scope_id
            and a.items = list_filter(whole.items, lambda x: x <> target)
        join counts as c on c.scope_id = whole.scope_id and c.items = [target]
    """,
    "bundles": """
        select segment, level, scope_id, list_sort(antecedent || consequent) as items,
            items as item_names, any_value(basket_count) as basket_count,
            null::bigint as customer_count, min(adjusted_lift) as adjusted_lift,
            min(adjusted_lift_lower) as adjusted_lift_lower,
            sum(consequent_revenue) as revenue, true as is_largest
        from rules where is_significant and not is_redundant
        group by segment, level, scope_id, items
    """,
    "pairs": """
        select segment, level, scope_id, antecedent[1] as item_id, consequent[1] as other_item_id,
            basket_count, confidence, lift
        from rules where length = 2
    """,
    "rule_items": """
        select segment, level, scope_id, rule_id, 'consequent' as side, consequent[1] as item_id
        from rules
    """,
    "rule_trends": """
        select segment, level, scope_id, rule_id, make_date(2024, month, 1) as period_start,
            month - 1 as basket_count, confidence * nullif(month - 1, 0) / 5 as confidence, lift
        from rules, range(1, 7) as months (month) where is_significant
    """,
    "recommendations": """
        select segment, level, scope_id, item_id, other_item_id as recommended_item_id,
            row_number() over (partition by item_id order by lift desc, other_item_id) as rank,
            confidence, lift, 'Bought with ' || item_id as reason
        from pairs where segment = '(all)' and level = 'item' qualify rank <= 10
    """,
    "evaluation": """
        select '(all)' as segment, 'item' as level, method, 10 as k, 20 as test_baskets,
            hit_rate::double as hit_rate, 0.3::double as ndcg, null::double as mrr,
            0.8::double as catalog_coverage
        from (values ('popularity', 0.25), ('rules', 0.55)) as methods (method, hit_rate)
    """,
    "run_summary": f"""
        select segment, level, scope_id, total_baskets, 2 as min_count,
            (select count(*) from items where scope_id = scopes.scope_id) as item_count,
            (select count(*) from rules where scope_id = scopes.scope_id) as rule_count,
            (select count(*) from bundles where scope_id = scopes.scope_id) as bundle_count,
            null::bigint as customer_count,
            (lines * price)::money as revenue, lines + returns as lines_read, lines as lines_used,
            returns as lines_returned, (-returns * price)::money as amount_returned,
            {", ".join(f"0 as lines_{r}, null as amount_{r}" for r in REASONS if r != "returned")},
            '{{"max_length": 3}}' as settings, timestamp '2024-07-01 12:00' as built_at,
            note::varchar as note
        from scopes
    """,
}
OPTIONAL = ("rule_trends", "recommendations", "evaluation")


def build_marts(
    folder: Path, baskets, *, scopes=None, price=None, returns=0, note=None, optional=OPTIONAL
) -> Marts:
    """Marts for `baskets`, plus `scopes`: more baskets by (segment, level)."""
    scope_rows, itemset_rows = [], []
    for (segment, level), rows in {("(all)", "item"): baskets, **(scopes or {})}.items():
        scope_id = md5(repr((segment, level)).encode()).hexdigest()
        scope = {"segment": segment, "level": level, "scope_id": scope_id, "note": note}
        sizes = {"total_baskets": len(rows), "lines": sum(map(len, rows)), "returns": returns}
        scope_rows.append(scope | sizes)
        counts = Counter(
            items for row in rows for k in (1, 2, 3) for items in combinations(sorted(row), k)
        )
        itemset_rows += [
            {"scope_id": scope_id, "items": items, "basket_count": count}
            for items, count in counts.items()
            if count >= 2 or len(items) == 1
        ]
    schema = {"scope_id": pa.string(), "items": pa.list_(pa.string()), "basket_count": pa.int64()}

    database = duckdb.connect()
    database.register("scope_rows", pa.Table.from_pylist(scope_rows))
    database.register("itemset_rows", pa.Table.from_pylist(itemset_rows, pa.schema(schema)))
    database.execute("create type money as decimal(38, 6)")
    database.execute("create table scopes as select *, ?::double as price from scope_rows", [price])
    database.execute("create table counts as from itemset_rows join scopes using (scope_id)")
    folders = {}
    for name, sql in MARTS.items():
        database.execute(f"create table {name} as {sql}")
        if name in optional or name not in OPTIONAL:
            folders[name] = folder / "my [2024] marts" / "level=x" / name
            folders[name].mkdir(parents=True)
            database.table(name).write_parquet(str(folders[name] / "part-00000.snappy.parquet"))
            (folders[name] / "_SUCCESS").touch()
    return Marts(folders)
