"""The layer's text. The expected boxes follow from Helvetica's widths, and from the heights that PyMuPDF gives it."""

import base64
import json

import pytest
from pdfs import Pdf, one_page, show, stream
from pytest import approx

import pdfcore
from pdfcore.compat import pymupdf

TOP, BOTTOM = 92 - 12 * 1.075, 92 + 12 * 0.299  # of the first line
HELLO = 72, TOP, 102.672, BOTTOM
CONTENT = show("Hello, world") + show("far", x=300) + show("second line", y=686) + show("Apart", y=500)


def page_of(content=CONTENT, **options):
    return pymupdf.open(stream=one_page(content, **options))[0]


def spans_of(page, option="dict", **options):
    blocks = page.get_text(option, **options)["blocks"]
    return [span for block in blocks for line in block.get("lines", ()) for span in line["spans"]]


def near(values):
    return approx(tuple(values), abs=0.002)


def test_text_has_a_newline_after_each_line_and_wide_gap():
    assert page_of().get_text() == "Hello, world\nfar\nsecond line\nApart\n"


@pytest.mark.parametrize("option, empty", [("text", ""), ("words", []), ("blocks", [])])
@pytest.mark.parametrize("sort", [False, True])
def test_a_blank_page(option, empty, sort):
    assert page_of("").get_text(option, sort=sort) == empty


def test_words_are_numbered_in_their_block_and_line():
    words = page_of().get_text("words")
    assert words[0][:4] == near(HELLO)
    assert [word[4:] for word in words] == [
        ("Hello,", 0, 0, 0),
        ("world", 0, 0, 1),
        ("far", 0, 1, 0),
        ("second", 0, 2, 0),
        ("line", 0, 2, 1),
        ("Apart", 1, 0, 0),
    ]


def test_delimiters_part_words_and_a_change_of_font_does_not():
    page = page_of("BT /F1 12 Tf 72 700 Td (\xe9\x80a,b) Tj /Bold 12 Tf (c d) Tj ET")
    assert [word[4] for word in page.get_text("words", delimiters=",€")] == ["é", "a", "bc", "d"]


def test_blocks():
    first, second = page_of().get_text("blocks")
    assert first[:4] == near((72, TOP, 314.004, BOTTOM + 14))
    assert (first[4:], second[4:]) == (("Hello, world\nfar\nsecond line\n", 0, 0), ("Apart\n", 1, 0))


def test_dict_has_every_key_of_a_span():
    box = 72, 79.1, 102.672, 95.588
    span = {"size": 12, "flags": 0, "bidi": 0, "char_flags": 16, "font": "Helvetica", "color": 0xFF0080, "alpha": 255}
    span |= {"ascender": 1.075, "descender": -0.299, "text": "Hello,", "origin": (72, 92), "bbox": box}
    line = {"spans": [span], "wmode": 0, "dir": (1, 0), "bbox": box}
    block = {"type": 0, "number": 0, "flags": 0, "bbox": box, "lines": [line]}
    assert page_of("1 0 0.5 rg " + show("Hello,")).get_text("dict") == {"width": 612, "height": 792, "blocks": [block]}


def test_span_flags_and_the_space_that_ends_a_span():
    content = "BT /Bold 10 Tf 72 700 Td (b ) Tj /Italic 10 Tf (i ) Tj /Mono 10 Tf (m) Tj 4 Ts /T 6 Tf (x) Tj ET"
    spans = spans_of(page_of(content, fonts={"T": "<< /Subtype /Type1 /BaseFont /Times-Roman >>"}))
    assert [(span["text"], span["flags"]) for span in spans] == [("b ", 16), ("i ", 2), ("m", 8), ("x", 5)]
    assert spans[0]["bbox"][2] == spans[1]["bbox"][0] == approx(72 + 6.11 + 2.78)
    assert spans[3]["origin"][1] == 88


def test_marked_content_does_not_part_spans():
    content = "BT /F1 12 Tf 72 700 Td /P <</MCID 0>> BDC (one ) Tj EMC /P <</MCID 1>> BDC (span) Tj EMC ET"
    assert [span["text"] for span in spans_of(page_of(content))] == ["one span"]


def test_many_styles_keep_their_own_values():
    content = "".join(show("x", y=760 - 30 * row, size=5 + row % 20) for row in range(25))
    assert [span["size"] for span in spans_of(page_of(content))] == [5 + row % 20 for row in range(25)]


@pytest.mark.parametrize("ascent, descent, above, below", [(950, -250, 95, 25), (600, -200, 75, 25), (0, 0, 80, 20)])
def test_a_box_has_the_stated_height_and_at_least_an_em(ascent, descent, above, below):
    font = f"<< /Subtype /Type1 /BaseFont /Helvetica /FontDescriptor << /Ascent {ascent} /Descent {descent} >> >>"
    (span,) = spans_of(page_of(show("a", y=592, size=100, font="X"), fonts={"X": font}))
    assert span["bbox"][1::2] == near((200 - above, 200 + below))


def test_invisible_text_has_no_alpha():
    assert [(span["text"], span["alpha"]) for span in spans_of(page_of("3 Tr " + show("unseen")))] == [("unseen", 0)]


def test_rawdict_has_characters_in_place_of_text():
    (span,) = spans_of(page_of(show("Hé")), "rawdict")
    assert "text" not in span
    assert span["chars"] == [
        {"origin": (72, 92), "bbox": near((72, TOP, 80.664, BOTTOM)), "c": "H", "synthetic": False},
        {"origin": (80.664, 92), "bbox": near((80.664, TOP, 87.336, BOTTOM)), "c": "é", "synthetic": False},
    ]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_text_is_measured_on_the_cropped_page_before_its_rotation(rotation):
    data = one_page(CONTENT, entries=f"/Rotate {rotation} /CropBox [10 20 600 780]")
    page, box = pymupdf.open(stream=data)[0], pymupdf.Rect(HELLO) - (10, 12, 10, 12)
    assert page.get_text("words")[0][:4] == near(box)
    assert tuple(page.search_for("hello,")[0]) == near(box)
    assert page.get_text(clip=box) == "Hello,\n"
    found = page.get_text("dict")
    assert (found["width"], found["height"], found["blocks"][0]["lines"][0]["dir"]) == (590, 760, (1, 0))
    assert spans_of(page)[0]["origin"] == near((62, 80))
    assert pdfcore.open(data)[0].words[0].bbox in (box * page.rotation_matrix) + (-0.01, -0.01, 0.01, 0.01)


def test_slanted_text_has_its_direction_and_quadrilateral():
    page = page_of("BT /F1 10 Tf 0.8 0.6 -0.6 0.8 100 492 Tm (HH) Tj ET")
    assert page.get_text("dict")["blocks"][0]["lines"][0]["dir"] == near((0.8, -0.6))
    (quad,) = page.search_for("HH", quads=True)
    expected = pymupdf.Rect(0, -10.75, 14.44, 2.99).quad * (0.8, -0.6, 0.6, 0.8, 100, 300)
    assert [tuple(corner) for corner in quad] == [near(corner) for corner in expected]


def test_a_clip_takes_the_letters_that_reach_into_it():
    page, clip = page_of(), (70, 80, 89, 100)
    assert page.get_text(clip=clip) == "Hel\nsec\n"
    assert page.get_text(clip=(70, 80, 89, 96)) == "Hel\n"
    assert page.get_text("words", clip=clip)[0][:5] == (72, 79.1, 90, 95.588, "Hel")
    assert [span["text"] for span in spans_of(page, clip=clip)] == ["Hel", "sec"]
    assert page.get_text("dict", clip=clip)["width"] == 19
    assert page.get_text(clip=(90, 90, 80, 80)) == ""
    assert page.get_text(clip=pymupdf.INFINITE_RECT()) == page.get_text()


def test_a_textbox_takes_the_boxes_that_reach_into_it():
    assert page_of().get_textbox((70, 80, 89, 96)) == "Hel\nsec"
    page = page_of(show("one two three"))
    assert [page.get_textbox(word[:4]) for word in page.get_text("words")] == ["one", "two", "three"]


def test_sort_reads_across_the_columns():
    left, right = "Words of the left column, in line", "Words of the right column, in line"
    rows = range(8)
    page = page_of(
        "".join(show(f"{left} L{n}", y=700 - 14 * n) + show(f"{right} R{n}", 300, 700 - 14 * n) for n in rows)
    )

    def marks(words):
        return [word for word in words if word[-1].isdigit()]

    assert marks(page.get_text().split()) == [f"{side}{n}" for side in "LR" for n in rows]
    across = [f"{side}{n}" for n in rows for side in "LR"]
    assert marks(page.get_text(sort=True).split()) == across
    assert marks(word[4] for word in page.get_text("words", sort=True)) == across


def test_sorted_text_keeps_gaps():
    assert page_of().get_text(sort=True) == "Hello, world" + " " * 35 + "far\nsecond line" + "\n" * 6 + "Apart"


def test_sorted_blocks_go_by_their_bottom_and_keep_their_numbers():
    page = page_of(show("A level line of text", y=100) + "BT /F1 12 Tf 0 1 -1 0 50 600 Tm (Up) Tj ET")
    assert [block[4:6] for block in page.get_text("blocks", sort=True)] == [("Up\n", 1), ("A level line of text\n", 0)]
    assert [block["number"] for block in page.get_text("dict", sort=True)["blocks"]] == [1, 0]


def test_search_gives_a_rectangle_for_each_line_of_each_match():
    page = page_of()
    assert [box.x0 for box in page.search_for("WORLD  far second")] == [106.008, 300, 72]
    assert [tuple(box) for box in page.search_for("l", clip=HELLO)] == [near((87.336, TOP, 92.664, BOTTOM))]
    word, spaced = page.search_for("world")[0], page.search_for(" world")[0]
    assert (spaced.x0 < word.x0, spaced.x1) == (True, word.x1)
    assert page.search_for("w.rld") == page.search_for(" ") == []


def test_search_and_the_flag_join_a_broken_word():
    page = page_of(show("an exam-") + show("ple", y=686))
    assert len(page.search_for("example")) == len(page.search_for("exam-ple")) == 2
    assert page.search_for("example", flags=0) == []
    assert page.get_text(flags=pymupdf.TEXT_DEHYPHENATE) == "an example\n"


def page_with_image(entries="", data=b"\x80"):
    pdf = Pdf()
    image = pdf.add(
        stream(data, f"/Subtype /Image /Width 1 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray {entries}")
    )
    pdf.page(CONTENT + "40 0 0 20 80 600 cm /I Do", resources=f"/XObject << /I {image} >>")
    return pymupdf.open(stream=pdf.save())[0]


def test_image_blocks_stand_among_the_text():
    page = page_with_image()
    blocks = page.get_text("dict")["blocks"]
    assert [(block["number"], block["type"]) for block in blocks] == [(0, 0), (1, 1), (2, 0)]
    assert (blocks[1]["bbox"], blocks[1]["ext"]) == ((80, 172, 120, 192), "png")
    assert pymupdf.Pixmap(blocks[1]["image"]).samples == b"\x80"
    assert base64.b64decode(json.loads(page.get_text("json"))["blocks"][1]["image"]) == blocks[1]["image"]
    assert len(page.get_text("dict", flags=pymupdf.TEXTFLAGS_TEXT)["blocks"]) == len(page.get_text("blocks")) == 2
    assert [block["type"] for block in page.get_text("dict", clip=HELLO)["blocks"]] == [0]
    caption = "<image: DeviceGray, width: 1, height: 1, bpc: 8>\n"
    assert page.get_text("blocks", flags=pymupdf.TEXT_PRESERVE_IMAGES)[1] == (80, 172, 120, 192, caption, 1, 1)


def test_an_image_that_cannot_be_decoded_warns_and_the_text_stays():
    with pytest.warns(pdfcore.LostContentWarning, match="page 0"):
        blocks = page_with_image("/Filter /Unheard").get_text("dict")["blocks"]
    assert [block.get("image") for block in blocks] == [None, b"", None]


def test_json_is_the_dict():
    page = page_of()
    assert json.loads(page.get_text("rawjson")) == json.loads(json.dumps(page.get_text("rawdict")))


def test_a_textpage_serves_several_calls_of_its_own_page():
    page = page_of()
    textpage = page.get_textpage()
    assert page.get_text(textpage=textpage) == page.get_text()
    assert textpage.extractWORDS() == page.get_text("words")
    assert textpage.extractText() == page.get_text()
    with pytest.raises(ValueError, match="not a textpage of this page"):
        page_of().get_text(textpage=textpage)


def test_what_cannot_be_honoured_is_refused():
    with pytest.raises(pymupdf.UnsupportedError, match="TEXT_INHIBIT_SPACES"):
        page_of().get_text(flags=pymupdf.TEXT_INHIBIT_SPACES | pymupdf.TEXTFLAGS_TEXT)
    with pytest.raises(pymupdf.UnsupportedError, match="html"):
        page_of().get_text("html")
    with pytest.raises(ValueError, match="rawdict"):
        page_of().get_text("txt")
