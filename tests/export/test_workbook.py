"""Tables as XLSX, read back by another library."""

import io

import openpyxl
import pytest

from pdfcore import Cell, LimitError, Table
from pdfcore.export import write_workbook


def written(*tables, **options):
    file = io.BytesIO()
    write_workbook(tables, file, **options)
    return file.getvalue()


def sheets(*tables, **options):
    return openpyxl.load_workbook(io.BytesIO(written(*tables, **options))).worksheets


def test_text_stays_text():
    texts = ["=A1*2", "{=SUM(A1)}", "007", "1.50", "https://example.org", "<r>x</r>", "a & <b>", "TRUE"]
    [sheet] = sheets(Table.from_rows([texts]))
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet[1]] == [(text, "s", None) for text in texts]


def test_each_table_has_a_sheet_with_its_spans_and_caption():
    spanning = Table.from_cells([Cell("Sold", 0, 0, colspan=2), Cell("1", 1, 0), Cell("2", 1, 1)], 1, page_number=4)
    first, second = sheets(spanning._replace(caption="Table 1. Sales"), Table.from_rows([["x"]]))
    assert (first.title, second.title) == ("Table 1 (page 5)", "Table 2")
    assert (list(map(str, first.merged_cells.ranges)), first["A1"].value) == (["A1:B1"], "Sold")
    assert first["A1"].comment.text == "Table 1. Sales"


def test_amounts_are_numbers_on_request():
    [sheet] = sheets(Table.from_rows([["Item", "2024"], ["Tax", "(1,200.50)"], ["Rate", "12%"]], 1), numbers=True)
    assert list(sheet.values) == [("Item", "2024"), ("Tax", -1200.5), ("Rate", 0.12)]


def test_the_same_tables_give_the_same_bytes():
    assert written(Table.from_rows([["x"]])) == written(Table.from_rows([["x"]]))


def test_a_cell_that_is_too_long_is_refused_and_not_cut():
    with pytest.raises(LimitError, match="XLSX holds 32767"):
        written(Table.from_rows([["x" * 40_000]]))
