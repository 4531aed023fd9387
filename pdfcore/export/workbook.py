"""Tables as an XLSX workbook, with a sheet for each."""

from collections.abc import Iterable
from datetime import datetime
from math import isnan
from typing import Any, BinaryIO

from pdfcore.errors import LimitError
from pdfcore.extras import require
from pdfcore.printed_numbers import read_numbers
from pdfcore.table import Table, unwrap

LONGEST_TEXT = 32_767  # characters that a cell of XLSX holds
WIDEST_COLUMN = 60  # characters; longer text wraps


def write_workbook(tables: Iterable[Table], file: BinaryIO, *, numbers: bool = False) -> None:
    """Writes XLSX (extra ``xlsx``). Every cell is text, and none a formula, except for amounts with ``numbers``.

    A caption is a note on its sheet's first cell.
    """
    workbook = require("xlsxwriter", "xlsx", "XLSX output").Workbook(file, {"in_memory": True})
    workbook.set_properties({"created": datetime(1980, 1, 1)})  # so that the same tables give the same bytes
    text = {"text_wrap": True, "valign": "top", "num_format": "@"}
    formats = [workbook.add_format(style) for style in (text, text | {"bold": True}, {}, {"num_format": "0.0#%"})]
    for number, table in enumerate(tables, 1):
        page = "" if table.page_number is None else f" (page {table.page_number + 1})"
        _fill(workbook.add_worksheet(f"Table {number}{page}"), table, numbers, *formats)
    workbook.close()


def _fill(sheet: Any, table: Table, numbers: bool, body: Any, header: Any, amount: Any, percentage: Any) -> None:
    values = read_numbers(table.cells, table.header_rows) if numbers else {}
    widths = [1] * table.column_count
    for cell in table.cells:
        text, row, column = unwrap(cell.text), cell.row, cell.column
        style = header if row < table.header_rows else body
        if len(text) > LONGEST_TEXT:
            raise LimitError(f"a cell of {sheet.name} has {len(text)} characters, and XLSX holds {LONGEST_TEXT}")
        if cell.rowspan > 1 or cell.colspan > 1:
            sheet.merge_range(row, column, row + cell.rowspan - 1, column + cell.colspan - 1, "", style)
        if (value := values.get((row, column))) is not None and not isnan(value):
            sheet.write_number(row, column, value, percentage if "%" in text else amount)
        elif text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for the XML of styled text
            sheet.write_rich_string(row, column, text[0], body, text[1:], style)
        elif text:
            sheet.write_string(row, column, text, style)
        if cell.colspan == 1:
            widths[column] = max(widths[column], min(len(text), WIDEST_COLUMN))
    for column, width in enumerate(widths):
        sheet.set_column(column, column, width + 2)
    if table.caption:
        sheet.write_comment(0, 0, table.caption)
