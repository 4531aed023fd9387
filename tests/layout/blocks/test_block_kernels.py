"""The kernels that measure lines, words, boxes and links for the finder of blocks."""

import random
from array import array

import pytest
from pdfs import one_page, show
from scripts import drawn, unicode_page

import pdfcore
from pdfcore._native import _objects as kernels
from pdfcore._native.content import BLOCKS
from pdfcore.blocks import MARKER_FIELD, Block, Run
from pdfcore.geometry import BBox
from pdfcore.layout import lines as flags
from pdfcore.layout import patterns
from pdfcore.layout.blocks import paragraphs
from pdfcore.layout.blocks.builders import BlockBuilder, Column
from pdfcore.layout.blocks.levels import Style
from pdfcore.layout.blocks.margin_lines import find_margin_lines
from pdfcore.layout.blocks.stats import model_body
from pdfcore.layout.blocks.vocabulary import Vocabulary
from pdfcore.layout.lines import Line, one_on_each_line
from pdfcore.layout.links import LinkMap, linked_runs
from pdfcore.layout.order import DEFAULT_ORDER
from pdfcore.records import Word

FULL = "The carts came down from the quarry to the harbour at low water"
SETTINGS = paragraphs.join_settings(1.2, 0, 0)
BODY = model_body((10, "Any", None, 0), 1.2, 0)


def column_of(pdf):
    with pdfcore.open(pdf) as doc:
        data = doc[0]._read(BLOCKS)
    flow = one_on_each_line(range(data.segment_count))
    return data, Column(flow, data.block_lines(flow, Line), 0, False)


def column_with(*texts):
    content = "".join(drawn(text, y=760 - 12 * index, size=10) for index, text in enumerate(texts))
    return column_of(unicode_page(content))


def lines_of(*texts):
    return column_with(*texts)[1].lines


def builders_of(lines):
    return [BlockBuilder("paragraph", [line], Column([], lines, 0, False), 500.0) for line in lines]


def test_a_line_has_its_text_and_measures():
    (line,) = column_of(one_page(show("Low water", 72, 700, 10, "Bold")))[1].lines
    assert (line.text, line.left, line.baseline, line.size, line.gap) == ("Low water", 72, 92, 10, 0)
    assert (line.flags & flags.BOLD, line.color, line.mcid, line.start, line.end) == (flags.BOLD, (0, 0, 0), None, 0, 1)


@pytest.mark.parametrize(
    ("flag", "having", "lacking"),
    [
        (flags.OPENS_LOWER, ["a Cart", "über", "ß", "жук"], ["A cart", "Über", "Þ", "÷", "中文", "1a"]),
        (flags.OPENS_INITIAL, ["A. Stone", "Я. Stone"], ["A.Stone", "AB. Stone"]),
        (flags.ENDS_DIGIT, ["page 3", "m²", "page ३"], ["3 pages", "½"]),
        (flags.ENDS_KEYWORD, ["if x then", "repeat"], ["then x"]),
        (flags.ENDS_PUNCTUATION, ["Stone.", "石。", "Stone;"], ["Stone?", "Stone"]),
        (flags.ENDS_LEADER, ["Stone....7", "Stone . . . . iv", "石…………12"], ["Stone...7", "a.b.c.d.e", "A.... b c"]),
    ],
)
def test_the_exact_traits(flag, having, lacking):
    assert kernels.lines_with(lines_of(*having, *lacking), flag) == list(range(len(having)))


GATED = {
    flags.MAY_OPEN_MARKER: [patterns.LIST_MARKER.match],
    flags.MAY_OPEN_NUMBER: [patterns.HEADING_NUMBER.match, patterns.NOTE_MARK.match],
    flags.MAY_OPEN_LABEL: [
        patterns.has_caption_label,
        patterns.NOTE_LABEL.match,
        patterns.CHAPTER_LABEL.match,
        patterns.CHAPTER_OR_PART_LABEL.fullmatch,
        patterns.DIVISION_LABEL.match,
    ],
    flags.MAY_BE_RULE: [patterns.TYPED_RULE.fullmatch],
    flags.MAY_END_NUMBER: [patterns.AMOUNT_AT_END.search, patterns.INDEX_PAGE_NUMBERS.search],
}
OPENINGS = [*patterns.DIVISION_RANKS, *"•·»▪☐✓①❶・\uf0b7-–−*†§¶([oAIx3३第表", "Table", "TABLE", "Fig", "Рис", "Source"]
OPENINGS += ["Chapter", "Notes", "xxxviii", "XIV", "[x]", "--------", "$", "12", "Exhibit"]
PARTS = [
    *"   ..):,-A3३a章€",
    "iv",
    "IV",
    "XL",
    "Stone",
    "EUR",
    "50",
    ".-)- EUR A",
    "====",
    "and the carts of the quarry",
]


def test_a_line_that_a_pattern_matches_has_its_trait():
    chance = random.Random(1)
    matched = set()
    for _ in range(200):
        texts = [chance.choice(OPENINGS) + "".join(chance.choices(PARTS, k=chance.randint(0, 4))) for _ in range(60)]
        for line in lines_of(*texts):
            for flag, tests in GATED.items():
                found = [test for test in tests if test(line.text)]
                assert line.flags & flag or not found, line.text
                matched.update(found)
    assert len(matched) == sum(map(len, GATED.values()))


def test_the_quick_tests_agree_with_their_patterns():
    chance = random.Random(2)
    labels = patterns.CHAPTER_LABEL, patterns.CHAPTER_OR_PART_LABEL, patterns.DIVISION_LABEL
    for _ in range(20_000):
        text = chance.choice(OPENINGS) + "".join(chance.choices(PARTS, k=chance.randint(0, 3)))
        found = patterns.LIST_MARKER.match(text)
        assert patterns.list_marker(text) == ((found[0], bool(found["initial"])) if found else ("", False))
        assert patterns.may_open_division(text) or not any(label.match(text) for label in labels)


def test_prose_has_none_of_those_traits():
    assert kernels.lines_with(lines_of(FULL, "It rained.", "and so on"), sum(GATED)) == []


def test_styles_are_weighed_in_characters():
    lines = lines_of("über", "中文字")
    assert kernels.weigh_styles(lines, flags.BOLD) == {(10, "Any", (0, 0, 0), 0): 7}
    assert kernels.lines_text(lines) == "über\n中文字".encode()
    assert (kernels.weigh_styles([], 0), kernels.lines_text([])) == ({}, b"")


def test_many_styles_keep_their_order_and_weights():
    sizes = [*range(5, 25), 5]
    content = "".join(show("ab", 72, 760 - 30 * index, size) for index, size in enumerate(sizes))
    weights = kernels.weigh_styles(column_of(one_page(content))[1].lines, 0)
    assert [(style[0], weight) for style, weight in weights.items()] == [(5, 4), *((size, 2) for size in range(6, 25))]


def test_steps_are_counted_only_under_full_lines():
    lines = lines_of(FULL, FULL.lower(), FULL.lower(), "Short", "under it")
    assert kernels.count_steps(lines, 10, (0.3, 25, 10, 26)) == [(12, True, 2), (12, False, 1)]
    assert kernels.count_steps(lines, 11, (0.3, 25, 10, 26)) == []


def stretches(data, parts, cuts=(), wraps=True):
    data.measure_lines(parts, 0, "Any", BODY)
    found, doubtful, _ = data.line_stretches(parts, wraps, frozenset(cuts), SETTINGS, BlockBuilder, "paragraph")
    return [(builder.index, len(builder.lines)) for builder in found], doubtful


def test_lines_are_cut_wherever_there_is_a_doubt():
    data, column = column_with(FULL, FULL.lower(), FULL.lower(), "• Stone")
    lines = column.lines
    cut, doubtful = stretches(data, [(column, lines)])
    assert (cut, [place for place, _ in doubtful]) == ([(0, 3), (3, 1)], [1])
    assert stretches(data, [(column, lines[:2])], [1]) == ([(0, 1), (1, 1)], [(1, paragraphs.UNLIKELY)])
    assert stretches(data, [(column, lines[:2])], wraps=False) == ([(0, 1), (1, 1)], [])
    assert stretches(data, [(column, lines[:1]), (column, lines[1:3])]) == ([(0, 1), (1, 2)], [])
    assert stretches(data, []) == ([], [])


@pytest.mark.parametrize(
    ("word", "length", "capitals"),
    [("a", 1, 0), ("quarries", 8, 0), ("harbourmastership", 17, 0), ("aüberallzZ", 10, 0.1), ("az`{AZ→zz", 9, 1 / 3)],
)
def test_the_model_counts_the_letters_of_a_word(word, length, capitals):
    data, column = column_with(word, FULL)
    data.measure_lines([(column, column.lines)], 0, "Any", BODY)
    names, _, (row,) = data.features("join", None)
    features = dict(zip(names, array("f", row), strict=True))
    assert (features["upper_last_word"], features["upper_capitals"]) == (length, pytest.approx(capitals))


def test_columns_are_made_of_the_items_that_are_not_taken():
    data, _ = column_with("über", "中文", "→", "Stone")

    def texts(groups, taken, most_lines=10):
        columns = data.block_columns(groups, taken, DEFAULT_ORDER, most_lines, Column, Line)
        return columns and [([line.text for line in column.lines], column.hidden) for column in columns]

    groups = [(0, 0, [3], 0, True, None), (0, 0, [], 0, False, None), (0, 4, [], 0, False, None)]
    assert texts(groups, {1, 3, -1, 99}) == [(["Stone"], True), (["über", "→"], False)]
    assert (texts(groups, set(), 4), texts([], set())) == (None, [])
    assert [data.body_length(without, 12) for without in (set(), {3}, {0, 1, 2, 3})] == [12, 9, 0]


def test_columns_are_split_at_the_lines_that_are_apart():
    _, column = column_with("One", "Two", "Three", "Four")
    one, two, three, four = column.lines
    parts = [(column, [two]), (column, [four])]
    assert kernels.split_columns([column], {three: "", one: ""}) == (parts, [(column, one), (column, three)])
    assert kernels.split_columns([column, Column([], [], 0, False)], {}) == ([(column, column.lines)], [])


def test_a_line_is_cut_at_its_wide_gaps():
    data, _ = column_of(one_page(show("Tide", 72, 700, 10) + show("low", 150, 700, 10) + show("six", 400, 700, 10)))
    pieces = data.line_pieces([0, 1, 2], 10, Line)
    assert [(items, line.text) for items, line in pieces] == [([0, 1], "Tide low"), ([2], "six")]
    assert data.line_pieces([], 1, Line) == []


def test_the_style_of_a_title_is_that_of_its_larger_end():
    label, title = column_of(one_page(show("PART 1", 72, 700, 10.25) + show("Tides", 72, 670, 20.3, "Bold")))[1].lines
    builder = builders_of([label])[0]
    assert kernels.title_style(builder, Style) == Style(10, True, capitals=True, upright=True)
    builder.lines, builder.is_ruled = [label, title], True
    assert kernels.title_style(builder, Style) == Style(20.5, True, ruled=True, bold=True, upright=True)
    capitals = [kernels.title_style(one, Style).capitals for one in builders_of(lines_of("ÜBER", "Üß", "中文", "12"))]
    assert capitals == [True, False, False, False]


def test_blocks_are_found_by_a_field():
    blocks = [Block("paragraph", "a"), Block("list_item", "b", marker="•")]
    assert (kernels.blocks_with(blocks, MARKER_FIELD), kernels.blocks_with([], 0)) == ([1], [])


def test_what_is_worded_as_a_title():
    titles = ["Low water", "港口", "3.1 Scope.", "THE CARTS CAME DOWN FROM THE QUARRY TO THE SEA."]
    others = ["3.1", "A 1", "Stone,", "x = stone", "a ≤ bc", "*Stone", "see http://a", "and stone.", FULL + "."]
    builders = builders_of(lines_of(*titles, *others))
    assert kernels.worded_as_titles(builders, 4, 8, 10.05) == [0, 1, 2, 3]
    assert kernels.worded_as_titles(builders[-1:], 4, 8, 9) == [0]


def test_blocks_that_stand_free():
    places = [("Alone", 700), ("Stop.", 600), ("Upper", 500), ("Lower", 480)]
    builders = builders_of(column_of(one_page("".join(show(text, 72, y, 10) for text, y in places)))[1].lines)
    assert [builder.text for builder in kernels.free_standing(builders, 3, 3.0)] == ["Alone"]
    assert kernels.builders_with(builders, flags.ENDS_PUNCTUATION) == [1]
    assert kernels.builders_with(builders, 0, 10.0) == [0, 1, 2, 3]
    builders[2].kind = builders[3].kind = "footnote"
    assert [kernels.first_of_kind(builders, kind) for kind in ("footnote", "code")] == [2, None]


def test_builders_are_found_by_their_initials():
    builders = builders_of(lines_of("Tide.", "表.", "Sand.", "Tide"))
    assert kernels.builders_with(builders, flags.ENDS_PUNCTUATION, 0, "表T".encode()) == [0, 1]


@pytest.mark.parametrize(
    ("text", "shown", "pattern", "numbers"),
    [
        ("Page 3 of 12", "Page 3 of 12", "Page 0 of 0", (12,)),
        ("– ४२ –", "– ४२ –", "– 0 –", (42, 42)),
        ("1 2", "12", "0", (1, 2)),
        ("12345678901", "12345678901", "00", (123456789, 345678901)),
    ],
)
def test_a_margin_line_has_its_pattern_and_outer_numbers(text, shown, pattern, numbers):
    data, column = column_of(unicode_page(drawn(text, y=30)))
    ((line,),) = find_margin_lines(data, [column], 0)
    assert (line.side, line.text, line.pattern, line.outer_numbers) == ("footer", shown, pattern, numbers)
    assert kernels.number_pattern(shown) == pattern


@pytest.mark.parametrize(
    ("line", "following", "joint"),
    [
        ("", "", "space"),
        ("stone.", "Sand", "space"),
        ("stone—", "sand", "tight"),
        ("stone –", "sand", "space"),
        ("中", "文", "tight"),
        ("中", "😀", "space"),
        ("stone-", "sand", None),
        ("한", "국", None),
        ("see www.example.", "org", None),
    ],
)
def test_certain_joints(line, following, joint):
    assert kernels.certain_joint(line, following) == joint


def test_the_vocabulary_has_whole_words_in_lower_case():
    vocabulary = Vocabulary("“Über” ΟΔΟΣ, well‐known for-\nmat 𐐀𐐀 stone stone Harbourside".encode())
    assert all(word in vocabulary for word in ("über", "οδος", "well-known", "𐐨𐐨"))
    assert not any(word in vocabulary for word in ("", "for", "mat", "format", "well", "ston"))
    assert vocabulary.prefers("stone", "über") and not vocabulary.prefers("über", "οδος")
    assert vocabulary.has_word_from("harbours") and not vocabulary.has_word_from("harbourm")
    assert "a" not in Vocabulary(b"")


def test_boxes_are_compared_by_their_shared_area():
    box, others = BBox(0, 0, 10, 10), [BBox(10, 0, 20, 10), BBox(5, 5, 20, 20), BBox(0, 0, 2, 2)]
    assert (kernels.first_overlap(box, others), kernels.first_overlap(box, others[:1])) == (1, None)
    assert (kernels.covered_area(box, others), kernels.covered_area(box, [])) == (29, 0)
    assert kernels.overlapping(others, [box]) == [1, 2]


def test_touching_boxes_are_merged():
    boxes = [BBox(0, 0, 20, 40), BBox(100, 0, 140, 40), BBox(21, 0, 40, 40), BBox(200, 0, 205, 5), BBox(0, 0, 500, 0)]
    assert kernels.merge_boxes(boxes, 2, 10, 30, BBox) == [BBox(100, 0, 140, 40), BBox(0, 0, 40, 40)]
    assert kernels.merge_boxes(boxes, 2, 3, 30, BBox) == [BBox(0, 0, 205, 40)]
    assert kernels.merge_boxes([], 2, 3, 30, BBox) == []


def test_stretches_under_links_count_characters():
    texts = ["😀", "über-", "all", "no", "yes"]
    words = [Word(text, BBox(20 * at - 50, 0, 20 * at - 40, 10), 0, "", 10) for at, text in enumerate(texts)]
    links = [(BBox(-35, 0, 5, 10), "a"), (BBox(-1e12, 0, 1e12, 10), "far"), (BBox(30, 0, 40, 10), "b")]
    links.append((BBox(29, -300, 41, 300), "later"))
    runs = (Run("😀 "), Run("überall", link="a"), Run(" no "), Run("yes", link="b"))
    assert linked_runs("😀 überall no yes", (), words, LinkMap(links)) == runs
    assert linked_runs("😀", (), words, LinkMap([])) == ()


@pytest.mark.parametrize(
    ("text", "skipped", "linked"),
    [("see “über”, 中", 0, "see “über”, 中"), ("see “über”,", 1, "über"), ("f(x).", 0, "f(x)."), ("a ...", 1, "...")],
)
def test_a_link_on_a_flow_leaves_out_punctuation(text, skipped, linked):
    data, column = column_with(text)
    links, shown = LinkMap([(BBox(0, 0, 600, 100), "a")]), text.split(" ", skipped)[-1]
    styled = Run(shown[:2], bold=True), Run(shown[2:])
    runs = data.linked_runs(column.flow, skipped, shown, styled, links.index, links.addresses, Run)
    assert "".join(run.text for run in runs if run.link) == linked
    assert ["".join(run.text for run in runs if run.bold is bold) for bold in (True, False)] == [shown[:2], shown[2:]]


def test_wrong_arguments_are_refused():
    data, column = column_of(one_page(show("Stone", 72, 700, 10)))
    builder, broken = builders_of(column.lines * 2)
    del broken.kind
    builder.lines = []
    calls = [
        (TypeError, lambda: kernels.lines_with([("Stone",)], 1)),
        (TypeError, lambda: data.block_lines([0], tuple)),
        (TypeError, lambda: kernels.builders_with([broken], 1)),
        (TypeError, lambda: kernels.first_overlap(BBox(0, 0, 1, 1), [(1, 2)])),
        (IndexError, lambda: BlockBuilder("paragraph", [], column, 0.0)),
        (
            IndexError,
            lambda: data.line_stretches([(column, column.lines)], True, frozenset(), SETTINGS, BlockBuilder, ""),
        ),
        (IndexError, lambda: stretches(data, [(column, [])])),
        (IndexError, lambda: data.block_columns([(0, 2, [], 0, False, None)], set(), DEFAULT_ORDER, 9, Column, Line)),
        (IndexError, lambda: data.line_pieces([1], 1, Line)),
        (IndexError, lambda: kernels.title_style(builder, Style)),
        (IndexError, lambda: kernels.blocks_with([Block("code", "")], 13)),
        (TypeError, lambda: kernels.split_columns([([], [])], {})),
        (TypeError, lambda: data.body_length({"a"}, 1)),
        (ValueError, lambda: data.measure_lines([], 0, "", b"")),
        (IndexError, lambda: kernels.listing_end(column.lines, 1, 2, (1, 1, 1, 1))),
        (IndexError, lambda: data.score_headings([], [0], 4, 0)),
        (ValueError, lambda: kernels.count_steps([], 10, (0, 0, 0, 1000))),
        (ValueError, lambda: kernels.count_word(object(), "a")),
        (ValueError, lambda: data.make_blocks([builder], 0, str, ("",) * 4, (4, 1, 1, 1, 1), Block, Run)),
    ]
    for error, call in calls:
        with pytest.raises(error):
            call()
