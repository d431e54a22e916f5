"""Workbooks: xlsx, xlsb, xls and ods."""

from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from basketry.reading.formats.source import Source
from basketry.reading.interface import InputError, ReadOptions, listing


def read_excel(path: Path, options: ReadOptions, choices: list[str]) -> Source:
    try:
        with path.open("rb") as file:
            # Calamine reports merged cells in every format but OpenDocument.
            merges = b"opendocument" not in file.read(100)
            file.seek(0)
            workbook = CalamineWorkbook.from_filelike(file)
        names = _sheet_names(workbook, options.sheet)
        sheets = (workbook.get_sheet_by_name(name, load_merged_cells=merges) for name in names)
        # The first sheet is often a cover or a summary.
        sheet = max(sheets, key=lambda sheet: sheet.height)
        values = sheet.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise InputError(
            f"{path.name} cannot be read as a workbook ({error}). "
            "Unpack it if it is an archive, or save it again without a password."
        ) from error
    # An order number merged down its lines is stored in the top cell only.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else []:
        for row in values[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = values[top][left]
    others = [name for name in workbook.sheet_names if name != sheet.name]
    unread = f"; not read: {listing(others)}" if others else ""
    choices.append(f"Sheet: {sheet.name!r}{unread} (--sheet)")
    mark = "," if options.decimal == "comma" else "."
    rows = ([_text(value, mark) for value in row] for row in values)
    return Source(enumerate(rows, start=1), usual_decimal="point")


def _sheet_names(workbook: CalamineWorkbook, wanted: str | None) -> list[str]:
    """The sheet asked for, or else the visible ones."""
    if wanted is None:
        names = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    else:
        names = [name for name in workbook.sheet_names if name.casefold() == wanted.casefold()]
    if not names:
        raise InputError(f"Pass --sheet with one of these: {listing(workbook.sheet_names)}.")
    return names


def _text(value: object, decimal_mark: str) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else str(value).replace(".", decimal_mark)
    return str(value)
