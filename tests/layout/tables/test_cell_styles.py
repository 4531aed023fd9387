"""Cells keep their styles and links, in every form that a table is written in."""

import pickle

import pytest
from markdown_it import MarkdownIt
from pdfs import Pdf, show
from producers import chromium, each_of, soffice, typst, weasyprint

import pdfcore
from pdfcore import Cell, Run, Table

HTML = """<style>td, th { border: 1px solid; padding: 8px }</style>
<table border="1" cellpadding="8" style="border-collapse: collapse">
<tr><th>Item<th>Rate<sup>a</sup><th>Terms
<tr><td><b>Total</b><td>24.91<sup>2</sup><td>see <a href="https://example.com/a?b=1&c=2">the site</a>
<tr><td><i>Berth</i> fee<td><s>120</s> 145<td>10<sup>−12</sup>
<tr><td>Slipway<td><s>40</s><td><a href="file:///etc/terms">none</a></table>"""
MARKDOWN = """| Item | Rate<sup>a</sup> | Terms |
| --- | --- | --- |
| **Total** | 24.91<sup>2</sup> | see [the site](https://example.com/a?b=1&c=2) |
| *Berth* fee | ~~120~~ 145 | 10<sup>-12</sup> |
| Slipway | ~~40~~ | none |"""


def cell(*runs, row=1, **named):
    return Cell("".join(run.text for run in runs), row, 0, runs=runs, **named)


def table_of(*runs):
    return Table.from_cells([Cell("Head", 0, 0), cell(*runs)], 1)


def ruled(rows, fonts, link="", pages=1):
    """Pages with the same grid. `fonts` has a font's name for each row."""
    pdf = Pdf()
    bottom = 700 - 20 * len(rows)
    content = "".join(f"72 {y} m 372 {y} l S " for y in range(bottom, 701, 20))
    content += "".join(f"{x} {bottom} m {x} 700 l S " for x in (72, 222, 372))
    for number, (row, font) in enumerate(zip(rows, fonts, strict=True)):
        content += "".join(show(text, x, 686 - 20 * number, 10, font) for text, x in zip(row, (76, 226), strict=True))
    named = {name: f"<< /Type /Font /Subtype /Type1 /BaseFont /{face} >>" for name, face in FACES.items()}
    action = f"/A << /S /URI /URI ({link}) >>"
    for _ in range(pages):
        annotations = f"/Annots [<< /Subtype /Link /Rect [224 662 300 678] {action} >>]" if link else ""
        pdf.page(content, fonts=named, entries=annotations)
    return pdf.save()


FACES = {"R": "Helvetica", "B": "Helvetica-Bold", "C": "Courier"}
ROWS = [["Item", "Cost"], ["Berth", "Terms"], ["Total", "145"]]


@each_of(chromium, soffice, weasyprint)
def test_a_printed_table(producer):
    data = producer(HTML)
    (table,) = pdfcore.open(data).tables
    assert table.rows[1][1] == "24.91²"
    assert table.to_markdown() == pdfcore.to_markdown(data).strip() == MARKDOWN
    assert [chunk.text for chunk in pdfcore.chunk(data)] == [MARKDOWN]


@pytest.mark.needs("typst")
def test_a_table_of_typst():
    data = typst('#table(columns: 2)[*A*][*B*][Rate][412#super[1]][#strike[old] new][#link("https://a.org")[go]]')
    assert pdfcore.to_markdown(data).splitlines()[2:] == [
        "| Rate | 412<sup>1</sup> |",
        "| ~~old~~ new | [go](https://a.org) |",
    ]


def test_a_bold_header_is_in_the_runs_and_not_in_the_markdown():
    (table,) = pdfcore.open(ruled(ROWS, "BRB")).tables
    assert [one.runs for one in table.cells[::2]] == [(Run("Item", bold=True),), (), (Run("Total", bold=True),)]
    assert table.to_markdown() == "| Item | Cost |\n| --- | --- |\n| Berth | Terms |\n| **Total** | **145** |"
    assert "<th>Item</th>" in table.to_html()
    assert "<td><b>Total</b></td>" in table.to_html()


def test_a_header_that_is_partly_bold_says_so():
    table = Table.from_cells([cell(Run("Name", bold=True), row=0), Cell("Ann", 0, 1)])
    assert table.to_markdown().startswith("| **Name** | Ann |")


@pytest.mark.parametrize("fonts", ["BBB", "CCC", "RCC"])
def test_the_font_of_a_whole_table_is_no_style(fonts):
    (table,) = pdfcore.open(ruled(ROWS, fonts)).tables
    assert [one.runs for one in table.cells] == [()] * 6


def test_joined_tables_keep_their_runs():
    (table,) = pdfcore.open(ruled(ROWS, "BRB", "https://example.com", pages=2)).tables
    assert table.to_markdown().count("| Berth | [Terms](https://example.com) |\n| **Total** | **145** |") == 2


def test_the_cache_keeps_runs(tmp_path):
    data = ruled(ROWS, "BRB", "https://example.com")
    fresh, cached = (pdfcore.convert(data, cache=tmp_path).blocks[0].table for _ in range(2))
    assert list(tmp_path.iterdir())
    assert cached == fresh
    assert cached.cells[3].runs == (Run("Terms", link="https://example.com"),)


def test_a_slice_of_a_styled_table_finds_its_words():
    result = pdfcore.convert(ruled(ROWS, "BRB", "https://example.com/Total/145"))
    for piece in ("Terms", "Total", "145"):
        start = result.markdown.rindex(piece)
        assert [word.text for word in result.locate(start, start + len(piece))] == [piece]


def test_runs_are_outside_the_tuple():
    styled = cell(Run("40", strikeout=True))
    assert len(styled) == 7
    assert pickle.loads(pickle.dumps(styled)) == styled != Cell(*styled)
    assert styled._replace(row=5).runs == styled.runs


def test_a_text_that_a_program_replaced_is_written_plain():
    table = Table.from_cells([Cell("Head", 0, 0), cell(Run("40", strikeout=True))._replace(text="50")])
    assert table.to_markdown().endswith("| 50 |")


@pytest.mark.parametrize(
    ("runs", "html"),
    [
        ([Run("well-\nknown\n\nfact", bold=True)], "<b>well-known<br>fact</b>"),
        ([Run("old", strikeout=True), Run("\nnew")], "<del>old</del> new"),
        ([Run("<i>*a|b*", bold=True)], "<b>&lt;i&gt;*a|b*</b>"),
        ([Run("5"), Run("⁻³", superscript=True)], "5<sup>-3</sup>"),
        ([Run("go", link='https://a.org/"|>')], '<a href="https://a.org/%22%7C%3E">go</a>'),
        ([Run("go", link="javascript:alert(1)")], "go"),
    ],
)
def test_markdown_and_html_say_the_same(runs, html):
    table = table_of(*runs)
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(table.to_markdown())
    assert f"<td>{html}</td>" in table.to_html()
    assert f"<td>{html}</td>" in rendered.replace("strong>", "b>").replace("<s>", "<del>").replace("</s>", "</del>")


def test_a_pipe_in_code_ends_no_cell():
    assert table_of(Run("a|b", code=True)).to_markdown().endswith("| a\\|b |")
