"""Workbooks: xlsx, xlsb, xls and ods."""

from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from basketry.reading.formats.source import Source
from basketry.reading.interface import InputError, ReadOptions, listing


def read_excel(path: Path, options: ReadOptions, choices: list[str]) -> Source:
    try:
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        sheet = _choose_sheet(workbook, options.sheet)
        values = sheet.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise InputError(
            f"{path.name} cannot be read as a workbook ({error}). "
            "Unpack it if it is an archive, or save it again without a password."
        ) from error
    others = [name for name in workbook.sheet_names if name != sheet.name]
    unread = f"; not read: {listing(others)}" if others else ""
    choices.append(f"Sheet: {sheet.name!r}{unread} (--sheet)")
    mark = "," if options.decimal == "comma" else "."
    rows = ([_text(value, mark) for value in row] for row in values)
    return Source(enumerate(rows, start=1), usual_decimal="point")


def _choose_sheet(workbook: CalamineWorkbook, wanted: str | None) -> CalamineSheet:
    """The sheet asked for, or the longest visible one: the first is often a cover or a summary."""
    if wanted is None:
        names = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    else:
        names = [name for name in workbook.sheet_names if name.casefold() == wanted.casefold()]
    if not names:
        raise InputError(f"Pass --sheet with one of these: {listing(workbook.sheet_names)}.")
    return max(map(workbook.get_sheet_by_name, names), key=lambda sheet: sheet.height)


def _text(value: object, decimal_mark: str) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else str(value).replace(".", decimal_mark)
    return str(value)
