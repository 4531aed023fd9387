"""Vertical writing whose upright glyphs are each placed on their own."""

import producers
import pytest
from scripts import drawn, unicode_page

import pdfcore

PROSE = [
    "港の委員会は雨の朝に集まり、桟橋の状態を調べた。今年はフェリーの乗客が多く、「安全第一」を掲げて修理を急ぐことになった。",
    "二〇二四年には（予算は少ないが）PDFの資料を12件まとめた。ちょっと待って……本当か？",
    "以上。",
]
VERSE = ["春眠不覺曉", "處處聞啼鳥", "夜來風雨聲", "花落知多少"]
GRID = ["東あ南北中", "春い秋冬年", "金う水火土", "の月ほ山川", "上え左右前", "大お小高低"]
VERTICAL_ODT = """<?xml version="1.0"?>
<office:document xmlns:office="{0}office:1.0" xmlns:style="{0}style:1.0"
 xmlns:text="{0}text:1.0" xmlns:fo="{0}xsl-fo-compatible:1.0"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles><style:default-style style:family="paragraph">
<style:text-properties style:font-family-asian="Noto Serif CJK JP"/>
</style:default-style></office:styles>
<office:automatic-styles><style:page-layout style:name="p">
<style:page-layout-properties fo:page-width="15cm" fo:page-height="15cm" fo:margin="2cm" style:writing-mode="tb-rl"/>
</style:page-layout></office:automatic-styles>
<office:master-styles>
<style:master-page style:name="Standard" style:page-layout-name="p"/></office:master-styles>
<office:body><office:text>{1}</office:text></office:body></office:document>"""


def columns(texts: list[str], step: float = 12) -> bytes:
    places = [(c, 300 - 20 * i, 700 - step * j) for i, text in enumerate(texts) for j, c in enumerate(text)]
    return unicode_page("".join(drawn(*place) for place in places))


def squeezed(text: str) -> str:
    return "".join(text.split())


def vertical(body: str, style: str = "") -> bytes:
    style += "; writing-mode: vertical-rl; height: 380px; font-family: Noto Serif CJK JP"
    return producers.chromium(f"<div lang=ja style='{style}'>{body}</div>")


@pytest.mark.parametrize("step", [12, 16])
def test_columns_read_down_and_from_the_right(step: float) -> None:
    page = pdfcore.open(columns(VERSE, step))[0]
    assert page.extract_text().split() == VERSE
    assert [word.text for word in page.words] == VERSE


def test_characters_keep_their_place_on_the_page() -> None:
    second = pdfcore.open(columns(VERSE))[0].chars[1]
    assert second.text == "眠"
    assert second.bbox == pytest.approx((300, 93.44, 312, 105.44))


@pytest.mark.parametrize("step", [12, 18])
@pytest.mark.parametrize("by_columns", [False, True])
def test_a_horizontal_grid_reads_across(step: float, by_columns: bool) -> None:
    places = [(c, 72 + step * j, 700 - step * i) for i, row in enumerate(GRID) for j, c in enumerate(row)]
    if by_columns:
        places.sort(key=lambda place: place[1])
    text = pdfcore.to_text(unicode_page("".join(drawn(*place) for place in places)))
    assert squeezed(text) == "".join(GRID)


@pytest.mark.needs("chromium")
@pytest.mark.parametrize("style", ["", "letter-spacing: 0.3em", "text-orientation: upright", "text-align: justify"])
def test_vertical_prose_of_chromium(style: str) -> None:
    data = vertical("".join(f"<p>{text}</p>" for text in PROSE), style)
    assert squeezed(pdfcore.to_text(data)) == "".join(PROSE)


@pytest.mark.needs("chromium")
def test_vertical_text_has_headings_and_paragraphs() -> None:
    data = vertical("<h1>港の報告</h1>" + "".join(f"<p>{text}</p>" for text in PROSE))
    assert pdfcore.to_markdown(data).split("\n\n")[:2] == ["# 港の報告", PROSE[0]]


@pytest.mark.needs("chromium")
def test_ruby_stays_out_of_its_sentence_and_upright_digits_in_it() -> None:
    digits = "<span style='text-combine-upright: all'>12</span>"
    data = vertical(f"その<ruby>桟橋<rt>さんばし</rt></ruby>は令和{digits}年に完成した。")
    assert pdfcore.to_text(data).split() == ["その桟橋は令和12年に完成した。", "さんばし"]


@pytest.mark.needs("chromium")
def test_a_horizontal_table_of_single_characters_reads_across() -> None:
    body = "".join("<tr>" + "".join(f"<td>{c}" for c in row) for row in GRID)
    data = producers.chromium(f"<table border=1 cellpadding=6 style='border-collapse: collapse'>{body}</table>")
    assert squeezed(pdfcore.to_text(data)) == "".join(GRID)


@pytest.mark.needs("soffice")
@pytest.mark.parametrize("texts", [PROSE, VERSE], ids=["prose", "verse"])
def test_vertical_text_of_libreoffice(texts: list[str]) -> None:
    source = VERTICAL_ODT.format(
        "urn:oasis:names:tc:opendocument:xmlns:", "".join(f"<text:p>{t}</text:p>" for t in texts)
    )
    markdown = pdfcore.to_markdown(producers.soffice(source, "fodt"))
    assert [squeezed(paragraph) for paragraph in markdown.split("\n\n")] == texts
