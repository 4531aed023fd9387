"""Statements, invoices and filings, as real producers set them."""

import pytest
from grids import FRUIT, PROSE, across, cells, grid, prose, rows_of, ruled, tables, text
from pdfs import one_page
from producers import chromium, each_of, weasyprint

import pdfcore

STYLE = """<style>body { font: 12px 'Liberation Sans'; margin: 40px } table { border-collapse: collapse; width: 100% }
td, th { padding: 2px 8px; vertical-align: top; text-align: left } .n { text-align: right }</style>"""
TEXT = f"<p>{PROSE.capitalize()}.</p>"


def html_table(rows, numeric_from=1, style=""):
    lines = []
    for number, row in enumerate(rows):
        tag = "td" if number else "th"
        lines.append("".join(f"<{tag} class={'n' * (i >= numeric_from) or 't'}>{cell}" for i, cell in enumerate(row)))
    return f"<table style='{style}'><tr>{'<tr>'.join(lines)}</table>"


def found(producer, html):
    with pdfcore.open(producer(STYLE + html, **({"tagged": False} if producer is chromium else {}))) as doc:
        return doc.tables


def flat(table):
    return [[cell and " ".join(cell.split()) for cell in row] for row in table.rows]


ITEMS = [
    ["Description", "Qty", "Unit price", "Amount"],
    ["Mooring rope", "2", "$185.00", "$370.00"],
    ["Deck oil", "12", "$9.50", "$114.00"],
    ["Delivery", "1", "$45.00", "$45.00"],
]


@each_of(chromium, weasyprint)
@pytest.mark.parametrize("count", [2, 4])
def test_the_items_of_an_invoice_are_a_table_and_its_addresses_are_not(producer, count):
    parties = [
        ["Bill to", "Ship to"],
        ["Ada Lovell<br>4 Pier Road<br>Whitby", "Lifeboat Shed<br>Slip Lane<br>Staithes"],
    ]
    [table] = found(producer, f"<h1>Invoice</h1>{html_table(parties, 2)}<br>{html_table(ITEMS[:count])}{TEXT}")
    assert (table.rows, table.header_rows) == (ITEMS[:count], 1)


@each_of(chromium, weasyprint)
def test_stacked_tables_with_other_columns_stay_apart(producer):
    years = [["Harbour", *map(str, range(2019, 2025))]]
    years += [[town, *(f"{7 * i + len(town)}.5" for i in range(6))] for town in ("Whitby", "Staithes", "Filey")]
    assert [table.rows for table in found(producer, TEXT + html_table(ITEMS) + "<br>" + html_table(years))] == [
        ITEMS,
        years,
    ]


LEDGER = [
    ["Date", "Details", "Debit", "Credit", "Balance"],
    ["01 May", "Opening balance", "", "", "500.00"],
    ["03 May", "Chandlery Whitby<br>Card 1180", "42.10", "", "457.90"],
    ["08 May", "Transfer from A Lovell<br>Mooring fee<br>Ref 2291", "", "120.00", "577.90"],
    ["09 May", "Account fee", "4.00", "", "573.90"],
    ["21 May", "Fuel dock<br>Card 1180", "80.00", "", "493.90"],
]


@each_of(chromium, weasyprint)
@pytest.mark.parametrize("place", ["top", "bottom"])
def test_an_entry_keeps_its_amounts_on_its_first_line_or_its_last(producer, place):
    style = f"<style>td {{ padding: 0 8px }} td.n {{ vertical-align: {place} }}</style>"
    [table] = found(producer, style + TEXT + html_table(LEDGER, 2))
    assert flat(table) == [[cell.replace("<br>", " ") for cell in row] for row in LEDGER]


@each_of(chromium, weasyprint)
def test_a_statement_with_sections_signs_and_group_headings(producer):
    def figures(*amounts, sign=""):
        parts = [(amount.removesuffix(")"), ")" * amount.endswith(")")) for amount in amounts]
        return "".join(
            f"<td>{sign}<td class=n style='padding-right: 0'>{a}<td style='padding: 0'>{b}" for a, b in parts
        )

    centred = "style='text-align: center; border-bottom: 1px solid'"
    html = (
        f"{TEXT}<p><b>Statement of Income</b><br>(in thousands)</p><table style='border-collapse: separate'>"
        f"<tr><td><th colspan=6 {centred}>Quarter<th colspan=6 {centred}>Year to date"
        f"<tr><td>{f'<th colspan=3 {centred}>2024<th colspan=3 {centred}>2023' * 2}<tr><td>Income:"
        f"<tr><td>Harbour dues{figures('1,200', '1,100', '4,800', '4,100', sign='$')}"
        f"<tr><td>Refunds{figures('(70)', '(65)', '(310)', '(1,205)')}"
        f"<tr><td><b>Total income</b>{figures('1,130', '1,035', '4,490', '2,895')}<tr><td>Costs:"
        f"<tr><td>Dredging{figures('400', '360', '1,500', '1,420')}"
        f"<tr><td><b>Net income</b>{figures('730', '675', '2,990', '1,475', sign='$')}</table>"
    )
    [table] = found(producer, html)
    assert (table.header_rows, table.caption) == (2, "Statement of Income\n(in thousands)")
    assert [(cell.text, cell.column, cell.colspan) for cell in table.cells[1:3]] == [
        ("Quarter", 1, 2),
        ("Year to date", 3, 2),
    ]
    assert [row[0] for row in table.rows[2:]] == [
        "Income:",
        "Harbour dues",
        "Refunds",
        "Total income",
        "Costs:",
        "Dredging",
        "Net income",
    ]
    assert table.rows[3:5] == [
        ["Harbour dues", "$ 1,200", "$ 1,100", "$ 4,800", "$ 4,100"],
        ["Refunds", "(70)", "(65)", "(310)", "(1,205)"],
    ]


def test_a_header_that_is_boxed_apart_from_its_rows():
    [table] = tables(ruled(FRUIT[:1]) + cells(FRUIT[1:], top=130, step=14))
    assert (table.rows, table.header_rows) == (FRUIT, 1)


def test_a_note_among_the_first_rows_leaves_the_header_in_place():
    xs, note = (72, 160, 260, 340, 420), "Customer asked that the next three be packed together"
    rows = [["Date", "Part", "State", "Cost", "Duty"]]
    rows += [[f"0{day}/04/2025", f"P-1{day}", "Sent", f"${day}10.40", f"${day}.75"] for day in range(1, 6)]
    content = cells(rows[:3], xs, step=16) + text(note, 150, 162) + cells(rows[3:], xs, 164, 16)
    [table] = tables(content)
    assert ([row for row in table.rows if note not in row], table.header_rows) == (rows, 1)


@pytest.mark.parametrize("draw", [ruled, cells])
def test_no_data_row_is_promoted_to_a_header(draw):
    [table] = tables(draw(FRUIT[1:]))
    assert table.header_rows == 0
    assert table.to_markdown().startswith("|  |  |  |\n| --- | --- | --- |\n| Apples | 120 | 1.50 |")
    assert all(chunk.text.startswith("|  |  |  |") for chunk in pdfcore.chunk(one_page(draw(FRUIT[1:])), max_tokens=45))


def test_numbers_that_only_a_space_parts_are_in_two_columns():
    rows = [["Town", "2016", "Change"], *([town, str(10 + i), f"-{50 + i}.5"] for i, town in enumerate("ABCDE"))]
    content = cells([rows[0][:1]]) + text("2016", 189, 114) + text("Change", 216, 114)
    content += cells([[town, f"{count} {change}"] for town, count, change in rows[1:]], (72, 196), 120)
    assert rows_of(content) == [rows]


@pytest.mark.parametrize("label", ["{} " + ". " * 20, "{}" + "." * 30, "{} " + "." * 25])
def test_leaders_are_no_part_of_a_cell(label):
    rows = [FRUIT[0], *([label.format(name), *figures] for name, *figures in FRUIT[1:])]
    assert rows_of(cells(rows, (72, 280, 360))) == [FRUIT]


@pytest.mark.parametrize("ellipsis", ["...", " …", " ….", "……"])
def test_an_ellipsis_is_no_leader(ellipsis):
    rows = [FRUIT[0], *([name + ellipsis, *figures] for name, *figures in FRUIT[1:])]
    assert rows_of(cells(rows, (72, 280, 360))) == [rows]


def test_a_label_at_the_middle_of_its_rows_spans_them():
    rows = [["", "Crop", "Yield"], *(["", crop, f"{i}.5"] for i, crop in enumerate(["Oats", "Rye"] * 2, 1))]
    content = cells(rows, step=14) + across([103, 118, 146, 174]) + text("North", 76, 135) + text("South", 76, 163)
    [table] = tables(content)
    assert [(cell.text, cell.row, cell.rowspan) for cell in table.cells if cell.rowspan > 1] == [
        ("North", 1, 2),
        ("South", 3, 2),
    ]


def test_an_underline_parts_no_rows():
    content = (
        grid((72, 130, 400), (100, 160, 180))
        + cells([["Harvest"]])
        + cells([["Frost", "A cold night"]], (72, 130), 160)
    )
    content += prose(136, 114, 4, 50) + across([116, 128, 140], (136, 385))
    assert [row[0] for row in rows_of(content)[0]] == ["Harvest", "Frost"]


@pytest.mark.parametrize(
    ("lines", "caption"),
    [
        (["Table 3. Sales of fruit"], "Table 3. Sales of fruit"),
        (["Table 3. Sales of fruit", "(in thousands of crates)"], "Table 3. Sales of fruit\n(in thousands of crates)"),
        (["It was a good year. Sales were as follows (in millions):"], "Sales were as follows (in millions):"),
        (["Table 3 shows that it was a good year for all."], ""),
        ([], ""),
    ],
)
def test_the_caption_above_a_table(lines, caption):
    above = "".join(text(line, 72, 92 - 12 * number) for number, line in enumerate(reversed(lines)))
    assert [table.caption for table in tables(above + ruled())] == [caption]


def test_a_caption_under_a_table_is_not_that_of_the_next():
    content = ruled() + text("Table 1: Spring", 72, 214) + ruled(top=240) + text("Table 2: Autumn", 72, 354)
    assert [table.caption for table in tables(content)] == ["Table 1: Spring", "Table 2: Autumn"]
