"""Cropped and filtered pages, and the finer records of text and shapes."""

import pickle
import string

import pytest
from pdfs import Pdf, one_page, show, stream
from PIL import ImageChops, ImageOps

import pdfcore
from pdfcore import BBox, Char, Image, PathSegment, Shape
from pdfcore.debug import VisualDebugger

PICTURE = "q 30 0 0 30 400 400 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


def page_of(content, **options):
    return pdfcore.open(one_page(content, **options))[0]


def table(left, rows):
    """A ruled table whose rows are 20 points high, from y = 700 down."""
    right, foot = left + 200, 700 - 20 * len(rows)
    rules = [f"{left} {y} m {right} {y} l S\n" for y in range(foot, 701, 20)]
    rules += [f"{x} {foot} m {x} 700 l S\n" for x in (left, left + 100, right)]
    cells = [show(text, left + 5 + 100 * j, 686 - 20 * i) for i, row in enumerate(rows) for j, text in enumerate(row)]
    return "".join(rules + cells)


FRUIT = [["Fruit", "Price"], ["Apple", "12"], ["Pear", "34"], ["Plum", "56"]]
CITIES = [["City", "People"], ["Oslo", "700"], ["Bern", "130"], ["Riga", "600"]]


def ink(picture):
    return ImageOps.invert(picture.convert("L")).getbbox()


def test_boxes_combine():
    one, other = BBox(0, 0, 10, 10), BBox(5, 5, 20, 30)
    assert one.union(other) == BBox(0, 0, 20, 30)
    assert one.intersection(other) == BBox(5, 5, 10, 10)
    assert one.intersection((11, 0, 12, 1)) is None
    assert one.contains((5, 5))
    assert one.contains(BBox(1, 1, 10, 10))
    assert not one.contains(other)


def test_a_crop_has_its_own_text_tables_shapes_and_images():
    page = page_of(table(50, FRUIT) + table(320, CITIES) + PICTURE)
    left, right = page.crop((0, 0, 300, 792)), page.crop((612, 792, 300, 0))
    assert [found.rows for found in left.tables] == [FRUIT]
    assert [found.rows for found in right.tables] == [CITIES]
    assert [block.table.rows for block in left.blocks] == [FRUIT]
    assert (
        right.extract_text().split() == [word.text for word in right.words] == [cell for row in CITIES for cell in row]
    )
    assert right.words[0] == next(word for word in page.words if word.text == "City")
    assert (len(left.shapes), len(left.images), len(right.images)) == (8, 0, 1)
    assert (right.bbox, right.width, right.height) == (BBox(300, 0, 612, 792), 312, 792)
    assert len(page.words) == 16  # the page itself is as it was


def test_a_crop_cuts_rules_and_so_a_table():
    part = page_of(table(50, FRUIT)).crop((0, 0, 612, 152.5))
    assert [found.rows for found in part.tables] == [FRUIT[:3]]
    assert max(line.bbox.y1 for line in part.lines) == 152.5


def test_a_slanted_line_is_cut_where_it_leaves():
    part = page_of("0 792 m 200 592 l S 0 600 m 20 580 l S 90 682 40 20 re f").crop((50, 0, 100, 150))
    assert [line[:4] for line in part.lines] == [(50, 50, 100, 100)]
    assert [rect.bbox for rect in part.rects] == [(90, 90, 100, 110)]


def test_crops_clips_and_filters_narrow_one_another():
    page = page_of(show("one", 72) + show("two", 200, font="Bold") + show("three", 400, font="Bold"))
    part = page.crop((0, 0, 300, 200))
    assert part.crop((150, 0, 612, 792)).bbox == (150, 0, 300, 200)
    assert part.extract_text(clip=(150, 0, 612, 792)) == "two"
    assert part.extract_text(clip=(350, 0, 612, 792)) == ""
    assert part.filter(lambda char: char.bold).extract_text() == "two"
    assert page.filter(lambda char: char.bold).crop((300, 0, 612, 200)).extract_text() == "three"
    assert page.filter(lambda char: char.bold).filter(lambda char: char.bbox.x0 < 300).extract_text() == "two"
    assert part == page.crop((0, 0, 300, 200)) != page


@pytest.mark.parametrize("box", [(700, 0, 800, 10), (10, 10, 10, 50), (1, 2, 3)])
def test_a_box_that_covers_nothing_is_refused(box):
    with pytest.raises(ValueError, match="box"):
        page_of(show("text")).crop(box)


def test_links_and_annotations_follow_a_crop():
    link = "<< /Subtype /Link /Rect [72 {0} 200 {1}] /A << /S /URI /URI (https://example.com/{0}) >> >>"
    note = "<< /Subtype /Text /Rect [72 100 90 120] /Contents (low) >>"
    page = page_of(show("text"), entries=f"/Annots [{link.format(700, 712)} {link.format(100, 112)} {note}]")
    top = page.crop((0, 0, 612, 300))
    assert ([link.uri for link in top.links], top.annotations) == (["https://example.com/700"], [])
    assert len(page.crop((0, 300, 612, 792)).annotations) == 1


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_picture_of_a_crop_is_that_part_of_the_page(rotation):
    page = page_of(show("Hamburg", 120, 500, 24) + show("other", 300, 100), entries=f"/Rotate {rotation}")
    word = next(word.bbox for word in page.words if word.text == "Hamburg")
    box = int(word.x0) - 10, int(word.y0) - 20, int(word.x1) + 30, int(word.y1) + 5
    part = page.crop(box)
    assert ImageChops.difference(part.render(72), page.render(72).crop(box)).getbbox() is None
    drawn = BBox(*ink(VisualDebugger(part).draw_words(72)))
    assert drawn[:2] == pytest.approx((10, 20), abs=2)


def test_a_filter_takes_a_stamp_off_a_table():
    stamp = "q 1 0 0 rg BT /F1 40 Tf 60 640 Td (COPY) Tj ET Q\n"
    clean, stamped = page_of(table(50, FRUIT)), page_of(table(50, FRUIT) + stamp)
    part = stamped.filter(lambda char: char.font_size < 20)
    assert "COPY" in stamped.extract_text()
    assert (part.extract_text(), part.words, part.tables) == (clean.extract_text(), clean.words, clean.tables)
    assert part.lines == clean.lines
    assert ImageChops.difference(part.render(100), clean.render(100)).getbbox() is None


def test_a_filter_takes_shapes_and_images_away():
    red = "q 1 0 0 RG 100 100 m 300 100 l S 1 0 0 rg 100 200 50 50 re f Q 100 200 50 50 re S\n"
    page = page_of(show("text") + red + PICTURE)
    part = page.filter(lambda shape: (1, 0, 0) not in (shape.stroke_color, shape.fill_color))
    assert (part.lines, len(part.rects), len(part.shapes), len(part.images)) == ([], 1, 1, 1)
    expected = page_of(show("text") + "100 200 50 50 re S\n" + PICTURE)
    assert ImageChops.difference(part.render(72), expected.render(72)).getbbox() is None
    text = page.filter(lambda drawn: isinstance(drawn, Char))
    assert (text.shapes, text.rects, text.images, text.extract_text()) == ([], [], [], "text")
    assert ink(text.render(72)) == ink(page_of(show("text")).render(72))
    kinds = set()
    page.filter(lambda drawn: kinds.add(type(drawn)))
    assert kinds == {Char, Shape, Image}


def test_a_filter_reaches_into_forms_and_show_operators():
    pdf = Pdf()
    form = pdf.add(stream(show("Total 1234", 10, 10, 20), "/Subtype /Form /BBox [0 0 200 50] /Matrix [2 0 0 2 0 0]"))
    pdf.page("1 0 0 1 100 500 cm /X Do", resources=f"/XObject << /X {form} >>")
    part = pdfcore.open(pdf.save())[0].filter(lambda char: not char.text.isdigit())
    (word,) = part.words
    assert word.text == "Total"
    assert BBox(*ink(part.render(72))).overlap(word.bbox) > 0.5 * word.bbox.area()
    assert ink(part.render(72))[2] <= word.bbox.x1 + 1


def test_a_filtered_character_takes_its_copies_and_its_accent_along():
    doubled = show("bold", 72, 600) + show("bold", 72.3, 600)
    accented = "BT /F1 12 Tf 72 500 Td [(cafe) 445 (\\264)] TJ ET\n"
    page = page_of(show("stays") + doubled + accented)
    assert page.extract_text().split() == ["stays", "bold", "café"]
    assert page.filter(lambda char: not char.bold and char.text != "é").extract_text().split() == ["stays", "caf"]
    assert page.filter(lambda char: char.bbox.y0 > 150).chars == page.chars[5:]


def test_text_stays_visible_when_its_backdrop_is_filtered_out():
    page = page_of("60 690 100 30 re f 1 g " + show("white")).filter(lambda drawn: isinstance(drawn, Char))
    assert [(block.text, block.hidden) for block in page.blocks] == [("white", False)]


def test_a_mistake_in_a_test_is_not_swallowed():
    with pytest.raises(AttributeError, match="fontname"):
        page_of(show("text")).filter(lambda char: char.fontname == "Helvetica")


def test_a_line_has_its_spans_and_a_span_its_origin():
    page = page_of("BT /F1 12 Tf 72 700 Td (plain ) Tj /Bold 12 Tf (bold) Tj 0 1 -1 0 300 300 Tm (up) Tj ET")
    line, turned = page.text_lines
    assert [(span.text, span.font.bold) for span in line.spans] == [("plain ", False), ("bold", True)]
    assert [*line.spans, *turned.spans] == page.spans
    assert [span.origin for span in page.spans] == [(72, 92), (line.spans[1].bbox.x0, 92), (300, 492)]
    assert pickle.loads(pickle.dumps(line)).spans[1].origin == line.spans[1].origin
    assert line._replace(text="").spans == line.spans
    assert (len(line), line, line.spans[0]) == (5, pdfcore.TextLine(*line), tuple(page.spans[0]))


def test_shapes_come_in_the_order_drawn_with_their_style():
    content = (
        "q 2 0 0 2 0 0 cm [3 1] 1 d 1 J 2 j 10 10 m 50 10 l 50 20 60 30 v h S Q"
        " q /Half gs 1 0 0 rg 100 100 50 20 re 0 0 m f* Q  5 5 m 9 9 l n  q /Dots gs 7 7 m 8 9 10 7 y b Q"
    )
    states = "/ExtGState << /Half << /ca 0.5 >> /Dots << /D [[0 4] 0] /LC 2 >> >>"
    page = page_of(content, resources=states, size=(200, 200))
    dashed, filled, dotted = page.shapes
    assert dashed.segments == (
        PathSegment("move", ((20, 180),)),
        PathSegment("line", ((100, 180),)),
        PathSegment("curve", ((100, 180), (100, 160), (120, 140))),
        PathSegment("close", ()),
    )
    assert (dashed.dashes, dashed.dash_phase, dashed.line_width) == ((6, 2), 2, 2)
    assert (dashed.line_cap, dashed.line_join, dashed.fill_color, dashed.stroke_opacity) == ("round", "bevel", None, 1)
    assert filled.segments[0] == PathSegment("rect", ((100, 100), (150, 100), (150, 80), (100, 80)))
    assert (filled.bbox, filled.fill_opacity, filled.even_odd, filled.dashes) == ((100, 80, 150, 100), 0.5, True, ())
    assert (dotted.dashes, dotted.line_cap, dotted.stroked, dotted.filled) == ((0, 4), "square", True, True)
    assert dotted.segments[1:] == (PathSegment("curve", ((8, 191), (10, 193), (10, 193))), PathSegment("close", ()))
    assert [shape.order for shape in page.shapes] == [0, 1, 2]
    assert pickle.loads(pickle.dumps(page.shapes)) == page.shapes


def test_words_keep_their_blanks_or_split_at_signs():
    page = page_of(show("Invoice no:A-17, paid") + show("Due date", 400, font="Bold"))
    assert page.extract_words() == page.words
    phrases = page.extract_words(keep_blanks=True)
    assert [(word.text, word.font_name) for word in phrases] == [
        ("Invoice no:A-17, paid", "Helvetica"),
        ("Due date", "Helvetica-Bold"),
    ]
    assert phrases[1].bbox == page.words[-2].bbox.union(page.words[-1].bbox)
    split = page.extract_words(split_at=string.punctuation)
    assert [word.text for word in split] == ["Invoice", "no", ":", "A", "-", "17", ",", "paid", "Due", "date"]
    assert split[2].bbox == next(char.bbox for char in page.chars if char.text == ":")
    both = page.extract_words(keep_blanks=True, split_at=",")
    assert [word.text for word in both] == ["Invoice no:A-17", ",", "paid", "Due date"]
