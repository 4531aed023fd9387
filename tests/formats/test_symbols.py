"""Text in the fonts Symbol and Wingdings."""

import io
import unicodedata

import pptx
import pytest
import xlsxwriter
from containers import edited, saved, word_package, word_paragraph, word_run
from pdfs import Pdf, stream

import pdfcore


def in_font(text, font):
    return word_run(text, f'<w:rFonts w:ascii="{font}" w:hAnsi="{font}"/>')


@pytest.mark.parametrize("font", ["Symbol", "Wingdings", "Wingdings 2"])
def test_each_sign_is_that_of_a_pdf(font):
    codes = range(0x21, 0x100)
    pdf = Pdf()
    to_unicode = pdf.add(stream("1 beginbfrange <21> <FF> <F021> endbfrange"))
    entries = f"/BaseFont /{font.replace(' ', '')} /ToUnicode {to_unicode} /FirstChar 33 /Widths [{'500 ' * 223}]"
    for code in codes:
        pdf.page(f"BT /S 12 Tf 72 700 Td <{code:02x}> Tj ET", fonts={"S": f"<< /Subtype /TrueType {entries} >>"})
    expected = unicodedata.normalize("NFKC", pdfcore.to_text(pdf.save()).replace("∆", "Δ"))
    for run in (f'<w:r><w:sym w:font="{font}" w:char="F0{{0:02X}}"/></w:r>', in_font("&#xF0{0:02X};", font)):
        data = word_package("".join(word_paragraph(run.format(code)) for code in codes))
        assert unicodedata.normalize("NFKC", pdfcore.to_text(data)) == expected


@pytest.mark.parametrize(
    ("run", "text"),
    [
        (in_font("m", "Symbol"), "μ"),
        (in_font("£\xa0³ λ", "Symbol"), "≤\xa0≥ λ"),
        (in_font("üþŸ", "Wingdings"), "✓☑•"),
        (in_font("m", "Segoe UI Symbol"), "m"),
        ('<w:r><w:sym w:font="Symbol" w:char="006D"/></w:r>', "μ"),
        (word_run("m£", '<w:rFonts w:hAnsi="Symbol"/>'), "m≤"),
        (word_run("m", '<w:rFonts w:eastAsia="Symbol" w:cs="Symbol"/>'), "m"),
        (word_run("m", '<w:rStyle w:val="Greek"/><w:rFonts w:cs="Arial"/>'), "μ"),
        (word_run("m", '<w:rStyle w:val="Greek"/><w:rFonts w:asciiTheme="minorHAnsi"/>'), "m"),
    ],
)
def test_word(run, text):
    styles = '<w:style w:styleId="Greek"><w:rPr><w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/></w:rPr></w:style>'
    assert pdfcore.to_text(word_package(word_paragraph("50 ", run, "g"), styles=styles)) == f"50 {text}g"


def test_slides():
    deck = pptx.Presentation()
    frame = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_textbox(0, 0, 9, 9).text_frame
    for text, font in (("50 ", None), ("m", "Symbol"), ("g \uf0fc", "Other")):
        run = frame.paragraphs[0].add_run()
        run.text, run.font.name = text, font
    # PowerPoint leaves this font on the letters that are typed after a sign.
    data = edited(saved(deck), "ppt/slides/slide1.xml", 'latin typeface="Other"', 'sym typeface="Wingdings"')
    assert pdfcore.to_text(data) == "50 μg ✓"


def test_sheets():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        symbol, wingdings = (book.add_format({"font_name": name}) for name in ("Symbol", "Wingdings"))
        sheet.write_rich_string("A1", "50 ", symbol, "m", "g")
        sheet.write("B1", "ü", wingdings)
        sheet.write("C1", -5, symbol)
    assert pdfcore.convert(file.getvalue()).blocks[1].table.rows == [["50 μg", "✓", "-5"]]


@pytest.mark.parametrize(
    "html",
    [
        "<font face=Symbol>m</font>g",
        "<span style='font-family:\"Symbol\",serif'>m<span style='font:7.0pt Times'>g</span></span>",
        "<style>.greek { font: bold 12px/1.2 Symbol }</style><span class=greek>m</span>g",
    ],
)
def test_html(html):
    assert pdfcore.to_text(f"<html><p>50 {html}".encode()) == "50 μg"
