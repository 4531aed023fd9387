"""What Office files and HTML hide follows the rules for a PDF's hidden text."""

import io

import pptx
import pytest
import xlsxwriter
from containers import edited, mail, saved, word_package, word_paragraph, word_run

import pdfcore
from pdfcore.blocks import marked_text

VANISH = "<w:vanish/>"


def check(data, shown, hidden):
    result = pdfcore.convert(data)
    count = len(hidden.split())
    assert result.markdown.split() == shown.split()
    assert " ".join(marked_text(block) for block in result.left_out if block.hidden).split() == hidden.split()
    assert [(found.code, found.lost, found.message.split()[0]) for found in result.warnings] == [
        ("hidden_text", False, str(count))
    ] * bool(count)
    assert " ".join(pdfcore.to_text(data).split()).endswith(hidden)
    assert all(word in pdfcore.to_markdown(data, hidden_text=True) for word in hidden.replace("•", "").split())


def test_words_of_a_paragraph():
    paragraph = word_paragraph("Pay ", word_run("40", VANISH), "50", word_run("60", VANISH), " now")
    check(word_package(paragraph + word_paragraph("End")), "Pay 50 now End", "40 60")


def test_a_cell_has_no_hidden_text():
    cells = "".join(f"<w:tc>{word_paragraph(text, word_run('old', VANISH))}</w:tc>" for text in "ab")
    check(word_package(f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"), "| a | b | | --- | --- |", "old old")


def test_text_boxes_equations_and_notes():
    def box(text, hidden=0, properties=""):
        inner = f'<docPr hidden="{hidden}"/><w:txbxContent>{word_paragraph(text)}</w:txbxContent>'
        return f"<w:r><w:rPr>{properties}</w:rPr><w:drawing><anchor>{inner}</anchor></w:drawing></w:r>"

    old_box = f'<w:pict><shape style="visibility:hidden"><w:txbxContent>{word_paragraph("c")}</w:txbxContent></shape>'
    body = word_paragraph(box("Shown"), box("a", 1), box("b", 0, VANISH), f"<w:r>{old_box}</w:pict></w:r>")
    body += word_paragraph(f"<oMath><r><w:rPr>{VANISH}</w:rPr><t>x</t></r></oMath>")
    body += word_paragraph(f'<w:r><w:rPr>{VANISH}</w:rPr><w:footnoteReference w:id="1"/></w:r>')
    data = word_package(body, footnotes=f'<w:footnote w:id="1">{word_paragraph("Source")}</w:footnote>')
    check(data, "Shown", "a b c x 1 1 Source")


@pytest.mark.parametrize(("setting", "shown", "hidden"), [("1", "Shown", "Old Inner"), ("0", "Old Inner Shown", "")])
def test_shapes_and_groups_of_a_slide(setting, shown, hidden):
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    box, group = shapes.add_textbox(0, 0, 9, 9), shapes.add_group_shape()
    box.text = "Old"
    group.shapes.add_textbox(0, 1_000_000, 9, 9).text = "Inner"
    shapes.add_textbox(0, 2_000_000, 9, 9).text = "Shown"
    for shape in (box, group):
        shape.element[0][0].set("hidden", setting)
    check(saved(deck), shown, hidden)


def test_shapes_of_a_sheet():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet("Rates")
        sheet.insert_textbox("A1", "Old")
        sheet.insert_textbox("A9", "Shown")
    data = edited(file.getvalue(), "xl/drawings/drawing1.xml", "<xdr:cNvPr ", '<xdr:cNvPr hidden="true" ')
    check(data, "# Rates Shown", "Old")


@pytest.mark.parametrize(
    ("html", "shown", "hidden"),
    [
        ("<div style='color:red; DISPLAY : None !important'>x<div>y</div>z</div>a", "a", "x y z"),
        ("<p>a <span hidden>x</span>b<img hidden> c<br hidden>d", "a b cd", "x"),
        ("<p hidden>x<p>a", "a", "x"),
        ("<p hidden>x<div>a</div>", "a", "x"),
        ("<div><b hidden>x</div>a", "a", "x"),
        ("<ul><li hidden>x<ul><li>y</ul><li>a</ul>", "- a", "• x • y"),
        ("<div hidden><table><td>x</div>y</table></div>a", "a", "x y"),
        ("<div style='visibility:hidden'>x<p style='visibility:visible'>a</div>", "a", "x"),
        ("<div hidden><p style='display:block'>x</div>a", "a", "x"),
        ("<p hidden style='display:block'>a<p hidden=until-found>b<p style='--display:none'>c", "a b c", ""),
        ("<body style='display:none'>a", "a", ""),
        ("a<div hidden>x", "a", "x"),
    ],
)
def test_html_attributes(html, shown, hidden):
    check(f"<html>{html}".encode(), shown, hidden)


@pytest.mark.parametrize(
    ("sheet", "is_hidden"),
    [
        (".a { display: none }", True),
        ("<!-- @import 'x'; h1, p.b { content: '}'; display: none } -->", True),
        ("#c { display: none } .a { display: block }", True),
        ("p { display: none !important } #c { display: block }", True),
        (".a { display: none } @media (max-width: 600px) { .a { display: block !important } }", True),
        (".a { display: none } @media print { .a { display: block } }", True),
        (".a { display: none } .b { display: block }", False),
        ("/* .a { display: none } */ div.a, .other { display: none }", False),
        ("@media print { .a { display: none } }", False),
        ("nav .a, .a::before, .a:empty { display: none }", False),
        (".a { display: none } .a.b { display: block }", False),
        (".a { display: none } @media (min-width: 600px) { .b { display: block } }", False),
    ],
)
def test_style_sheets(sheet, is_hidden):
    data = f"<html><style>{sheet}</style><style media=print>div {{ display: none }}</style>"
    data += "<div>a</div><p class='a b' id=c>x"
    check(data.encode(), *(("a", "x") if is_hidden else ("a x", "")))


def test_an_invisible_cell_keeps_its_place_and_a_hidden_row_does_not():
    html = "<table><tr><td>a<td>b<tr hidden><td>x<td>y<tr><td style='visibility:hidden'>z<td>2</table>"
    blocks = pdfcore.convert(bytes(mail(html, subtype="html"))).blocks
    assert blocks[1].table.rows == [["a", "b"], ["", "2"]]
    assert [(block.text, block.hidden) for block in blocks[2:]] == [("x", True), ("y", True), ("z", True)]
