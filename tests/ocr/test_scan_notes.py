"""A scan under a native note needs OCR; a page with a photograph or a background does not."""

import base64

import pytest
from pdfs import Pdf, show, stream
from producers import chromium, each_of, soffice, weasyprint
from scans import LINES, WORDS, convert, draw, paragraph, picture_of, saved, scan_of

import pdfcore

NOTE = "This copy was produced from the register and may be checked by quoting its number to any clerk."
SMALL_PRINT = paragraph([NOTE] * 8, 40, 770, 7)
FULL_PAGE, LOWER_PART = draw(0, 0, 612, 792), draw(0, 60, 612, 528)
GRAY, COLOR = "DeviceGray", "DeviceRGB"


def reasons(content, pixels, space, entries=""):
    pdf = Pdf()
    head = f"/Subtype /Image /Width {pixels[0]} /Height {pixels[1]} /ColorSpace /{space} /BitsPerComponent 8"
    pdf.page(content, resources=f"/XObject << /Im {pdf.add(stream('never decoded', head))} >>", entries=entries)
    return pdfcore.classify(pdf.save()).ocr_reasons.get(0, [])


SCANS = {
    "below small print": (LOWER_PART + SMALL_PRINT, (1275, 1100), GRAY),
    "in colour": (LOWER_PART + paragraph([NOTE] * 8, 40, 750, 11), (1700, 1467), COLOR),
    "under small print": (FULL_PAGE + SMALL_PRINT, (2550, 3300), COLOR),
    "under a stamp": (FULL_PAGE + paragraph([NOTE] * 3, 60, 400, 10), (1700, 2200), GRAY),
    "shrunk below a title": (draw(80, 40, 450, 582) + show("Exhibit B", 80, 720, 20), (1000, 1294), COLOR),
    "in strips": ("".join(draw(0, y, 612, 66) for y in range(60, 588, 66)) + SMALL_PRINT, (2550, 275), GRAY),
}
OTHERS = {
    "photograph": (draw(0, 60, 612, 459) + paragraph([NOTE] * 8, 40, 750, 11), (4000, 3000), COLOR),
    "figure": (LOWER_PART + show("Figure 2: the harbour in winter", 72, 620), (1275, 1100), GRAY),
    "article": (draw(0, 0, 612, 420) + paragraph([NOTE] * 22, 40, 750, 11), (2550, 1750), GRAY),
    "cover": (LOWER_PART + show("Annual report", 72, 680, 30), (2550, 2200), COLOR),
    "background": (FULL_PAGE + SMALL_PRINT, (816, 1056), COLOR),
    "letterhead": (FULL_PAGE + paragraph([NOTE] * 8, 60, 600, 11), (2550, 3300), GRAY),
    "filled form": (FULL_PAGE + "".join(show(NOTE, 72, y, 8) for y in range(200, 700, 80)), (2550, 3300), GRAY),
    "read already": (LOWER_PART + SMALL_PRINT + f"3 Tr {paragraph(LINES, 72, 400)}", (1275, 1100), GRAY),
}


@pytest.mark.parametrize("name", SCANS)
@pytest.mark.parametrize("turn", [0, 90])
def test_a_scan_with_a_note(name, turn):
    assert reasons(*SCANS[name], f"/Rotate {turn}") == ["scanned"]


@pytest.mark.parametrize("name", OTHERS)
def test_a_page_with_a_picture(name):
    assert reasons(*OTHERS[name]) == []


def test_the_check_boxes_of_a_scanned_form_are_no_text_of_its_own():
    boxes = " ".join(f"<< /Subtype /Widget /FT /Btn /Rect [99 {y} 110 {y + 11}] >>" for y in range(100, 700, 20))
    assert reasons(FULL_PAGE, (612, 792), GRAY, f"/Annots [{boxes}]") == ["scanned"]


@each_of(chromium, soffice, weasyprint)
def test_a_scan_placed_below_a_note(producer):
    picture = base64.b64encode(saved(picture_of(paragraph(LINES, 72, 700), (612, 792), 150), "PNG")).decode()
    image = f'<img src="data:image/png;base64,{picture}" width=550 height=712 style="width: 550px; height: 712px">'
    html = f'<p style="font-size: 9pt">{NOTE * 3}</p><p>{image}</p>'
    assert pdfcore.classify(producer(html)).ocr_reasons == {0: ["scanned"]}


@pytest.mark.needs("tesseract")
def test_the_note_is_kept_once_beside_the_words_of_the_scan():
    source = scan_of(picture_of(paragraph(LINES, 72, 500), (612, 792)), over=SMALL_PRINT)
    result = convert(source)
    assert result.pages[0].provenance.source == "fused"
    assert [word.text for word in result.words] == NOTE.split() * 8 + WORDS
