"""Tables that real producers wrote."""

import re
import subprocess

import docx
import openpyxl
import pytest
from grids import FRUIT, PROSE, check

import pdfcore

LEDGER = [["Item", "Count", "Change"], *([f"Lot number {i}", str(i * 37 % 500), f"-{i % 9}.5"] for i in range(1, 91))]
NOTES = [["Term", "Meaning", "Since"], ["Harvest", PROSE.capitalize(), "1990"], ["Frost", PROSE[:90].title(), "2004"]]


def add_table(document, rows, style):
    document.add_paragraph(PROSE.capitalize() + ".")
    table = document.add_table(len(rows), len(rows[0]), style)
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


def flat(table):
    return [[text and " ".join(text.split()) for text in row] for row in table.rows]


STYLES = ["Table Grid", "Normal Table", "Light Shading", "Light List", "Medium Shading 1", "Medium Grid 3"]


@pytest.fixture(scope="module", params=["false", "true"], ids=["untagged", "tagged"])
def written(request, tmp_path_factory):
    """The folder of the PDFs that LibreOffice makes."""
    folder = tmp_path_factory.mktemp("written")
    documents = {name: docx.Document() for name in [*STYLES, "spans", "long"]}
    for style in STYLES:
        add_table(documents[style], FRUIT, style)
        add_table(documents[style], NOTES, style)
    table = add_table(documents["spans"], [["Fruit", "Sold", ""], ["", "Crates", "Price"], *FRUIT[1:]], "Table Grid")
    table.cell(0, 0).merge(table.cell(1, 0))
    table.cell(0, 1).merge(table.cell(0, 2))
    header = add_table(documents["long"], LEDGER, "Table Grid").rows[0]
    header._tr.get_or_add_trPr().append(docx.oxml.OxmlElement("w:tblHeader"))
    for name, document in documents.items():
        document.save(folder / f"{name}.docx")
    book = openpyxl.Workbook()
    book.active.column_dimensions["A"].width = 20
    for row in LEDGER:
        book.active.append(row)
    book.save(folder / "sheet.xlsx")
    target = f'pdf:writer_pdf_Export:{{"UseTaggedPDF":{{"type":"boolean","value":"{request.param}"}}}}'
    profile = f"-env:UserInstallation={(tmp_path_factory.getbasetemp() / 'tables-profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", target, *folder.iterdir()], cwd=folder, check=True
    )
    with pdfcore.open(folder / "long.pdf") as doc:
        assert bool(doc.structure_tree) == (request.param == "true")
    return folder


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.needs("soffice")
def test_the_table_styles_of_a_word_processor(written, style):
    with pdfcore.open(written / f"{style}.pdf") as doc:
        assert list(map(flat, doc.tables)) == [FRUIT, [[text.strip() for text in row] for row in NOTES]]


@pytest.mark.needs("soffice")
def test_merged_cells(written):
    with pdfcore.open(written / "spans.pdf") as doc:
        assert list(map(flat, doc.tables)) == [[["Fruit", "Sold", None], [None, "Crates", "Price"], *FRUIT[1:]]]


@pytest.mark.parametrize("name", ["long", "sheet"])
@pytest.mark.needs("soffice")
def test_a_table_of_several_pages(written, name):
    with pdfcore.open(written / f"{name}.pdf") as doc:
        assert len(doc) > 1
        assert list(map(flat, doc.tables)) == [LEDGER]


def test_a_report_that_runs_on_without_a_header(corpus):
    with pdfcore.open(corpus / "books" / "ca-warn-report.pdf") as doc:
        notices, summary = doc.tables
        dated = sum(len(re.findall(r"^(?:\d\d/\d\d/\d{4}\s+){3}", page.extract_text(), re.M)) for page in doc)
    assert (notices.column_count, notices.header_rows, notices.row_count) == (7, 1, dated + 1)
    assert {cell.page_number for cell in notices.cells} == set(range(15))
    assert all(re.fullmatch(r"\d\d/\d\d/\d{4}", text) for row in notices.rows[1:] for text in row[:3])
    assert summary.rows[-1][0] == "Total"


@pytest.mark.parametrize(
    ("name", "pages"),
    [("freeculture", [90, 181, 182, 182, 182]), ("tracemonkey", [7, 11]), ("federal-register-2020-17221", [4, 5])],
)
def test_no_prose_is_taken_for_a_table(corpus, name, pages):
    with pdfcore.open(corpus / "books" / f"{name}.pdf") as doc:
        assert [page.page_number for page in doc for _ in page.tables] == pages


@pytest.mark.parametrize("folder", ["tables", "structure"])
def test_no_word_is_lost_or_doubled(corpus, folder):
    count = 0
    for path in sorted((corpus / folder).glob("*.pdf")):
        with pdfcore.open(path) as doc:
            for page in doc:
                for table in page.tables:
                    check(page, table)
                    count += 1
    assert count > 30
