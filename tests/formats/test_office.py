"""DOCX, XLSX and PPTX, read without LibreOffice."""

import datetime
import io
import re

import docx
import openpyxl
import pptx
import pytest
import xlsxwriter
from commands import SAMPLE
from containers import INVOICE, edited, mail, saved, unzipped, word_body, word_file, zipped
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

import pdfcore

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def strict(data):
    """The same file in the namespaces of ISO 29500 Strict."""
    pattern = rb"http://schemas.openxmlformats.org/(officeDocument|\w+ml)/2006/"
    parts = {name: re.sub(pattern, rb"http://purl.oclc.org/ooxml/\1/", part) for name, part in unzipped(data).items()}
    return zipped(parts)


either_dialect = pytest.mark.parametrize("dialect", [bytes, strict])


@either_dialect
def test_word_structure(dialect):
    document = docx.Document()
    document.core_properties.title = "Plan"
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_heading("Aims", 1)
    paragraph = document.add_paragraph("Keep *stars* and ")
    paragraph.add_run("bold").bold = True
    paragraph.add_run(" unseen").font.hidden = True
    document.add_heading("Steps", 2)
    for text, style in (("one", "List Number"), ("inner", "List Bullet 2"), ("two", "List Number")):
        document.add_paragraph(text, style)
    result = pdfcore.convert(dialect(saved(document)))
    assert result.markdown == "# Aims\n\nKeep \\*stars\\* and **bold**\n\n## Steps\n\n1. one\n   - inner\n2. two\n"
    assert (result.blocks[0].kind, result.blocks[0].text) == ("header", "Running head")
    assert result.metadata["title"] == "Plan"


def test_word_table_with_merged_and_nested_cells():
    document = docx.Document()
    table = document.add_table(3, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "wide"
    table.cell(1, 2).merge(table.cell(2, 2)).text = "tall"
    table.cell(1, 0).add_table(1, 1).cell(0, 0).text = "inner"
    (block,) = pdfcore.convert(saved(document)).blocks
    assert block.table.rows == [["wide", None, ""], ["inner", "", "tall"], ["", "", None]]


def test_word_numbering_counts_as_word_does():
    def level(depth, style, text):
        settings = f'<w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/>'
        return f'<w:lvl w:ilvl="{depth}">{settings}</w:lvl>'

    def item(number, depth):
        settings = f'<w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/>'
        return f"<w:p><w:pPr><w:numPr>{settings}</w:numPr></w:pPr>{run('x')}</w:p>"

    numbering = f"""<w:numbering {W}><w:abstractNum w:abstractNumId="0">
        {level(0, "upperRoman", "%1.")}{level(1, "lowerLetter", "%1(%2)")}</w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
        <w:num w:numId="2"><w:abstractNumId w:val="0"/>
        <w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num></w:numbering>"""
    body = "".join(item(*place) for place in [(1, 0), (1, 1), (1, 1), (1, 0), (1, 1), (2, 0), (2, 0), (0, 0)])
    blocks = pdfcore.convert(zipped(unzipped(word_body(body)) | {"word/numbering.xml": numbering})).blocks
    assert [block.marker for block in blocks] == ["I.", "I(a)", "I(b)", "II.", "II(a)", "IX.", "X.", ""]


def test_word_text_boxes_come_once_and_footnotes_last():
    box = f"<w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent>"
    data = word_body(
        f'<w:p>{run("Claim")}<w:r><w:footnoteReference w:id="7"/></w:r><w:r><mc:AlternateContent>'
        f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
        f"</mc:AlternateContent></w:r></w:p><w:sdt><w:sdtContent><w:p>{run('After')}</w:p></w:sdtContent></w:sdt>"
    )
    link = f'<Relationship Id="n" Type="{RELATIONSHIPS}/footnotes" Target="/word/notes.xml"/></Relationships>'
    data = edited(data, "word/_rels/document.xml.rels", "</Relationships>", link)
    notes = f'<w:footnotes {W}><w:footnote w:id="7"><w:p>{run(" Source")}</w:p></w:footnote></w:footnotes>'
    markdown = pdfcore.to_markdown(zipped(unzipped(data) | {"word/notes.xml": notes}))
    assert markdown == "Claim<sup>1</sup>\n\nBoxed\n\nAfter\n\n1 Source\n"
    with pytest.warns(pdfcore.LostContentWarning, match="notes.xml"):
        assert pdfcore.to_text(data) == "Claim1\n\nBoxed\n\nAfter"


def test_word_fields_changes_symbols_and_equations():
    def step(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    instruction = '<w:r><w:instrText>HYPERLINK "https://example.com/"</w:instrText></w:r>'
    half = "<m:f><m:num><m:r><m:t>a+1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    data = word_body(
        f"<w:p>{step('begin')}{instruction}{step('separate')}{run('site')}{step('end')}"
        f"<w:moveFrom>{run(' old')}</w:moveFrom><w:ins>{run(' new ')}</w:ins>"
        f'<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>{run(" = ")}<m:oMath>{half}</m:oMath></w:p>'
    )
    assert pdfcore.to_markdown(data) == "[site](https://example.com/) new μ = $\\frac{a+1}{2}$\n"
    assert pdfcore.to_markdown(data, formulas=False) == "[site](https://example.com/) new μ = (a+1)/2\n"


@either_dialect
def test_sheets(dialect):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"date_1904": True}) as book:
        sheet = book.add_worksheet("Sales")
        sheet.write("B2", "First quarter")
        sheet.write_row("B3", ["Day", "Share", "Paid"])
        sheet.write("B4", datetime.date(2024, 3, 5), book.add_format({"num_format": "d mmm yyyy"}))
        sheet.write_formula("C4", "=1/4", book.add_format({"num_format": "0.0%"}), 0.25)
        sheet.write("D4", True)
        sheet.write_row("B6", ["a|b", 7, "x"])
        sheet.write_comment("C4", "Check")
        sheet.insert_textbox("F1", "Boxed")
        book.add_worksheet("Empty")
        hidden = book.add_worksheet("Rates")
        hidden.write("A1", "Unseen")
        hidden.hide()
    data = dialect(file.getvalue())
    assert pdfcore.to_markdown(data) == (
        "# Sales\n\nFirst quarter\n\n| Day | Share | Paid |\n| --- | --- | --- |\n| 5 Mar 2024 | 25.0% | TRUE |\n"
        "| a\\|b | 7 | x |\n\nBoxed\n\nComment on C4: Check\n"
    )
    assert pdfcore.to_text(data, pages=[2]) == "Rates\n\nUnseen"
    assert pdfcore.to_markdown(data, pages=[-1], hidden_text=True) == "# Rates\n\nUnseen\n"
    with pytest.raises(IndexError, match="has 3"):
        pdfcore.to_text(data, pages=[3])


def test_sheet_with_merges_iso_dates_and_formulas_never_calculated():
    book = openpyxl.Workbook(iso_dates=True)
    for row in (["Both"], [datetime.date(2024, 3, 5), "=1+1"]):
        book.active.append(row)
    book.active["A2"].number_format = "dd.mm.yyyy"
    book.active.merge_cells("A1:B1")
    result = pdfcore.convert(saved(book))
    assert result.blocks[1].table.rows == [["Both", None], ["05.03.2024", "=1+1"]]
    assert [warning.code for warning in result.warnings] == ["formula_without_value"]


def test_a_damaged_sheet_costs_that_sheet_alone():
    book = openpyxl.Workbook()
    book.create_sheet("Good")["A1"] = "kept"
    root = pdfcore.extract(edited(saved(book), "xl/worksheets/sheet1.xml", "<sheetData", "<<"))
    assert root.text == "Good\n\nkept"
    assert [(warning.code, warning.page_number, warning.lost) for warning in root.warnings] == [("bad_part", 0, True)]


@either_dialect
def test_slides(dialect):
    deck = pptx.Presentation()
    second, first = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (5, 1))
    order = deck.element.sldIdLst
    order.append(order[0])
    first.shapes.title.text, first.placeholders[1].text = "Aims", "Grow\nSlowly"
    first.placeholders[1].text_frame.paragraphs[1].level = 1
    first.notes_slide.notes_text_frame.text = "Smile"
    second.shapes.title.text = "Figures"
    size = Inches(2), Inches(1)
    chart = CategoryChartData(number_format="0%")
    chart.categories = ["May"]
    chart.add_series("Share", [0.5])
    second.shapes.add_chart(XL_CHART_TYPE.PIE, 0, Inches(5), *size, chart)
    table = second.shapes.add_table(2, 2, 0, Inches(4), *size).table
    table.cell(0, 0).merge(table.cell(0, 1))
    table.cell(0, 0).text = "wide"
    second.shapes.add_textbox(Inches(4), Inches(2), *size).text = "Right"
    second.shapes.add_group_shape().shapes.add_textbox(0, Inches(2.1), *size).text = "Left"
    data = dialect(saved(deck))
    result = pdfcore.convert(data)
    assert result.pages[0].markdown.strip() == "# Aims\n\n- Grow\n  - Slowly\n\n## Notes\n\nSmile"
    assert [block.table.rows if block.table else block.text for block in result.blocks if block.page_number == 1] == [
        "Figures",
        "Left",
        "Right",
        [["wide", None], ["", ""]],
        [["", "Share"], ["May", "50%"]],
    ]
    assert [node.format for node in pdfcore.extract(data).children] == ["xlsx"]


def test_html_tables_in_mail_are_tables_unless_they_only_lay_it_out():
    inner = "<table><tr><th rowspan=2>a<td>b<tr><td>c</table>"
    body = f"<table><tr><td><h2>News</h2><td>side<tr><td>{inner}<td></table>"
    blocks = pdfcore.convert(mail(body, subtype="html").as_bytes()).blocks[1:]
    assert [block.kind for block in blocks] == ["heading", "paragraph", "table"]
    assert blocks[2].table.rows == [["a", "b"], [None, "c"]]


def test_inner_files_follow_under_their_names_and_keep_their_word_boxes():
    data = zipped(
        {"a.docx": word_file("Words"), "bad": b"\0", "m.eml": mail(attachments={"i.pdf": INVOICE}).as_bytes()}
    )
    result = pdfcore.convert(data)
    assert [block.text for block in result.blocks if block.level == 1] == ["a.docx", "m.eml", "m.eml > i.pdf"]
    assert [(warning.code, warning.lost) for warning in result.warnings] == [("unread_file", True)]
    start = result.markdown.index("310")
    assert [(word.text, word.page_number) for word in result.locate(start, start + 3)] == [("310", 2)]
    with pytest.warns(pdfcore.LostContentWarning, match="bad"):
        assert pdfcore.to_markdown(data) == result.markdown


def test_a_pdf_in_an_archive_is_converted_as_it_is_alone():
    inner, alone = pdfcore.convert(zipped({"a.pdf": SAMPLE.read_bytes()})), pdfcore.convert(SAMPLE)
    assert [block.text for block in inner.blocks[1:]] == [block.text for block in alone.blocks]
    assert inner.words == alone.words


def with_picture(kind, picture):
    if kind == "docx":
        document = docx.Document()
        document.add_picture(picture)
    elif kind == "pptx":
        document = pptx.Presentation()
        document.slides.add_slide(document.slide_layouts[6]).shapes.add_picture(picture, 0, 0)
    else:
        document = openpyxl.Workbook()
        document.active.add_image(openpyxl.drawing.image.Image(picture))
    return saved(document)


@pytest.mark.parametrize("kind", ["docx", "pptx", "xlsx"])
def test_pictures_are_written_as_they_are_stored(kind, tmp_path):
    png = io.BytesIO()
    Image.new("RGB", (9, 9), "red").save(png, "PNG")
    data = with_picture(kind, io.BytesIO(png.getvalue()))
    assert [block.figure.path for block in pdfcore.convert(data).blocks if block.figure] == [None]
    markdown = pdfcore.to_markdown(data, image_folder=tmp_path)
    (file,) = tmp_path.iterdir()
    assert (file.read_bytes(), markdown.count(f"]({file.as_posix()})")) == (png.getvalue(), 1)

    parts = {name: b"\1\0\0\0" if name.endswith(".png") else part for name, part in unzipped(data).items()}
    result = pdfcore.convert(zipped(parts), image_folder=tmp_path)
    assert ([warning.code for warning in result.warnings], "![" in result.markdown) == (["image_failed"], False)
