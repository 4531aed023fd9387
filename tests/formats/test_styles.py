"""Styles in the cells of Office and HTML files, and scripts beside their numbers."""

import io

import docx
import pptx
import pytest
import xlsxwriter
from containers import mail, saved
from pptx.util import Inches

import pdfcore


def from_html(html):
    return pdfcore.convert(bytes(mail(html, subtype="html")))


def last_table(result):
    return [block.table for block in result.blocks if block.table][-1]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("24.91<sup>2</sup>", "24.91²"),
        ("10<sup>−3</sup> in 1998.<sup>1, 2</sup>", "10⁻³ in 1998.¹, ²"),
        ("(4 %)<sup>(1)</sup>", "(4 %)⁽¹⁾"),
        ("7<sup>1</sup>,<sup>2</sup>", "7¹,²"),
        ("7<sup><b>1</b>2</sup>", "7¹²"),
        ("<sup>1</sup>2019", "¹2019"),
        ("SO<sub>4</sub><sup>2-</sup>", "SO₄²⁻"),
        ("3<sup>1</sup>/<sub>2</sub>", "3¹/₂"),
        ("m<sup>2</sup>, H<sub>2</sub>O, 1<sup>st</sup>", "m2, H2O, 1st"),
        ("<s>120</s>145", "120 145"),
        ("<s>60 days</s>14 days", "60 days 14 days"),
        ("colo<s>u</s>r <s>40</s>.", "colour 40."),
    ],
)
def test_plain_text_keeps_values_apart(html, text):
    block = from_html(f"<p>{html}</p>").blocks[-1]
    assert block.text == "".join(run.text for run in block.runs) == text


def test_the_cells_of_html():
    result = from_html(
        "<table><tr><th><b>Item</b><th><b>Rate</b>"
        '<tr><td><p><a href="https://a.org">Berth</a><ul><li><i>one</i></ul><td><s>120</s>145<sup>2</sup></table>'
    )
    assert last_table(result).rows[1] == ["Berth\n\n• one", "120 145²"]
    assert "| Item | Rate |" in result.markdown
    assert "| [Berth](https://a.org)<br>• *one* | ~~120~~ 145<sup>2</sup> |" in result.markdown


def test_the_cells_of_word():
    document = docx.Document()
    table = document.add_table(3, 2)
    table.cell(0, 0).text = "Item"
    paragraph = table.cell(1, 0).paragraphs[0]
    paragraph.add_run("24.91")
    paragraph.add_run("2").font.superscript = True
    inner = table.cell(2, 1).add_table(1, 2)
    inner.cell(0, 0).paragraphs[0].add_run("40").font.strike = True
    inner.cell(0, 1).text = "50"
    found = last_table(pdfcore.convert(saved(document)))
    assert found.rows[1:] == [["24.91²", ""], ["", "40\t50"]]
    assert found.to_markdown().splitlines()[2:] == ["| 24.91<sup>2</sup> |  |", "|  | ~~40~~\t50 |"]


def test_the_cells_of_a_slide():
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    table = shapes.add_table(2, 1, 0, 0, Inches(2), Inches(1)).table
    table.cell(0, 0).text = "Item"
    run = table.cell(1, 0).text_frame.paragraphs[0].add_run()
    run.text, run.font.italic = "Berth", True
    assert pdfcore.to_markdown(saved(deck)).strip().endswith("| *Berth* |")


@pytest.mark.parametrize("has_inline_strings", [False, True])
def test_the_cells_of_a_workbook(has_inline_strings, tmp_path):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": has_inline_strings, "tmpdir": tmp_path}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Item", "Rate"], book.add_format({"bold": True}))
        sheet.write_url(1, 0, "https://a.org", string="Berth")
        sheet.write_rich_string(1, 1, "24.91", book.add_format({"font_script": 1}), "2")
        sheet.write(2, 0, "Two\nlines", book.add_format({"italic": True}))
        sheet.write(2, 1, 40, book.add_format({"font_strikeout": True}))
    table = last_table(pdfcore.convert(file.getvalue()))
    assert table.rows[1] == ["Berth", "24.91²"]
    assert table.to_markdown().splitlines() == [
        "| Item | Rate |",
        "| --- | --- |",
        "| [Berth](https://a.org) | 24.91<sup>2</sup> |",
        "| *Two<br>lines* | ~~40~~ |",
    ]


def test_a_row_that_is_too_long_for_a_chunk_keeps_its_strikeout():
    html = f"<table><tr><th>Rate<th>Terms<tr><td><s>40</s><td>{'Many words. ' * 40}</table>"
    chunks = pdfcore.chunk(bytes(mail(html, subtype="html")), max_tokens=50)
    assert any("Rate: ~~40~~" in chunk.text for chunk in chunks)
