"""Finding the tables of a page."""

from itertools import pairwise

import pytest
from grids import (
    FRUIT,
    HEIGHT,
    XS,
    across,
    bar,
    cells,
    fill,
    grid,
    levels,
    line,
    prose,
    rows_of,
    ruled,
    shaded,
    tables,
    text,
)
from pdfs import Pdf, one_page

import pdfcore

YS = levels(FRUIT)
NAMES = [["Name", "Town", "Trade"], ["Ada", "Leeds", "Baker"], ["Ben", "York", "Smith"], ["Cy", "Bath", "Mason"]]


def dashed(x0, y0, x1, y1):
    if y0 == y1:
        return "".join(line(x, y0, min(x + 2, x1), y0) for x in range(x0, x1, 4))
    return "".join(line(x0, y, x0, min(y + 2, y1)) for y in range(y0, y1, 4))


def doubled(x0, y0, x1, y1):
    return line(x0 - 1, y0 - 1, x1 - 1, y1 - 1) + line(x0 + 1, y0 + 1, x1 + 1, y1 + 1)


STYLES = {
    "lines": ruled(),
    "thin rectangles": ruled(draw=bar),
    "dashes": ruled(draw=dashed),
    "double rules": ruled(draw=doubled),
    "a rectangle for each cell": cells(FRUIT)
    + "".join(f"{x0} {HEIGHT - y} {x1 - x0} 20 re S\n" for y in YS[1:] for x0, x1 in pairwise(XS)),
    "filled cells": shaded(),
    "stripes": "".join(fill(72, y, 360, y + 20, 0.9) for y in YS[:-1:2]) + cells(FRUIT),
    "no outer frame": cells(FRUIT) + across(YS[1:-1]) + "".join(line(x, 100, x, 200) for x in XS[1:-1]),
    "a rule under each row": cells(FRUIT) + across(YS[1:]),
    "three rules": cells(FRUIT) + across([100, 120, 200]),
    "columns alone ruled": cells(FRUIT) + grid(XS, [100, 120, 200]),
    "a frame": cells(FRUIT) + grid([72, 360], [100, 200]),
    "no rules": cells(FRUIT),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_table_between_paragraphs(style):
    [table] = tables(prose(72, 40, 4, 90) + STYLES[style] + prose(72, 230, 4, 90))
    assert (table.rows, table.header_rows, table.page_number) == (FRUIT, 1, 0)


@pytest.mark.parametrize("scale", [0.5, 1.6])
@pytest.mark.parametrize("style", ["lines", "three rules", "no rules"])
def test_the_size_of_the_type_does_not_matter(style, scale):
    assert rows_of(f"{scale} 0 0 {scale} 0 {HEIGHT * (1 - scale)} cm " + STYLES[style]) == [FRUIT]


def test_a_table_of_words_needs_no_rules():
    assert rows_of(cells(NAMES)) == [NAMES]


def test_a_grid_of_rising_numbers_is_no_contents_page():
    rows = [["Quinces", "9"], ["Figs", "14"], ["Limes", "60"]]
    assert rows_of(ruled(rows, XS[:3])) == [rows]


def test_each_cell_has_its_box():
    [table] = tables(ruled())
    assert table.bbox == (72, 100, 360, 200)
    boxes = [(x0, y0, x1, y1) for y0, y1 in pairwise(YS) for x0, x1 in pairwise(XS)]
    assert [cell.bbox for cell in table.cells] == boxes


@pytest.mark.parametrize("style", ["lines", "no rules"])
@pytest.mark.parametrize(
    ("matrix", "rotation"),
    [("0 1 -1 0 792 0", 0), ("0 -1 1 0 -300 700", 0), ("-1 0 0 -1 612 900", 0), ("0 1 -1 0 792 0", 90)],
)
def test_a_sideways_table(style, matrix, rotation):
    content = prose(72, 20, 3, 90) + f"{matrix} cm " + STYLES[style]
    with pdfcore.open(one_page(content, entries=f"/Rotate {rotation}")) as doc:
        [table] = doc[0].tables
        assert table.rows == FRUIT
        for cell in table.cells:
            inside = [word.text for word in doc[0].words if cell.bbox.contains(word.bbox.center())]
            assert inside == cell.text.split()


@pytest.mark.parametrize("draw", [ruled, cells])
def test_empty_cells(draw):
    rows = [["", "Crates", "Price"], ["Apples", "", "1.50"], ["Pears", "7", ""], *FRUIT[2:]]
    assert rows_of(draw(rows)) == [rows]


def test_a_form_that_is_left_to_be_filled_in():
    rows = [FRUIT[0], *([row[0], "", ""] for row in FRUIT[1:])]
    assert rows_of(ruled(rows)) == [rows]


def test_spans_where_rules_are_left_out():
    rules = across([100, 140, 160, 200]) + line(200, 120, 360, 120) + line(200, 180, 360, 180)
    rules += "".join(line(x, 100, x, 200) for x in (72, 200, 360)) + line(280, 120, 280, 200)
    body = cells([["", "2023", "2024"], ["Apples", "1", "2"], ["", "3", "4"], ["", "5", "6"]], top=120)
    [table] = tables(rules + text("Fruit", 76, 124) + text("Crates", 265, 114) + body + text("Pears", 76, 184))
    assert table.rows == [
        ["Fruit", "Crates", None],
        [None, "2023", "2024"],
        ["Apples", "1", "2"],
        ["Pears", "3", "4"],
        [None, "5", "6"],
    ]
    spans = [(cell.text, cell.rowspan, cell.colspan) for cell in table.cells if cell.rowspan * cell.colspan > 1]
    assert spans == [("Fruit", 2, 1), ("Crates", 1, 2), ("Pears", 2, 1)]
    assert (table.header_rows, table.cells[1].bbox) == (2, (200, 100, 360, 120))


def test_a_heading_spans_the_short_rule_under_it():
    content = across([80, 120, 200]) + text("Sold", 262, 94) + line(204, 100, 356, 100) + cells(FRUIT)
    [table] = tables(content)
    assert table.rows == [["Fruit", "Sold", None], [None, "Crates", "Price"], *FRUIT[1:]]
    assert table.header_rows == 2


@pytest.mark.parametrize("rules", [grid(XS, [100, 120, 152, 184, 204]), across([100, 120, 204]), ""])
def test_cells_of_several_lines(rules):
    content = cells([FRUIT[0], ["Apples from the upper", "120", "1.50"]]) + text("orchard", 76, 146)
    content += cells([["Pears, dried and", "7", "0.80"]], top=152) + text("Packed", 76, 178) + cells(FRUIT[4:], top=184)
    assert rows_of(rules + content) == [
        [
            FRUIT[0],
            ["Apples from the upper\norchard", "120", "1.50"],
            ["Pears, dried and\nPacked", "7", "0.80"],
            FRUIT[4],
        ]
    ]


@pytest.mark.parametrize(
    "draw", [ruled, cells, lambda rows, top: cells(rows, top=top) + across([top, top + 20, top + 100])]
)
def test_several_tables_come_from_the_top(draw):
    other = [*NAMES, ["Di", "Hull", "Cook"]]
    assert rows_of(draw(other, top=300) + prose(72, 230, 5, 60) + draw(FRUIT, top=100)) == [FRUIT, other]


def test_tables_side_by_side():
    assert rows_of(ruled(NAMES, (380, 440, 500, 560)) + ruled()) == [FRUIT, NAMES]


@pytest.mark.parametrize("draw", [ruled, cells])
@pytest.mark.parametrize(("own", "other"), [(60, 320), (320, 60)])
def test_a_table_inside_one_column_of_two(draw, own, other):
    column = prose(own, 60, 10) + draw(FRUIT, (own, own + 100, own + 160, own + 220), 190) + prose(own, 320, 10)
    columns = sorted([(own, column), (other, prose(other, 60, 32))])
    assert rows_of(columns[0][1] + columns[1][1]) == [FRUIT]


def test_a_caption_and_a_note_in_the_frame_are_left_out():
    frame = grid([72, 360], [80, 220]) + text("Table 3. Sales", 76, 94) + text("Source: the growers", 76, 214)
    assert rows_of(frame + ruled()) == [FRUIT]


def test_accounts_with_currency_signs_leaders_and_rules_over_the_figures_alone():
    rows = [
        ["Sales", "1,200", "1,100"],
        ["Costs", "(700)", "(650)"],
        ["Tax", "(100)", "(90)"],
        ["Profit", "400", "360"],
    ]
    content = cells([["", "2024", "2023"]], (72, 300, 380)) + across([120, 180, 200], (284, 430))
    content += cells([[f"{label} {'. ' * 25}", *figures] for label, *figures in rows], (72, 300, 380), 120)
    [table] = tables(content + text("$", 286, 134) + text("$", 366, 134))
    assert table.rows == [
        ["", "2024", "2023"],
        ["Sales", "$ 1,200", "$ 1,100"],
        *rows[1:],
    ]


def test_a_page_from_a_typewriter():
    lines = [f"{name:16}{crates:>8}{price:>9}" for name, crates, price in FRUIT]
    assert rows_of("".join(text(row, 72, 100 + 12 * i, font="Mono") for i, row in enumerate(lines))) == [FRUIT]


TITLES = ["The orchard", "Picking and packing", "Markets", "Prices", "What comes next"]
CODE = [["int", "count = 0;", "// so far"], ["char", "*name;", "// or none"], ["long", "size = 12;", "// bytes"]]
OTHER_THINGS = {
    "two columns": prose(60, 60, 40) + prose(320, 60, 40),
    "three columns drawn line by line": "".join(
        prose(x, 60 + 12 * i, 1, 30 + i % 5) for i in range(12) for x in (40, 220, 400)
    ),
    "columns between rules": across([40, 560], (60, 560))
    + line(305, 40, 305, 560)
    + prose(60, 60, 40)
    + prose(320, 60, 40),
    "bullets": cells([["•", title] for title in TITLES], (72, 100)),
    "a numbered list": cells([[f"{i}.", title] for i, title in enumerate(TITLES, 1)], (72, 100)),
    "contents": cells([[str(i), title, str(7 * i)] for i, title in enumerate(TITLES, 1)], (72, 100, 500)),
    "contents with leaders": cells([[title + " ." * 40, str(7 * i)] for i, title in enumerate(TITLES, 1)], (72, 420)),
    "code": prose(72, 60, 3) + cells(CODE, step=12, font="Mono"),
    "code in a frame": prose(72, 60, 3) + grid([72, 360], [100, 145]) + cells(CODE, step=12, font="Mono"),
    "a framed note": grid([66, 320], [80, 100, 170]) + text("Note", 72, 94, font="Bold") + prose(72, 114, 5),
    "a shaded note": fill(66, 80, 320, 170, 0.9) + prose(72, 100, 5),
    "equations": cells([["a + b", "=", f"c + {i}", f"({i})"] for i in range(1, 5)], (200, 240, 265, 500)),
    "a bar chart": grid([100, 400], YS)
    + "".join(text(str(50 - 10 * i), 84, y + 3) for i, y in enumerate(YS))
    + "".join(
        fill(x, top, x + 30, 200, 0.5) + text(str((200 - top) // 2), x + 8, top - 3) + text(f"Q{x // 60}", x + 8, 214)
        for x, top in [(120, 150), (190, 116), (260, 170), (330, 134)]
    ),
    "a line chart": grid(range(100, 401, 60), YS)
    + "100 600 m 160 680 l 220 620 l 280 670 l 400 610 l S\n"
    + cells([["12", "", "31"], ["", "40", "", "7"], ["9", "", "", "", "22"]], range(100, 401, 60)),
    "the values of a chart": cells([["2", "2", "1"], ["100", "", "1"], ["5", "2", ""], ["", "13", "7"]], step=12),
    "contents in a grid": ruled([[title, str(7 * i)] for i, title in enumerate(TITLES * 2, 1)], XS[:3]),
    "an empty grid": grid(XS, YS),
}


@pytest.mark.parametrize("name", OTHER_THINGS)
def test_other_things_are_not_tables(name):
    assert rows_of(OTHER_THINGS[name]) == []


def test_the_frame_of_a_drawing_is_no_part_of_its_title_block():
    rows = [["Drawn", "Scale", "Sheet", "", "Rev", "", "Size"], ["AB", "", "", "", "", "", "A4"]]
    zones = grid([30, 50], range(30, 761, 73)) + cells([[zone] for zone in "ABCDEFGHIJ"], [32], 50, 73)
    found = tables(grid([30, 580], [30, 760]) + ruled(rows, range(300, 581, 40), 720) + zones)
    assert [table for table in found if table.bbox.y0 < 700] == []


def tagged(rows, places):
    """`rows` are tagged as a table, and each text is drawn at its place."""
    pdf, content, row_elements = Pdf(), "", []
    mcids = {words: mcid for mcid, words in enumerate(places)}
    for words, (x, y) in places.items():
        content += f"/P << /MCID {mcids[words]} >> BDC {text(words, x, y)} EMC\n"
    page = pdf.page(content)
    for number, row in enumerate(rows):
        kids = [" ".join(str(mcids[words]) for words in cell.split("\n")) for cell in row]
        elements = [pdf.add(f"<< /S /{'TD' if number else 'TH'} /Pg {page} /K [{kid}] >>") for kid in kids]
        row_elements.append(pdf.add(f"<< /S /TR /K [{' '.join(elements)}] >>"))
    table = pdf.add(f"<< /S /Table /K [{' '.join(row_elements)}] >>")
    root = pdf.add(f"<< /Type /StructTreeRoot /K {table} >>")
    with pdfcore.open(pdf.save(catalog=f"/StructTreeRoot {root} /MarkInfo << /Marked true >>")) as doc:
        return doc[0].tables


PLACES = {words: (XS[j], 100 + 12 * i) for i, row in enumerate(NAMES) for j, words in enumerate(row)}


def test_tags_settle_what_the_page_leaves_open():
    rows = [NAMES[0], ["Ada\nBen", "Leeds\nYork", "Baker\nSmith"], NAMES[3]]
    [table] = tagged(rows, PLACES)
    assert (table.rows, table.header_rows) == (rows, 1)


@pytest.mark.parametrize(
    "rows",
    [
        [NAMES[0], NAMES[1][::-1], *NAMES[2:]],
        [NAMES[0], NAMES[1], NAMES[3]],
        [["\n".join(row[:2]), row[2]] for row in NAMES],
    ],
    ids=["out of order", "a row left out", "a column left out"],
)
def test_tags_that_disagree_with_the_page_are_ignored(rows):
    assert [table.rows for table in tagged(rows, PLACES)] == [NAMES]


def typed(lines):
    return "".join(text(row, 72, 100 + 12 * i, font="Mono") for i, row in enumerate(lines))


TYPED = [f"{name:16}{crates:>8}{price:>9}" for name, crates, price in FRUIT]
TYPED_RULES = {
    "under the header": [TYPED[0], "-" * 33, *TYPED[1:]],
    "underscores": [TYPED[0], "_" * 33, *TYPED[1:]],
    "one for each column": [TYPED[0], f"{'-' * 14}    ------    -----", *TYPED[1:]],
    "above and below": ["=" * 33, TYPED[0], "-" * 33, *TYPED[1:], "=" * 33],
    "over a total": [*TYPED[:-1], f"{'-----':>24}{'-----':>9}", TYPED[-1]],
    "under each row": [row for words in TYPED for row in (words, "-" * 33)],
}


@pytest.mark.parametrize("name", TYPED_RULES)
def test_a_typed_rule_is_a_rule(name):
    content = typed(TYPED_RULES[name])
    assert [(table.rows, table.header_rows) for table in tables(content)] == [(FRUIT, 1)]
    result = pdfcore.convert(one_page(content))
    assert [block.kind for block in result.blocks] == ["table"]
    assert result.stats.words == len(" ".join(TYPED_RULES[name]).split())


def test_typed_tables_that_follow_each_other_stay_apart():
    lines = TYPED_RULES["under the header"]
    first, second = rows_of(typed([*lines, "", f"{'Next year':>28}", *lines]))
    assert (first, second[-4:]) == (FRUIT, FRUIT[1:])


def test_dashes_for_missing_values_and_blanks_to_fill_in_are_text():
    rows = [*FRUIT[:3], ["Figs", "----", "----"], ["", "-", "-"], *FRUIT[3:]]
    assert rows_of(cells(rows)) == [rows]
    form = [*FRUIT, ["______"] * 3]
    assert rows_of(ruled(form)) == [form]


def test_labelled_values_above_a_table_are_not_its_header():
    fields = cells([["Date:", "05.03.2024"], ["Customer:", "88123"]], top=60)
    assert [(table.rows, table.header_rows) for table in tables(fields + cells(FRUIT))] == [(FRUIT, 1)]


@pytest.mark.parametrize("note", ["1.50 or less if sold early", "1.50 or less if sold by the crate before the frost"])
def test_text_that_runs_out_of_a_table_stays_in_its_cell(note):
    rows = [FRUIT[0], ["Apples", "120", note], *FRUIT[2:]]
    with pdfcore.open(one_page(ruled(rows))) as doc:
        assert [table.rows for table in doc.tables] == [rows]
    assert [block.table.rows for block in pdfcore.convert(one_page(ruled(rows))).blocks] == [rows]


def test_text_that_runs_from_one_table_into_the_next_is_parted():
    left, right = [row[:] for row in FRUIT], [row[:] for row in NAMES]
    left[1][2] = right[1][0] = ""
    content = ruled(left) + ruled(right, (368, 440, 500, 560)) + text("1.50 Adelaide", 343, 134)
    left[1][2], right[1][0] = "1.50", "Adelaide"
    assert rows_of(content) == [left, right]


def test_lines_of_the_user_part_the_text_that_crosses_them():
    rows = [FRUIT[0], ["Apples", "120", "1.50 or less if sold by the crate before the frost"], *FRUIT[2:]]
    settings = pdfcore.TableSettings(vertical_strategy="explicit", explicit_vertical_lines=[72, 200, 280, 305])
    assert rows_of(ruled(rows), settings) == [FRUIT]


def test_a_heading_spans_the_columns_that_it_is_centred_over():
    rows = [["Fruit", "Jan", "Feb", "Mar", "Apr"], *([name, "1", "2", "3", "4"] for name, *_ in FRUIT[1:])]
    [table] = tables(text("Crates sold", 260, 98) + cells(rows, (72, 200, 250, 300, 350)))
    assert table.rows == [["Fruit", "Crates sold", None, None, None], [None, *rows[0][1:]], *rows[1:]]
