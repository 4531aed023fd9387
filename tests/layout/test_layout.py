"""Blocks, columns and reading order."""

import random

import pytest
from pdfs import one_page, show
from scripts import drawn, unicode_page

import pdfcore
from pdfcore import LayoutParams


def column(name, x, top=700, count=8):
    return [(f"{name} column has line number {i} in it", x, top - 12 * i) for i in range(count)]


def page_of(lines):
    return pdfcore.open(one_page("".join(show(text, x, y, 10) for text, x, y in lines)))[0]


def read(lines, **params):
    return [line for line in page_of(lines).extract_text(layout_params=LayoutParams(**params)).splitlines() if line]


def texts(lines):
    return [text for text, _, _ in lines]


TITLE = [("A title that is long enough to reach across every one of the columns below it, and then some more", 40, 740)]
FOOT = [("A closing line that is long enough to reach across every one of the columns above it as well, too", 40, 570)]
PAGE = TITLE + column("First", 40) + column("Second", 225) + column("Third", 420) + FOOT


@pytest.mark.parametrize("drawing", ["by columns", "by rows", "backwards", "shuffled"])
def test_columns_read_one_after_another_however_they_were_drawn(drawing):
    lines = {
        "by columns": PAGE,
        "by rows": sorted(PAGE, key=lambda line: (-line[2], line[1])),
        "backwards": PAGE[::-1],
        "shuffled": random.Random(1).sample(PAGE, len(PAGE)),
    }[drawing]
    assert read(lines) == texts(PAGE)


def test_columns_on_different_baselines_drawn_from_top_to_bottom():
    lines = (
        column("One", 40, 697, 12)
        + column("Two", 225, 700, 3)
        + column("Low", 225, 658, 9)
        + column("End", 420, 701, 12)
    )
    assert read(sorted(lines, key=lambda line: -line[2])) == texts(lines)


def test_a_header_and_footer_stay_outside_the_columns():
    body = column("Left", 72) + column("Right", 320)
    lines = [*body, ("Journal", 72, 750), ("17", 480, 750), ("Printed", 72, 60)]
    assert read(lines) == ["Journal 17", *texts(body), "Printed"]


def test_paragraph_gaps_that_line_up_do_not_cut_the_columns():
    lines = column("A", 72, 700, 4) + column("B", 72, 620, 4) + column("C", 320, 700, 4) + column("D", 320, 620, 4)
    assert read(lines) == texts(lines)


def test_two_sections_of_columns():
    lines = column("A", 72, 700, 4) + column("B", 320, 700, 4) + column("C", 72, 630, 4) + column("D", 320, 630, 4)
    assert read(lines) == texts(lines)


ROWS = [("Revenue", "1,200", "950"), ("Cost of sales", "(80)", "(1,070)"), ("Profit before tax", "11,120", "5")]
CELLS = [(cell, x, 700 - 14 * i) for i, row in enumerate(ROWS) for cell, x in zip(row, (72, 300, 400), strict=True)]


@pytest.mark.parametrize("cells", [CELLS, sorted(CELLS, key=lambda cell: cell[1])])
def test_a_table_reads_by_rows(cells):
    assert read(cells) == [" ".join(row) for row in ROWS]


def test_three_rows_of_long_cells_read_by_rows():
    rows = list(zip(column("Left", 72, count=3), column("Right", 320, count=3), strict=True))
    assert read([cell for row in rows for cell in row]) == [" ".join(texts(row)) for row in rows]


def test_boxes_flow_runs_from_across_to_down():
    left, right = column("Left", 72), column("Right", 320)
    assert read(left + right, boxes_flow=0) == [f"{a} {b}" for a, b in zip(texts(left), texts(right), strict=True)]
    assert read(CELLS, boxes_flow=1) == [row[i] for i in range(3) for row in ROWS]


def test_line_margin_decides_what_is_one_block():
    page = page_of([("one", 72, 700), ("two", 72, 686), ("three", 72, 650)])
    found = [page.extract_text(layout_params=LayoutParams(line_margin=margin)) for margin in (0.1, 0.8, 9)]
    assert found == ["one\n\ntwo\n\nthree", "one\ntwo\n\nthree", "one\ntwo\nthree"]


def test_an_indent_starts_a_block():
    full = "a line that fills the whole width"
    lines = [(full, 72, 700), ("end.", 72, 688), (full[:-2], 87, 676), (full, 72, 664)]
    assert page_of(lines).extract_text() == f"{full}\nend.\n\n{full[:-2]}\n{full}"


def test_right_to_left_columns_start_at_the_right():
    lines = [
        (f"{name} שורה של טקסט רץ", x, 700 - 14 * i) for name, x in (("ימין", 320), ("שמאל", 72)) for i in range(5)
    ]
    data = unicode_page("".join(drawn(text[::-1], x, y) for text, x, y in reversed(lines)))
    assert [line.text for line in pdfcore.open(data)[0].text_lines] == texts(lines)


def test_turned_text_follows_the_main_text():
    page = pdfcore.open(one_page("q 0 1 -1 0 30 300 cm " + show("stamp", 0, 0) + "Q " + show("the main text")))[0]
    assert page.extract_text() == "the main text\n\nstamp"


def test_layout_keeps_figures_aligned_on_the_right():
    content = "".join(show(text, x if x < 100 else x - 6 * len(text), y, 10, "Mono") for text, x, y in CELLS)
    lines = pdfcore.to_text(one_page(content), layout=True).splitlines()
    assert [line.split() for line in lines] == [" ".join(row).split() for row in ROWS]
    assert {line.index(row[1]) + len(row[1]) for line, row in zip(lines, ROWS, strict=True)} == {38}
    assert len(set(map(len, lines))) == 1


def test_layout_keeps_a_column_aligned_past_a_crowded_row():
    lines = [("l" * 60, 72, 700), ("first", 230, 700), ("WWWWWW", 72, 688), ("second", 230, 688), ("WWWW", 72, 640)]
    upper, lower, *rest = page_of(lines).extract_text(layout=True).split("\n")
    assert upper.index("first") == lower.index("second")
    assert rest == ["", "", "", "WWWW"]


def test_clip_reads_a_region():
    page = page_of(CELLS)
    assert page.extract_text(clip=(290, 0, 390, 110)) == "1,200\n(80)"
    assert page.extract_text(clip=(0, 0, 5, 5)) == ""


def test_bad_parameters_are_refused():
    with pytest.raises(ValueError, match="boxes_flow"):
        read(CELLS, boxes_flow=2)


@pytest.mark.parametrize("seed", range(20))
def test_no_word_is_lost_or_doubled_in_a_scatter(seed):
    chance = random.Random(seed)
    places = chance.sample([(x, y) for x in range(20, 560, 45) for y in range(20, 780, 9)], chance.randint(1, 400))
    lines = [(f"w{number}", x, y) for number, (x, y) in enumerate(places)]
    assert sorted(" ".join(read(lines, boxes_flow=chance.random())).split()) == sorted(texts(lines))


@pytest.mark.parametrize(("name", "number", "count"), [("tracemonkey", 1, 2), ("federal-register-2020-17221", 1, 3)])
def test_real_columns(corpus, name, number, count):
    page = pdfcore.open(corpus / "books" / f"{name}.pdf")[number]
    body = [line.bbox for line in page.text_lines if line.rotation == 0 and 60 < line.bbox.y0 < 735]
    assert max(box.width for box in body) < page.width / count
    columns = [int(box.center()[0] / page.width * count) for box in body]
    assert columns == sorted(columns)
    assert len(set(columns)) == count
