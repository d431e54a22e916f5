"""Workbooks: xlsx, xlsb, xls and ods."""

import re
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from basketry.reading import names
from basketry.reading.interface import InputError, ReadOptions, listing
from basketry.reading.sources import Source, Workspace


def read_workbook(path: Path, options: ReadOptions, space: Workspace) -> Source:
    try:
        with path.open("rb") as file:
            # Calamine reports merged cells in every format but OpenDocument.
            merges = b"opendocument" not in file.read(100)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
        wanted = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if options.sheet:
            wanted = [name for name in book.sheet_names if names.find(options.sheet, [name])]
        if not wanted:
            raise InputError(f"Pass --sheet with one of these: {listing(book.sheet_names)}.")
        # The first sheet is often a cover or a summary.
        sheets = (book.get_sheet_by_name(name, load_merged_cells=merges) for name in wanted)
        sheet = max(sheets, key=lambda sheet: sheet.height)
        values = sheet.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise InputError(f"The workbook is damaged or has a password: {error}.") from error
    # An order number merged down its lines is stored in the top cell only.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else []:
        for row in values[top + 1 : bottom + 1]:
            row[left : left + 1] = values[top][left : left + 1]
    others = [name for name in book.sheet_names if name != sheet.name]
    unread = f"; not read: {listing(others)}" if others else ""
    space.choices.append(f"Sheet: {sheet.name!r}{unread} (--sheet)")

    def text(value: object) -> str:
        if not isinstance(value, float):
            return str(value)
        if value.is_integer():
            # A spreadsheet keeps 15 digits.
            return str(int(value)) if abs(value) < 1e15 else f"{value:.14e}"
        # Among cells of text, 1.125 could be taken for thousands, and 1.1250 cannot.
        exact = re.sub(r"\.\d{3}$", r"\g<0>0", repr(value))
        return exact.replace(".", ",") if options.decimal == "comma" else exact

    def types(first_row: int) -> dict[int, str]:
        columns = enumerate(zip(*values[first_row - 1 :], strict=True))
        kinds = {index: {type(value) for value in cells if value != ""} for index, cells in columns}
        return {index: "DOUBLE" for index in kinds if kinds[index] <= {int, float}}

    return Source(lambda: enumerate((list(map(text, row)) for row in values), start=1), types)
