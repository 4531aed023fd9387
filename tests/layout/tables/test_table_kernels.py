"""The values that the table finder's kernels give, and what they refuse."""

from math import inf

import pytest
from grids import XS, cells, text
from pdfs import one_page

import pdfcore
from pdfcore._native import _objects
from pdfcore._native.content import BLOCKS
from pdfcore.catalog.records import StructureNode
from pdfcore.geometry import BBox
from pdfcore.layout.lines import BOLD, CODE
from pdfcore.layout.params import DEFAULT_SETTINGS
from pdfcore.layout.tables.borders import Border, column_borders, undrawn
from pdfcore.layout.tables.cells import body_rows
from pdfcore.layout.tables.entries import Entry, place
from pdfcore.layout.tables.regions import GRID_SETTINGS, grids_among, rules_in
from pdfcore.layout.tables.rows import find_rows
from pdfcore.layout.tables.tags import TaggedCell
from pdfcore.layout.tables.typed_rules import take_typed_rules
from pdfcore.layout.tables.upright_page import (
    LINE_SETTINGS,
    MIXED,
    NUMBER,
    TOLL,
    WORDS,
    Rule,
    RuleGroup,
    Span,
    UprightPage,
    phrases_by_line,
)
from pdfcore.limits import Deadline
from pdfcore.runs import Run
from pdfcore.table import Cell, Table, unwrap


def upright(content):
    with pdfcore.open(one_page(content)) as doc:
        return UprightPage(doc[0]._read(BLOCKS), 0, DEFAULT_SETTINGS, Deadline(None), set())


def phrases_of(content, split=UprightPage.phrases):
    page = upright(content)
    return split(page, list(range(page.data.body_count)))


def texts(phrases):
    return [phrase.text for phrase in phrases]


def rule_at(y, start, end):
    return RuleGroup(BBox(start, y, end, y), (Rule(y, start, end),), ())


def test_kept_rules_answer_only_the_same_question():
    page = upright("72 300 m 272 300 l S")
    [group] = page.rule_groups()
    page.rule_groups().clear()
    assert page.rule_groups()[0] is group
    page.settings = DEFAULT_SETTINGS._replace(edge_min_length=250)
    assert page.rule_groups() == []
    page.settings = DEFAULT_SETTINGS
    assert page.rule_groups() == [group]


def test_lines_are_a_table_just_if_they_are_worth_its_toll():
    rows = [("Apples", "1,200.50"), ("Pears", "310.25"), ("Plums", "45.00"), ("Figs", "7.75")]
    page = upright("".join(text(a, 72, 100 + 14 * n) + text(b, 200, 100 + 14 * n) for n, (a, b) in enumerate(rows)))

    def spans(toll):
        return page.data.table_spans(list(range(page.data.body_count)), 0, LINE_SETTINGS, toll, 0, Span)

    [span] = spans(TOLL)
    worth = span.score * len(rows)
    assert spans(worth - 0.01) == [span]
    assert spans(worth + 0.01) == []


@pytest.mark.parametrize(
    ("word", "kind"), [("a", WORDS), ("A4", WORDS), ("A40", NUMBER), ("AB12", WORDS), ("AB123", NUMBER)]
)
def test_a_number_has_more_digits_than_letters(word, kind):
    assert [phrase.kind for phrase in phrases_of(text(word, 72, 100))] == [kind]


def test_a_phrase_and_the_word_after_it():
    number, word = phrases_of(text("12", 72, 100) + text("crates", 86, 100, font="Bold"), UprightPage.words)
    assert (number.left, number.baseline, number.middle, number.size, number.kind) == (72, 100, 97, 10, NUMBER)
    both = number.followed_by(word)
    assert (both.text, both.left, both.right, both.kind, both.bold) == ("12 crates", 72, word.right, WORDS, False)
    assert both.styles == BOLD | MIXED


@pytest.mark.parametrize(
    ("word", "kind"), [("ab12", WORDS), ("ab123", NUMBER), ("abcd12345", NUMBER), ("abcde123456", WORDS)]
)
def test_a_number_has_more_digits_than_letters_and_few_letters(word, kind):
    assert [phrase.kind for phrase in phrases_of(text(word, 72, 100))] == [kind]


def test_kernels_refuse_what_is_no_phrase():
    with pytest.raises(TypeError):
        _objects.Phrase()
    with pytest.raises(TypeError, match="not a phrase"):
        phrases_by_line([(0, 1, 2, 3)])
    with pytest.raises(TypeError, match="not a phrase"):
        _objects.filled_rows([[Entry(0, 0, ("text",))]])


def test_lines_of_few_phrases_can_be_left_out():
    phrases = phrases_of(cells([["Title"], ["a", "b"]]))
    assert list(map(texts, phrases_by_line(phrases[::-1]))) == [["Title"], ["a", "b"]]
    assert list(map(texts, phrases_by_line(phrases, 2))) == [["a", "b"]]
    assert phrases_by_line([]) == []


def test_crossing_phrases():
    phrases = phrases_of(cells([["two words"], ["unbroken"], ["", "far off"]]))
    assert _objects.crossing_phrases(phrases, [90], 1) == [0, 1]
    assert _objects.crossing_phrases(phrases, [90], 2) == [0]
    assert _objects.crossing_phrases(phrases, [], 1) == []


def test_a_typed_rule_has_a_line_to_itself():
    phrases = phrases_of(cells([["Name", "____"], ["", "=====", "--"], ["-", "-"]]))
    others, rules = take_typed_rules(phrases, BBox(72, 100, 360, 160))
    assert texts(others) == ["Name", "____", "-", "-"]
    assert [rule[:2] for rule in rules] == [(131, 204), (131, 284)]


def test_words_after_numbers():
    content = cells([["12 pears"], ["ripe 7 8"], ["5% off"], ["9"]])
    assert _objects.numbered_segments(phrases_of(content, UprightPage.whole)) == [0, 2]
    pairs, spaces = _objects.word_gaps(phrases_of(content, UprightPage.words))
    assert list(map(texts, pairs)) == [["12", "pears"], ["5%", "off"]]
    assert spaces == [pytest.approx(0.278, abs=0.001)]


def test_text_under_headings():
    lines = phrases_by_line(phrases_of(cells([["Blood oranges", "45"], ["7"]])))
    assert _objects.fit_to_headings(lines, [100, 300], 72) == (1, [lines[1][0].right, lines[0][1].right])
    assert _objects.fit_to_headings(lines, [78], 72) is None  # a number runs over
    assert _objects.fit_to_headings(lines, [300], 72) is None  # two values in a column


def test_rows_with_labels_beside_them():
    inside, beside = phrases_of(cells([["", "1", "2"]] * 3)), phrases_of(cells([["Apples"], [], ["Pears"]]))
    assert _objects.count_level_rows(inside, beside, BBox(200, 100, 360, 160), (), 0.4, 14) == (3, 2)


def test_the_lines_of_a_caption_end_at_a_gap():
    phrases = phrases_of(text("Far", 72, 20) + text("Table 1", 72, 80) + cells([["a", "b"]], top=78))
    lines = _objects.caption_lines(phrases, (72, 360), 100, True, (0.4, 35, 2.6), tuple)
    assert [(found[0], found[-1]) for found in lines] == [("Table 1", True), ("a b", False)]


def test_column_extents():
    a, b, c = phrases_of(cells([["a", "b"], ["wider"]]))
    assert _objects.column_extents([(a,), (b,), (c,), ()], 2) == [(76, c.right), (204, b.right)]
    assert _objects.column_extents([(a,), ()], 2) == []


def test_stacks_of_rules():
    framed = RuleGroup(BBox(0, 300, 50, 340), (), (Rule(0, 300, 340), Rule(25, 300, 340)))
    groups = [rule_at(10, 0, 100), rule_at(20, 0, 400), rule_at(30, 3, 98), framed]
    assert grids_among(groups) == [framed]
    assert _objects.rule_stacks(groups, GRID_SETTINGS, 300, BBox) == [
        ((0, 10, 100, 30), [(0, 10, 100, 10), (3, 30, 98, 30)]),
        (framed.box, [framed.box]),
    ]
    assert _objects.rule_stacks(groups, GRID_SETTINGS, 2, BBox) == [(framed.box, [framed.box])]
    assert rules_in((99.5, 0, 200, 19.5), groups) == ([(10, 0, 100), (20, 0, 400)], [])
    with pytest.raises(TypeError):
        grids_among([framed.box])


def test_the_rules_around_a_box():
    horizontals = [Rule(5, 0, 100), Rule(8, 0, 100), Rule(9, 0, 20)]
    verticals = [Rule(50, 2, 15), Rule(200, 0, 90)]
    assert _objects.bounding_rules((horizontals, verticals), BBox(0, 10, 100, 40), 0, 100, 0.5) == (8, inf, 2, -inf)
    boxes = [BBox(0, y, 9, y) for y in (1, 7, 4, 9)]
    assert _objects.boxes_between(boxes, 1, 9) == (boxes[1], 4, 7)
    assert _objects.boxes_between([], 1, 9)[0] is None


def test_near_rules_make_one_border_unless_text_is_between():
    box, rules = BBox(0, 0, 300, 200), [Rule(81, 40, 90), Rule(75, 0, 50), Rule(400, 0, 9), Rule(1, 0, 5)]
    assert column_borders(rules, box, [], 3, 10) == [(0, [0, 5]), (78, [0, 90]), (300, [])]
    between = phrases_of(text("i", 77, 100))
    assert column_borders(rules, box, between, 3, 10)[1:-1] == [(75, [0, 50]), (81, [40, 90])]
    assert column_borders([], BBox(0, 0, 2, 2), [], 3, 10) == [(0, []), (2, [])]


def test_a_rule_parts_rows_if_it_is_long_or_runs_between_columns():
    rules = [undrawn(0), Border(10, [0, 85]), Border(20, [0, 50]), Border(30, [10, 40]), undrawn(40)]
    for middle, kept in (undrawn(50), [0, 10, 40]), (Border(50, [0, 40]), [0, 20, 40]):
        parting = _objects.parting_rules(rules, [undrawn(0), middle, undrawn(100)], 3, 0.8)
        assert [rule.position for rule in parting] == kept


def test_places_are_rounded_as_python_rounds():
    places = [0.0005, 0.0015, 2.6745, 1.0004999, -0.0001, 72, 1e300, inf, *(n / 2000 for n in range(4000))]
    assert repr(_objects.rounded_places(places, False)) == repr(tuple(round(place, 3) for place in places))
    assert _objects.rounded_places([1.23456, 2], True) == (-1.235, -2)


def test_bands_become_rows():
    phrases = phrases_of(cells([["Blood", "45"], ["oranges"], [], ["Pears", "7"]]))
    rules = [Border(y, [72, 280]) for y in (100, 140, 160, 180)]
    placed = place(phrases, list(map(undrawn, XS[:3])), rules, -inf)
    assert (placed.bands, len(placed.lines.take(-5, 99))) == ([0, 0, 2], 3)
    assert find_rows(placed, 0, rules, pdfcore.TableSettings(horizontal_strategy="lines"), True) == [100, 140, 160]
    rows = body_rows(placed, True)
    assert _objects.entry_texts(rows) == [["Blood oranges", "45"], [], ["Pears", "7"]]
    assert _objects.filled_rows(rows)[2:] == (4, 0, 0)
    with pytest.raises(IndexError):
        find_rows(placed, 3, rules, DEFAULT_SETTINGS, True)


@pytest.mark.parametrize(("start", "labels"), [(72, [(0, 1), (1, 3)]), (200, [(0, 2), (2, 1)])], ids=["closed", "open"])
def test_a_centred_label_spans_its_rows_unless_a_cell_from_above_has_the_first(start, labels):
    phrases = phrases_of(cells([["First", "1"], ["", "2"], ["Second", "3"], ["", "4"]]))
    rules = [undrawn(100), Border(120, [start, 280]), undrawn(180)]
    placed = place(phrases, list(map(undrawn, XS[:3])), rules, -inf)
    find_rows(placed, 0, rules, DEFAULT_SETTINGS, False)
    rows = body_rows(placed, True)
    assert [(number, row[0].rowspan) for number, row in enumerate(rows) if row[0].first == 0] == labels


def test_styles_are_counted():
    bold, typed = phrases_of(text("a", 72, 100, font="Bold") + text("b", 72, 120, font="Mono"))
    assert _objects.count_styles([(bold,), (), (typed, bold)], CODE) == (BOLD | CODE, 0, 1, 3)


def test_tagged_cells_take_the_first_free_column():
    def node(role, parent, *content, rows=1):
        return StructureNode(role, parent, 0, content, None, None, None, rows, 1)

    nodes = [node("Table", None), node("TR", 0), node("TH", 1, (0, 5), rows=2), node("TR", 0), node("TD", 3)]
    nodes += [node("Table", 4), node("TD", 5, (1, 6)), node("P", None, (0, 7))]
    found = _objects.tagged_cells(nodes, 256, TaggedCell)
    assert found == {0: [{5: (0, 1, 0, 0, True)}], 1: [{6: (1, 1, 1, 1, False)}]}
    with pytest.raises(IndexError):
        _objects.tagged_cells([node("TR", 0)], 256, TaggedCell)


def test_words_by_their_marks():
    marked = [f"/P << /MCID {n} >> BDC {text(word, 72, 100 + 20 * n)} EMC " for n, word in enumerate(["a b", "c"])]
    words = phrases_of("".join(marked), UprightPage.words)
    assert {key: texts(own) for key, own in _objects.group_by_mcid(words).items()} == {0: ["a", "b"], 1: ["c"]}
    assert list(_objects.group_by_mcid(words, {1: "cell"})) == [None, "cell"]
    assert _objects.word_bounds(words, 0.5) == (72, 92, words[1].right, 122)


@pytest.mark.parametrize(
    ("wrapped", "whole"),
    [
        ("", ""),
        (" as it is ", " as it is "),
        ("\n a\r\nb\u00a0\n\n\n😀\n", "a b\n😀"),
        ("é-\nb -\nc\n-\nd", "é-b - c - d"),
        ("a\u2028\ud800\nb", "a \ud800 b"),
    ],
)
def test_unwrapping(wrapped, whole):
    assert unwrap(wrapped) == whole


def test_words_are_found_whatever_parts_them():
    assert _objects.find_words("😀 a é a", "é\n a ", 1) == (4, 7)
    assert _objects.find_words("a", " ", 0) is None
    with pytest.raises(ValueError, match="lacks"):
        _objects.find_words("a", "a", 1)


def test_plain_and_bold_cells_are_written():
    def bold(words, row, column):
        return Cell(words, row, column, runs=(Run(words, bold=True),))

    table = Table.from_cells(
        [bold("Head", 0, 0), bold("😀\nb", 1, 0), bold("a|b", 1, 1), Cell("\ud800<", 2, 0, 1, 2)], 1
    )
    assert table.to_markdown().split("\n")[:3] == ["| Head |  |", "| --- | --- |", "| **😀 b** | **a\\|b** |"]
    assert table.to_html().split("\n")[2:4] == [
        "<tr><td><b>😀 b</b></td><td><b>a|b</b></td></tr>",
        '<tr><td colspan="2">\ud800&lt;</td></tr>',
    ]
    for write in Table.to_markdown, Table.to_html:
        with pytest.raises(IndexError):
            write(table._replace(row_count=2))


def test_shifted_cells_keep_their_runs():
    runs = (Run("b", italic=True),)
    assert _objects.shift_cells([Cell("a", 0, 0), Cell("b", 1, 0, runs=runs)], 1, 4) == [Cell("b", 5, 0, runs=runs)]
