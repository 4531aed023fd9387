"""The forms that a table is written in, and the command."""

import csv
import io
import json
import pickle

import lxml.html
import openpyxl
import pytest
from commands import pdfcore as run
from grids import FRUIT, cells, prose, ruled, tables, text
from markdown_it import MarkdownIt
from pdfs import Pdf, one_page
from scans import scan_of

import pdfcore
from pdfcore import Cell, Table

SPANNED = Table.from_cells(
    [
        *(Cell("Fruit", 0, 0, rowspan=2), Cell("Crates", 0, 1, colspan=2), Cell("2023", 1, 1), Cell("2024", 1, 2)),
        *(Cell("Blood\noranges\n\nhand-\npicked", 2, 0), Cell("-4", 2, 2)),
    ],
    header_rows=2,
)
MARKUP = [
    *("a|b", "a\\|b", "ends in \\", "*bold*", "_it_", "`code`", "~~gone~~", "[x](http://example.com)", "![x](y)"),
    *("<script>alert(1)</script>", "</td></table>", "<br>", "<!-- x", "&amp;", "&#65;", "a < b > c", '"q"', "---"),
]


def texts_in(html):
    root = lxml.html.fromstring(html)
    assert {element.tag for element in root.iter()} <= {"table", "thead", "tbody", "tr", "th", "td"}
    return [[cell.text_content() for cell in row] for row in root.iter("tr")]


def test_each_form_of_a_table_with_spans():
    assert SPANNED.to_markdown().splitlines() == [
        "| Fruit | Crates |  |",
        "| --- | --- | --- |",
        "|  | 2023 | 2024 |",
        "| Blood oranges<br>hand-picked |  | -4 |",
    ]
    assert SPANNED.to_html().splitlines() == [
        "<table>",
        '<tr><th rowspan="2">Fruit</th><th colspan="2">Crates</th></tr>',
        "<tr><th>2023</th><th>2024</th></tr>",
        "<tr><td>Blood oranges<br>hand-picked</td><td></td><td>-4</td></tr>",
        "</table>",
    ]
    assert SPANNED.to_csv() == 'Fruit,Crates,\n,2023,2024\n"Blood oranges\nhand-picked",,-4\n'


@pytest.mark.needs("pandas")
def test_pandas():
    frame = SPANNED.to_pandas()
    assert list(frame.columns) == [("Fruit", "Fruit"), ("Crates", "2023"), ("Crates", "2024")]
    assert frame.to_numpy().tolist() == [["Blood oranges\nhand-picked", "", "-4"]]
    assert list(tables(ruled())[0].to_pandas()["Crates"]) == ["120", "45", "7", "310"]
    assert Table.from_rows(FRUIT).to_pandas().shape == (5, 3)


def test_markup_in_a_cell_stays_text():
    rows = [[text, "x"] for text in MARKUP]
    table = tables(ruled(rows, (72, 300, 360)))[0]._replace(header_rows=1)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    assert texts_in(parser.render(table.to_markdown())) == rows
    assert texts_in(table.to_html()) == texts_in(parser.render(table.to_html())) == rows
    assert [row[0].lstrip("'") for row in csv.reader(io.StringIO(table.to_csv()))] == MARKUP


def in_csv(text):
    return next(csv.reader(io.StringIO(Table.from_rows([[text, "x"]]).to_csv())))[0]


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "-1-cmd|' /C calc'!A0", "＝1", '=T("a,b")']
)
def test_csv_holds_no_formula(text):
    assert in_csv(text) == f"'{text}"


@pytest.mark.parametrize("text", ["-4", "-1,234.50", "-0.5%", "+3", "-1e-5", "-$12", "-", "a=b", "(12)", "−7"])
def test_csv_leaves_numbers_alone(text):
    assert in_csv(text) == text


def test_a_table_is_a_value():
    [table] = tables(ruled())
    assert pickle.loads(pickle.dumps(table)) == table == tables(ruled())[0]
    assert repr(table) == "<Table of 5 rows and 3 columns on page 0>"


def test_cells_cannot_overlap():
    assert Table.from_cells([Cell("a", 0, 0, colspan=3), Cell("b", 0, 2)]).rows == [["a", None, "b"]]
    with pytest.raises(ValueError, match="two cells start"):
        Table.from_cells([Cell("a", 0, 0), Cell("b", 0, 0)])


def as_csv(rows):
    return "".join(",".join(row) + "\n" for row in rows)


@pytest.fixture
def report(tmp_path):
    pdf = Pdf()
    pdf.page(ruled(top=640))
    pdf.page(ruled())
    (tmp_path / "report.pdf").write_bytes(pdf.save())
    return tmp_path / "report.pdf"


def test_the_command_joins_pages_unless_told_not_to(report, tmp_path):
    assert run("tables", report) == (0, as_csv(FRUIT + FRUIT[1:]), "")
    assert run("tables", report, "--no-join")[1] == as_csv(FRUIT) + "\n" + as_csv(FRUIT)
    assert run("tables", report, "--pages", "2", "-o", tmp_path / "out.csv")[:2] == (0, "")
    assert (tmp_path / "out.csv").read_text() == as_csv(FRUIT)


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_the_command_writes_each_format(form):
    expected = getattr(Table.from_rows(FRUIT, 1), f"to_{form}")() + "\n"
    assert run("tables", "-", "--format", form, piped=one_page(ruled())) == (0, expected, "")


def test_the_command_is_steered():
    data = one_page(cells(FRUIT))
    assert run("tables", "-", "--strategy", "lines", piped=data)[1] == ""
    assert run("tables", "-", "--columns", "200,280,360", piped=data)[1] == as_csv(row[1:] for row in FRUIT)
    code, _, errors = run("tables", "-", "--columns", "200", piped=data)
    assert (code, "two or more numbers" in errors) == (2, True)


def test_the_command_says_when_it_has_nothing():
    code, out, errors = run("tables", "-", piped=one_page(prose(72, 100, 5)))
    assert (code, out, "no tables were found" in errors) == (0, "", True)
    assert run("tables", "-", piped=b"not a PDF")[:2] == (1, "")


def test_json_has_the_page_the_box_and_the_caption(tmp_path):
    source = one_page(text("Table 1. Fruit", 72, 92) + ruled())
    assert run("tables", "-", "-o", tmp_path / "out.JSON", piped=source) == (0, "", "")
    [table] = json.loads((tmp_path / "out.JSON").read_text())["tables"]
    assert (table["page_number"], table["bbox"], table["caption"]) == (0, [72, 100, 360, 200], "Table 1. Fruit")
    assert (table["rows"], table["header_rows"], table["cells"][0]["bbox"]) == (FRUIT, 1, [72, 100, 200, 120])


def test_the_name_of_the_output_chooses_the_format_unless_one_is_given(report, tmp_path):
    assert run("tables", report, "-o", tmp_path / "out.xlsx", "--numbers")[0] == 0
    assert list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)[:2] == [(*FRUIT[0],), ("Apples", 120, 1.5)]
    assert run("tables", report, "-o", tmp_path / "out.json", "--format", "csv")[0] == 0
    assert (tmp_path / "out.json").read_text() == as_csv(FRUIT + FRUIT[1:])
    assert run("export", report, "-o", tmp_path / "blocks.json")[0] == 0
    blocks = json.loads((tmp_path / "blocks.json").read_text())["blocks"]
    assert [(block["continuation"], block["table"]["caption"]) for block in blocks] == [(None, ""), ("line", "")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["export", "-o", "out.xlsx"], "writes no .xlsx file"),
        (["tables", "-o", "out.ods"], "writes no .ods file"),
        (["tables", "--format", "xlsx"], "name a file with -o"),
        (["tables", "--numbers"], "is for XLSX"),
    ],
)
def test_a_format_that_cannot_be_written_is_refused(report, arguments, cause):
    code, _, errors = run(arguments[0], report, *(report.parent / a if "." in a else a for a in arguments[1:]))
    assert (code, cause in errors, list(report.parent.iterdir())) == (2, True, [report])


@pytest.mark.needs("tesseract")
def test_the_command_reads_the_tables_of_a_scan():
    with pdfcore.open(one_page(cells(FRUIT))) as doc:
        scan = scan_of(doc[0].render(dpi=200).convert("L"))
    assert run("tables", "-", "--ocr", "auto", "--engine", "tesseract", piped=scan)[:2] == (0, as_csv(FRUIT))
