"""Tables that run over pages."""

import pytest
from grids import FRUIT, cells, prose, ruled, text
from pdfs import Pdf

import pdfcore

MORE = [["Quinces", "9", "4.00"], ["Figs", "14", "5.20"], ["Limes", "60", "0.30"]]
AT_FOOT = ruled(top=620)


def joined(*pages):
    pdf = Pdf()
    for number, content in enumerate(pages, 1):
        pdf.page(text("Growers' yearbook", 72, 40) + content + text(f"Page {number}", 290, 765))
    with pdfcore.open(pdf.save()) as doc:
        return doc.tables


@pytest.mark.parametrize("draw", [ruled, cells])
@pytest.mark.parametrize("header", [FRUIT[:1], []], ids=["repeated header", "no header"])
def test_parts_are_joined(draw, header):
    [table] = joined(draw(FRUIT, top=620), draw(header + MORE))
    assert (table.rows, table.header_rows, table.page_number) == (FRUIT + MORE, 1, 0)
    assert [cell.page_number for cell in table.cells] == [0] * 15 + [1] * 9


def test_a_caption_may_say_that_it_goes_on():
    [table] = joined(AT_FOOT, text("Table 1 (continued)", 72, 90) + ruled(FRUIT[:1] + MORE))
    assert table.rows == FRUIT + MORE


def test_facing_pages_have_other_margins():
    assert len(joined(AT_FOOT, ruled(MORE, (112, 240, 320, 400)))) == 1


STATEMENT = [["Day", "Payee", "Out", "In", "Balance"]]
STATEMENT += [[f"{day} May", "Orchard", f"{day}.50", "", f"{90 - day}.25"] for day in range(1, 9)]
STATEMENT[2][2:4] = "", "70.00"


@pytest.mark.parametrize("credit", [True, False], ids=["debits and credits take turns", "no credits"])
def test_a_statement_keeps_its_columns_on_a_page_without_its_header(credit):
    rows, xs = [list(row) for row in STATEMENT], (72, 140, 260, 330, 400)
    if credit:
        rows[6][2:4] = "", "12.00"
    [table] = joined(cells(rows[:5], xs, top=620), cells(rows[5:], xs))
    assert table.rows == rows


APART = {
    "a new caption": [AT_FOOT, text("Table 2. Imports", 72, 90) + ruled()],
    "text after the first": [ruled(top=540) + prose(72, 670, 3), ruled()],
    "text before the second": [AT_FOOT, prose(72, 90, 3) + ruled(top=140)],
    "room left on the page": [ruled(), ruled(MORE)],
    "other columns": [AT_FOOT, ruled(MORE, (72, 130, 400, 540))],
    "fewer columns": [AT_FOOT, ruled([row[:2] for row in MORE], (72, 200, 360))],
    "another header": [AT_FOOT, ruled([["Import", "Tons", "Duty"], *MORE])],
    "a page between": [AT_FOOT, "", ruled()],
}


@pytest.mark.parametrize("name", APART)
def test_other_tables_stay_apart(name):
    assert len(joined(*APART[name])) == 2
