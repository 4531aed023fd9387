"""The numbers of lists in HTML and on slides."""

import pptx
import pytest
from containers import saved
from lxml.etree import SubElement
from pptx.oxml.ns import qn

import pdfcore


def markers(data):
    return " ".join(block.marker for block in pdfcore.convert(data).blocks if block.marker)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<ol start=0><li>a<li>b</ol>", "0. 1."),
        ("<ol start='7th'><li>a<li value=20>b<li>c</ol>", "7. 20. 21."),
        ("<ol reversed><li>a<ol><li>x</ol><li><li>c</ol>", "3. 1. 1."),
        ("<ol reversed><li>a<li>b", "2. 1."),
        ("<ol reversed start=10><li>a<li value=5>b<li>c</ol>", "10. 5. 4."),
        ("<ol type=a start=26><li>a<li>b<li>c<li type=I>d</ol>", "z. aa. ab. XXIX."),
        ("<ol><li>a<li hidden>b<li>c</ol>", "1. 2. •"),
        ("<ul><li value=3>a</ul>", "•"),
    ],
)
def test_html(html, expected):
    assert markers(f"<html>{html}".encode()) == expected


def test_a_slides_list_starts_anew_where_its_start_or_scheme_changes():
    deck = pptx.Presentation()
    frame = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_textbox(0, 0, 9, 9).text_frame
    for scheme, start in [*[("arabicPeriod", "5")] * 2, *[("arabicPeriod", "20")] * 2, ("alphaLcParenR", "1")]:
        paragraph = frame.add_paragraph()
        paragraph.text = "x"
        SubElement(paragraph._p.get_or_add_pPr(), qn("a:buAutoNum"), type=scheme, startAt=start)
    assert markers(saved(deck)) == "5. 6. 20. 21. a)"
