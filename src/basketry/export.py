"""Write each mart as one CSV or Parquet file."""

from pathlib import Path

from basketry.marts import Marts

_SCOPE_ORDER = "segment <> '(all)', segment, level <> 'item', level"

# The order of rows within a scope: the most useful first, and never a tie.
_ROW_ORDER = {
    "items": "basket_count desc, item_id",
    "pairs": "basket_count desc, item_id, other_item_id",
    "itemsets": "length, basket_count desc, items",
    "rules": "place",
    "rule_items": "rule_id, side, item_id",
    "rule_trends": "rule_id, period_start",
    "recommendations": "item_id, rank",
    "evaluation": "hit_rate desc, method",
    "run_summary": "scope_id",
}

_BYTE_ORDER_MARK = "\ufeff"


def file_names(parquet: bool) -> list[str]:
    """Every file that `write_tables` may write in this format."""
    return [_file_name(mart, parquet) for mart in _ROW_ORDER]


def write_tables(marts: Marts, folder: Path, parquet: bool) -> list[Path]:
    """Write every mart into `folder` and return the files. No row passes through Python."""
    paths = []
    for mart in marts.names:
        table = marts.connection.view(mart)
        source = "ranked_rules" if mart == "rules" else mart
        rows = marts.connection.sql(f"from {source} order by {_SCOPE_ORDER}, {_ROW_ORDER[mart]}")
        path = folder.absolute() / _file_name(mart, parquet)
        if parquet:
            rows.select(*table.columns).write_parquet(str(path))
        else:
            # Excel reads UTF-8 only after a byte-order mark, so the first header carries one.
            headers = [_BYTE_ORDER_MARK + table.columns[0], *table.columns[1:]]
            cells = [
                f'{_cell(column, kind.id)} as "{header}"'
                for column, kind, header in zip(table.columns, table.types, headers, strict=True)
            ]
            rows.select(", ".join(cells)).write_csv(str(path), header=True)
        paths.append(path)
    return paths


def _file_name(mart: str, parquet: bool) -> str:
    return f"{mart}.parquet" if parquet else f"{mart}.csv"


def _cell(column: str, kind: str) -> str:
    """SQL for a column as a spreadsheet should get it."""
    if kind == "list":
        return f'to_json("{column}")::varchar'
    if kind == "varchar":
        # A leading apostrophe keeps a spreadsheet from running the text as a formula.
        return rf"""regexp_replace("{column}", '^[-+=@\t\r\n]', '''\0')"""
    return f'"{column}"'
