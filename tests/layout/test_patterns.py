"""The patterns that blocks and tables share, alone and through the conversions that depend on them."""

import pytest
from grids import FRUIT, cells, grid, rows_of, ruled, text
from pdfs import Pdf, one_page, show
from scripts import drawn, unicode_page
from typeset import body, headings, kinds

import pdfcore
from pdfcore.layout import patterns

TABLE_WORDS = ["Table", "TABLE", "Tab.", "Tabelle", "Tableau", "Tabla", "Tabella", "Tabela", "Tabel", "Cuadro"]
TABLE_WORDS += ["Exhibit", "Таблица", "表"]
FIGURE_WORDS = ["Figure", "Fig.", "Figura", "Abb.", "Abbildung", "Chart", "Diagram", "Graph", "Listing", "Photo"]
FIGURE_WORDS += ["Plate", "Рис.", "Рисунок", "図", "图"]
TITLES = ["The harbour", "The quarry", "Carts and horses", "Low water", "The people"]


def roman(number):
    tens = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"]
    units = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
    return tens[number // 10] + units[number % 10]


@pytest.mark.parametrize("word", TABLE_WORDS + FIGURE_WORDS)
def test_every_rule_knows_every_caption_word(word):
    for number in ("3", "3.1", "3b", "A-3", "B.2", "IV", "iv", "XL"):
        caption = f"{word} {number}: Sales"
        assert patterns.has_caption_label(caption)
        assert patterns.CAPTION_OR_NOTE.match(caption)
        assert patterns.has_table_label(caption) == (word in TABLE_WORDS)


@pytest.mark.parametrize("words", ["Table Index", "Table six", "Tablet 5", "Photo mix", "Charter 2", "Table"])
def test_a_caption_word_needs_a_number(words):
    assert not patterns.has_caption_label(words)
    assert not patterns.CAPTION_OR_NOTE.match(words)


def test_a_sentence_about_a_table_is_no_caption():
    assert not patterns.has_caption_label("Table 2 shows the costs")
    assert not patterns.has_caption_label("table 2. The costs rose")


def test_every_rule_reads_roman_numerals_alike():
    for numeral in map(roman, range(1, 100)):
        assert patterns.PAGE_NUMBER.fullmatch(numeral)
        assert patterns.CONTENTS_PAGE_NUMBER.fullmatch(numeral)
        assert patterns.HEADING_NUMBER.match(f"{numeral.upper()}. Method")
        assert patterns.CHAPTER_LABEL.fullmatch(f"Chapter {numeral.upper()}")
    for word in ("", "ill", "vivi", "iiii", "lix."):
        assert not patterns.PAGE_NUMBER.fullmatch(word)
        assert not patterns.CONTENTS_PAGE_NUMBER.fullmatch(word)


@pytest.mark.parametrize("marker", ["•", "\uf0b7", "-", "o", "1.", "(12)", "a)", "B.", "iv.", "(xxviii)", "XII)"])
def test_a_list_marker_is_also_one_in_a_cell(marker):
    assert patterns.LIST_MARKER.match(f"{marker} Stone")[0] == f"{marker} "
    assert patterns.MARKER_CELL.fullmatch(marker)


@pytest.mark.parametrize("word", ["Chapter", "Appendix", "Annex", "Annexe", "Kapitel", "Capítulo", "Capitolo"])
def test_every_rule_knows_every_chapter_word(word):
    assert patterns.CHAPTER_LABEL.match(f"{word} 3 Stone")
    assert patterns.CHAPTER_OR_PART_LABEL.fullmatch(f"{word} 3:")
    assert patterns.TITLE_PREFIX.match(f"{word} Three: Stone")[0] == f"{word} Three: "


def test_a_part_is_no_chapter():
    assert patterns.CHAPTER_OR_PART_LABEL.fullmatch("Part II")
    assert not patterns.CHAPTER_LABEL.match("Part II")


@pytest.mark.parametrize("label", ["Cuadro 2.", "Tabella 2.", "Tabela 2.", "Таблица 2.", "Table A-3."])
def test_a_label_that_announces_a_table_starts_a_caption(label):
    assert kinds(unicode_page(drawn(f"{label} Sales"))) == [("caption", f"{label} Sales")]


@pytest.mark.parametrize("label", ["Diagram 3.", "Listing 3.", "Photo 3."])
def test_any_caption_in_the_frame_of_a_table_is_left_out(label):
    frame = grid([72, 360], [80, 200]) + text(f"{label} Sales", 76, 94)
    assert rows_of(frame + ruled()) == [FRUIT]


@pytest.mark.parametrize("label", ["Source:", "Quelle:", "Fuente:"])
def test_a_bold_source_note_is_no_heading(label):
    assert (
        headings(one_page(body(700) + show(f"{label} Harbour Office", y=630, size=10, font="Bold") + body(605))) == []
    )


def test_a_page_number_in_the_forties_may_be_roman():
    assert kinds(one_page(body(700) + show("xlii", 300, 40, 10)))[-1] == ("footer", "xlii")


def test_a_list_with_long_roman_markers_is_no_table():
    rows = [[f"({roman(number)})", title] for number, title in zip((18, 23, 27, 28, 33), TITLES, strict=True)]
    assert rows_of(cells(rows, (72, 120))) == []


@pytest.mark.parametrize("dot", ".·")
def test_an_index_with_leaders_is_no_table(dot):
    rows = [[title + f" {dot}" * 40, page] for title, page in zip(TITLES, ("31", "7", "52", "12", "3"), strict=True)]
    assert rows_of(cells(rows, (72, 420))) == []


@pytest.mark.parametrize("numbers", [("7", "8"), ("vii", "viii")])
def test_a_page_number_does_not_keep_the_parts_of_a_table_apart(numbers):
    pdf = Pdf()
    pdf.page(ruled(top=540) + text(numbers[0], 290, 700))
    pdf.page(ruled() + text(numbers[1], 290, 700))
    with pdfcore.open(pdf.save()) as doc:
        assert [table.rows for table in doc.tables] == [FRUIT + FRUIT[1:]]
