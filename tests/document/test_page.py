"""Characters, words, spans and shapes."""

import math
import pickle

import numpy
import pytest
from pdfs import one_page, show

import pdfcore
from pdfcore import BBox, GeomLine, GeomRect


def page_of(content, **options):
    return pdfcore.open(one_page(content, **options))[0]


def test_a_character_has_every_field():
    content = "1 0 0 rg 0 0 1 RG /P << /MCID 7 >> BDC BT /Bold 10 Tf 72 700 Td (A) Tj /Italic 10 Tf (bc) Tj ET EMC"
    first, second, third = page_of(content).chars
    assert first._replace(bbox=None) == (
        "A",
        None,
        "Helvetica-Bold",
        10,
        True,
        False,
        (1, 0, 0),
        (0, 0, 1),
        0,
        0,
        7,
        True,
    )
    assert (first.bbox.x0, first.bbox.x1) == (72, 79.22)
    assert 82 < first.bbox.y0 < 86 and 93 < first.bbox.y1 < 96
    assert second.italic and not second.bold
    assert first.run_id != second.run_id == third.run_id


def test_the_views_of_a_page_agree():
    page = page_of("BT /F1 10 Tf 72 700 Td (caf\xe9 is ) Tj /Bold 10 Tf (very go) Tj /F1 10 Tf (od) Tj ET")
    assert "".join(char.text for char in page.chars) == page.text_lines[0].text == "café is very good"
    assert [span.text for span in page.spans] == ["café is ", "very go", "od"]
    assert [word.text for word in page.words] == ["café", "is", "very", "good"]
    good = page.words[-1]
    assert good.bbox == pdfcore.geometry.enclosing(char.bbox for char in page.chars[-4:])
    assert (good.page_number, good.font_name, good.font_size, good.confidence) == (0, "Helvetica-Bold", 10, None)


def test_char_array_is_the_characters_without_a_copy():
    page = page_of("0 1 0 rg " + show("h\xe9 you", font="Bold") + show("first", y=750))
    array = numpy.asarray(page.char_array)
    assert len(page.char_array) == len(page.chars) == 11
    assert "".join(array["text"]) == "firsthé you"
    assert array["x1"] == pytest.approx([char.bbox.x1 for char in page.chars], abs=1e-3)
    assert list(array["bold"]) == [char.bold for char in page.chars]
    assert page.char_array.font_names[array["font"][-1]] == "Helvetica-Bold"
    assert page.char_array.colors[array["color"][0]] == (0, 1, 0)
    assert numpy.shares_memory(array, numpy.asarray(page.char_array))
    assert not array.flags.writeable
    assert len(numpy.asarray(page_of("").char_array)) == 0


@pytest.mark.parametrize("content", ["", "0 1 0 rg " + show("h\xe9 you", font="Bold")])
def test_char_array_pickles_and_compares_by_value(content):
    array = page_of(content).char_array
    copy = pickle.loads(pickle.dumps(array))
    assert copy == array == page_of(content).char_array != page_of(show("other")).char_array
    assert (bytes(copy), copy.font_names, copy.colors) == (bytes(array), array.font_names, array.colors)
    with pytest.raises(ValueError, match="whole records"):
        pdfcore.CharArray(b"cut", (), ())


def test_a_clip_may_name_any_two_opposite_corners():
    page = page_of(show("inside", y=700) + show("outside", y=100))
    for clip in [(0, 0, 612, 200), (612, 200, 0, 0), (0, 200, 612, 0), (0, 0, math.inf, 200)]:
        assert page.extract_text(clip=clip) == "inside"
    with pytest.raises(ValueError, match="four numbers"):
        page.extract_text(clip=(0, 0, math.nan, 200))
    with pytest.raises(ValueError, match="four numbers"):
        page.classify(clip=(0, 0))


@pytest.mark.parametrize(
    ("content", "source"),
    [
        (show("x"), None),
        (show("x", font="Bold"), "name"),
        ("2 Tr " + show("x"), "painted"),
        (show("x") + show("x", 72.3), "painted"),
    ],
)
def test_bold_says_where_it_comes_from(content, source):
    page = page_of(content)
    assert (page.spans[0].font.bold_source, page.spans[0].font.bold) == (source, bool(source))
    assert page.chars[0].bold == bool(source)


def test_rules_underline_and_strike_out_only_their_words():
    content = (
        show("one two six ten", size=10, font="Mono")
        + "96 698 18 0.5 re f 120 703 m 138 703 l S 20 697.5 m 590 697.5 l S"
    )
    found = [(span.text, span.underline, span.strikeout) for span in page_of(content).spans]
    assert found == [("one ", False, False), ("two ", True, False), ("six ", False, True), ("ten", False, False)]


def test_superscripts_and_subscripts_have_a_shift():
    page = page_of("BT /F1 10 Tf 72 700 Td (mass) Tj /F1 7 Tf 4 Ts (2) Tj -2 Ts (i) Tj ET")
    assert [(span.text, span.baseline_shift) for span in page.spans] == [("mass", 0), ("2", 4), ("i", -2)]


def test_shapes_through_a_transform():
    page = page_of("2 0 0 2 10 0 cm 1 0 0 RG 0.5 g 3 w 0 0 m 50 10 l S 10 10 20 30 re B 0 0 m 5 9 15 9 20 0 c f")
    assert page.lines == [GeomLine(10, 792, 110, 772, 6, (1, 0, 0))]
    assert page.rects == [GeomRect(BBox(30, 712, 70, 772), 6, (1, 0, 0), (0.5, 0.5, 0.5))]
    (curve,) = page.curves
    assert (curve.stroke_color, curve.fill_color) == (None, (0.5, 0.5, 0.5))
    assert curve.points == ((10, 792), (20, 774), (40, 774), (50, 792))


@pytest.mark.parametrize(
    ("content", "counts"),
    [
        ("10 10 m 50 10 l 50 30 l 10 30 l h S", (0, 1, 0)),
        ("10 10 m 50 10 l 50 30 l 10 30 l 10 10 l f", (0, 1, 0)),
        ("10 10 m 50 10 l 50 30 l 10 30 l S", (3, 0, 0)),
        ("10 10 m 50 10 l 30 30 l s", (3, 0, 0)),
        ("10 10 m 50 10 l 30 30 l f", (0, 0, 1)),
        ("0.8 0.6 -0.6 0.8 100 100 cm 0 0 20 20 re S", (4, 0, 0)),
        ("0 1 -1 0 100 100 cm 0 0 20 20 re S", (0, 1, 0)),
        ("10 10 20 20 re W n 100 100 20 20 re f", (0, 0, 0)),
    ],
)
def test_kinds_of_shape(content, counts):
    page = page_of(content)
    assert (len(page.lines), len(page.rects), len(page.curves)) == counts


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_frame_follows_crop_turn_and_unit_and_leads_back(rotation):
    page = page_of(
        "150 250 30 40 re f " + show("text", 200, 300),
        entries=f"/CropBox [100 200 400 700] /Rotate {rotation} /UserUnit 2",
    )
    assert (page.width, page.height, page.rotation) == (*((1000, 600) if rotation % 180 else (600, 1000)), rotation)
    assert page.to_pdf_space(page.rects[0].bbox) == pytest.approx((150, 250, 180, 290))
    assert (page.extract_text(), page.chars[0].rotation, page.text_rotation) == ("text", rotation, -rotation % 360)


def test_records_are_values():
    page = page_of(show("a word") + "0 0 m 9 9 l S 1 1 5 5 re f")
    for record in (page.chars[0], page.words[0], page.spans[0], page.text_lines[0], page.lines[0], page.rects[0]):
        copy = pickle.loads(pickle.dumps(record))
        assert (copy, hash(copy), type(copy)) == (record, hash(record), type(record))
        assert repr(record).startswith(type(record).__name__)
        with pytest.raises(AttributeError):
            setattr(record, record._fields[0], None)
    box = BBox(1, 2, 5, 10)
    assert (box.width, box.height, box.center(), box.area()) == (4, 8, (3, 6), 32)
