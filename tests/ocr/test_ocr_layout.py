"""Reading order, headings, lists and tables of the words that OCR gives."""

import pytest
from pdfs import one_page, show
from scans import LINES, SIZE, WORDS, Answering, convert, paragraph, picture_of, scan_of

import pdfcore
from pdfcore.ocr import OcrText


@pytest.mark.parametrize("turn", [0, 2])
@pytest.mark.needs("tesseract")
def test_a_scan_gets_headings_and_columns(turn):
    columns = paragraph(LINES * 2, 20, 150, 10) + paragraph(LINES[::-1] * 2, 260, 150, 10)
    page = show("A Night at Sea", 20, 185, 20, "Bold") + columns
    result = convert(scan_of(picture_of(page, (500, 230), turn=turn)))
    assert result.markdown.startswith("# A Night at Sea\n\n")
    assert result.text.split()[4:] == " ".join(LINES * 2 + LINES[::-1] * 2).split()


class RowByRow:
    """Answers as line finders do: from the top of the page down, in boxes that are looser than the ink."""

    def __init__(self, content, size):
        with pdfcore.open(one_page(content, size=size)) as document:
            self.words = sorted(document[0].words, key=lambda word: (round(word.bbox.y1), word.bbox.x0))
        self.scan = scan_of(picture_of(content, size))

    def recognize(self, image):
        for text, (x0, y0, x1, y1) in ((word.text, word.bbox) for word in self.words):
            yield OcrText(text, [edge * 200 / 72 for edge in (x0 - 1.5, y0, x1 + 1.5, y1)], 1.0)


def paragraphs_of(content, size=(500, 230)):
    engine = RowByRow(content, size)
    return convert(engine.scan, engine=engine).markdown.strip().split("\n\n")


def test_two_columns_listed_from_top_to_bottom_read_one_after_the_other():
    page = paragraph(LINES * 2, 20, 180, 10) + paragraph(LINES[::-1] * 2, 260, 180, 10)
    assert " ".join(paragraphs_of(page)) == " ".join(LINES * 2 + LINES[::-1] * 2)


def test_an_unruled_table_listed_from_top_to_bottom_reads_by_rows():
    rows = [[line, str(7 * number), str(120 + number)] for number, line in enumerate(LINES * 2)]
    page = "".join(
        paragraph(cells, x, 180, 10) for cells, x in zip(zip(*rows, strict=True), (20, 300, 380), strict=True)
    )
    engine = RowByRow(page, (500, 230))
    assert [block.table.rows for block in convert(engine.scan, engine=engine).blocks] == [rows]


def test_a_footer_that_the_engine_lists_with_the_first_column_follows_both():
    page = paragraph(LINES * 2, 20, 200, 10) + paragraph(LINES[::-1] * 2, 260, 200, 10) + show("The end", 20, 70, 10)
    engine = RowByRow(page, (500, 230))
    engine.words.sort(key=lambda word: word.bbox.x0 > 250)
    assert convert(engine.scan, engine=engine).text.split() == [
        *WORDS * 2,
        *" ".join(LINES[::-1] * 2).split(),
        "The",
        "end",
    ]


def test_a_narrow_gutter_parts_columns_whose_baselines_differ():
    left, right = [LINES[0]] * 6, [LINES[1]] * 6
    with pdfcore.open(one_page(show(LINES[0], 20, 100, 10), size=SIZE)) as document:
        edge = document[0].words[-1].bbox.x1
    found = paragraphs_of(paragraph(left, 20, 180, 10) + paragraph(right, edge + 10, 177, 10))
    assert " ".join(found) == " ".join(left + right)
    assert len(found) <= 2


def test_a_narrow_gutter_parts_justified_columns():
    with pdfcore.open(one_page("3.5 Tw " + show(LINES[0], 20, 100, 10), size=SIZE)) as document:
        edge = document[0].words[-1].bbox.x1
    left, right = [LINES[0]] * 6, [LINES[1]] * 6
    page = "3.5 Tw " + paragraph(left, 20, 180, 10) + paragraph(right, edge + 9, 180, 10)
    assert " ".join(paragraphs_of(page, (540, 230))) == " ".join(left + right)


def test_a_sidebar_is_not_read_into_the_text():
    facts = ["Built in Dover", "Twelve hands", "Two tall masts", "Bound for Calais", "Sold at Ostend", "Lost at sea"]
    sidebar = "".join(show(fact, 280, 174 - 15.5 * row, 10) for row, fact in enumerate(facts))
    assert (
        " ".join(paragraphs_of(paragraph(LINES * 2, 20, 180, 10) + sidebar)).split()
        == " ".join(LINES * 2 + facts).split()
    )


def test_text_that_widens_under_a_sidebar_does_not_take_it_in():
    facts = ["Built in Dover", "Twelve hands", "Two tall masts", "Lost at sea"]
    sidebar = "".join(show(fact, 280, 194 - 15.5 * row, 10) for row, fact in enumerate(facts))
    text = paragraph(LINES * 2 + [" ".join(LINES[:2])] * 3, 20, 200, 10)
    assert " ".join(facts) in " ".join(" ".join(paragraphs_of(text + sidebar)).split())


def test_stretched_spaces_do_not_break_up_a_column():
    column = [LINES[0], "and the", LINES[2]] * 3
    ends = "".join(show("old sailor talked of the distant isles", 74, 167.5 - 37.5 * row, 10) for row in range(3))
    note = ["A note that", "runs on in a", "narrow box at", "the side of", "the page and", "ends there."]
    aside = "".join(show(line, 280, 174 - 15.5 * row, 10) for row, line in enumerate(note))
    text = " ".join(paragraphs_of(paragraph(column, 20, 180, 10) + ends + aside))
    assert text.endswith(" ".join(note))


def test_columns_on_the_same_baselines_are_told_by_their_paragraphs():
    items = ["Ropes and sails", "for the boat", "Bread and water", "for the crew", "Charts and lamps", "for the night"]
    beside = "".join(paragraph(items[2 * row : 2 * row + 2], 280, 180 - 37.5 * row, 10) for row in range(3))
    text = " ".join(paragraphs_of(paragraph(LINES * 2, 20, 180, 10) + beside))
    assert text.split() == " ".join(LINES * 2 + items).split()


def test_labels_stay_beside_their_explanations():
    labels = ["Evening", "Story", "Water", "Night"]
    page = paragraph(labels, 20, 180, 10) + paragraph(LINES, 100, 180, 10)
    words = " ".join(paragraphs_of(page)).replace("|", " ").replace("---", " ").split()
    assert words == " ".join(f"{label} {line}" for label, line in zip(labels, LINES, strict=True)).split()


@pytest.mark.parametrize("title", ["4.3 Results", "6 Accuracy", "3Com", "12Volt"])
def test_a_space_that_the_engine_drops_after_a_number_is_seen_in_the_ink(title):
    engine = Answering([OcrText(title.replace(" ", ""), (50, 80, 260, 122), 1.0)])
    assert convert(scan_of(picture_of(show(title, 20, 110, 11))), engine=engine).text.strip() == title


@pytest.mark.parametrize("item", ["6 Accuracy of the compass", "A harbour full of boats", "If the tide should turn"])
def test_a_short_first_word_is_not_taken_for_the_bullet_that_the_engine_left_out(item):
    page = "q 1 J 4 w 24 113 m 24 113 l S Q " + show(item, 33, 110, 11)
    engine = Answering([OcrText(item, (55, 80, 480, 122), 1.0)])
    assert convert(scan_of(picture_of(page)), engine=engine).markdown == f"- {item}\n"


def test_bold_alone_makes_a_heading_but_no_emphasis():
    page = "".join(
        show(title, 20, top, 11, "Bold") + paragraph(top=top - 14) for title, top in (("Departure", 200), ("Home", 110))
    )
    assert paragraphs_of(page) == ["# Departure", " ".join(LINES), "# Home", " ".join(LINES)]
    stressed = paragraph(LINES[:1], top=200, font="Bold") + paragraph(LINES[1:], top=186.25)
    assert paragraphs_of(stressed) == [" ".join(LINES)]


def test_a_short_last_line_keeps_the_size_of_its_paragraph():
    lead = [*LINES[:2], "by day."]
    page = paragraph(lead, top=205, size=12.5) + paragraph(LINES * 2, top=140, size=10)
    assert paragraphs_of(page)[0].lstrip("# ") == " ".join(lead)


@pytest.mark.parametrize("engine", ["tesseract", "rapidocr"])
@pytest.mark.needs("tesseract", "rapidocr")
def test_a_scan_gets_lists(engine):
    disc = "q 1 J 4 w 24 {0} m 24 {0} l S Q "
    items = "".join(disc.format(113 - 15 * row) + show(line, 33, 110 - 15 * row, 11) for row, line in enumerate(LINES))
    assert convert(scan_of(picture_of(items)), engine=engine).markdown.split("\n")[:4] == [
        f"- {line}" for line in LINES
    ]


@pytest.mark.parametrize("font", ["F1", "Bold"])
@pytest.mark.needs("tesseract")
def test_a_short_word_is_no_bullet(font):
    lines = [f"{word} {LINES[0]}" for word in ("a", "8", "on", "a")]
    assert "•" not in convert(scan_of(picture_of(paragraph(lines, size=8, font=font)))).text


@pytest.mark.needs("tesseract")
def test_tesseract_makes_no_letters_of_the_edges_of_words(corpus):
    result = convert(corpus / "scans" / "multipage.pdf", pages=[4])
    assert {word.text for word in result.words if len(word.text) == 1} == {"a"}


@pytest.mark.needs("tesseract", "rapidocr")
def test_a_scan_gets_tables():
    rows = [["Port", "Boats", "Crew"], ["Dover", "7", "48"], ["Calais", "12", "105"], ["Ostend", "3", "26"]]
    cells = (
        f"{20 + 80 * x} {105 - 20 * y} 80 20 re S " + show(text, 26 + 80 * x, 111 - 20 * y, 11)
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    )
    scan = scan_of(picture_of("".join(cells)))
    for engine in ("tesseract", "rapidocr"):
        assert [block.table.rows for block in convert(scan, engine=engine).blocks] == [rows]
