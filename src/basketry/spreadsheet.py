"""Keeps exported text from being run as a formula by a spreadsheet."""

# Spreadsheets in East Asian locales also take the full-width forms.
_FORMULA_START = r"[-+=@\x{ff0d}\x{ff0b}\x{ff1d}\x{ff20}]"
# Where the list separator is a semicolon or a tab, a spreadsheet ignores the quotes around a
# comma-separated cell, and starts a new cell at each of these.
_CELL_START = r"(?:^|[;\t\r\n])"
_PADDING = r'[\pZ"]*'


def cell(column: str, kind: str) -> str:
    """DuckDB SQL for a column as a CSV file should hold it. `kind` is its type's id."""
    value = '"' + column.replace('"', '""') + '"'
    if kind == "list":
        # JSON escapes tabs and line ends, and can escape a semicolon without changing the item.
        return rf"replace(to_json({value})::varchar, ';', '\u003b')"
    if kind == "varchar":
        # An apostrophe in front makes it text.
        formula = f"({_CELL_START}{_PADDING})({_FORMULA_START})"
        guarded = rf"regexp_replace({value}, '{formula}', '\1''\2', 'g')"
        guarded = rf"regexp_replace({guarded}, '^[\t\r\n]', '''\0')"
        # The patterns are slow, and most text is a single cell that starts with a letter or digit.
        breaks = " or ".join(f"contains({value}, chr({ord(mark)}))" for mark in ";\t\r\n")
        is_plain = (
            f"({value} between '0' and '9~' or {value} between 'A' and 'z~') and not ({breaks})"
        )
        return f"if({is_plain}, {value}, {guarded})"
    return value
