"""Each field of TableSettings changes what is found."""

from itertools import pairwise

import pytest
from grids import FRUIT, XS, across, cells, grid, levels, line, rows_of, ruled, shaded, tables, text

from pdfcore import TableSettings

LINES = TableSettings("lines", "lines")
HALF_RULED = grid([72, 200, 360], [100, 120, 160, 200]) + cells(FRUIT)


def test_lines_need_rules_or_shades():
    assert rows_of(ruled(), LINES) == rows_of(shaded(), LINES) == [FRUIT]
    assert rows_of(cells(FRUIT), LINES) == []


@pytest.mark.parametrize("axis", ["vertical", "horizontal"])
def test_strict_lines_leave_shades_out(axis):
    strict = LINES._replace(**{f"{axis}_strategy": "lines_strict"})
    assert rows_of(ruled(), strict) == [FRUIT]
    assert rows_of(shaded(), strict) == []


@pytest.mark.parametrize(
    ("vertical", "horizontal", "second_row"),
    [
        ("auto", "auto", ["Apples", "120", "1.50"]),
        ("text", "text", ["Apples", "120", "1.50"]),
        ("lines", "text", ["Apples", "120 1.50"]),
        ("text", "lines", ["Apples\n\nBlood oranges", "120\n\n45", "1.50\n\n2.25"]),
        ("lines", "lines", ["Apples\n\nBlood oranges", "120 1.50\n\n45 2.25"]),
    ],
)
def test_each_axis_has_its_own_strategy(vertical, horizontal, second_row):
    [rows] = rows_of(HALF_RULED, TableSettings(vertical, horizontal))
    assert rows[1] == second_row


def test_text_ignores_a_rule():
    content = ruled() + line(150, 100, 150, 200)
    assert [table.column_count for table in tables(content, LINES)] == [4]
    assert rows_of(content, TableSettings("text")) == [FRUIT]


def test_explicit_columns():
    settings = TableSettings("explicit", explicit_vertical_lines=[360, 72, 280])
    assert rows_of(cells(FRUIT), settings) == [[[f"{name} {crates}", price] for name, crates, price in FRUIT]]


def test_explicit_columns_leave_out_what_lies_beside_them():
    settings = TableSettings("explicit", explicit_vertical_lines=[200, 280, 360])
    assert rows_of(ruled(), settings) == [[row[1:] for row in FRUIT]]


def test_explicit_rows():
    settings = TableSettings(horizontal_strategy="explicit", explicit_horizontal_lines=[120, 160, 180])
    assert rows_of(cells(FRUIT), settings) == [[["Apples\n\nBlood oranges", "120\n\n45", "1.50\n\n2.25"], FRUIT[3]]]


def test_explicit_lines_make_a_table_of_anything():
    [table] = tables(text("one two", 72, 114), TableSettings("explicit", "explicit", [70, 90, 130, 135], [100, 120]))
    assert (table.rows, table.bbox) == ([["one", "two", ""]], (70, 100, 135, 120))


def test_snap_tolerance():
    """The rules between the rows stop 5 points short of those between the columns."""
    content = "".join(across(levels(FRUIT), (x0 + 5, x1 - 5)) for x0, x1 in pairwise(XS))
    content += "".join(line(x, 100, x, 200) for x in XS) + cells(FRUIT)
    assert rows_of(content, LINES) != [FRUIT]
    assert rows_of(content, LINES._replace(snap_tolerance=6)) == [FRUIT]


def test_edge_min_length():
    content = ruled() + line(150, 100, 150, 140)
    assert [table.column_count for table in tables(content, LINES)] == [4]
    assert rows_of(content, LINES._replace(edge_min_length=50)) == [FRUIT]


def test_min_words_vertical():
    assert rows_of(cells(FRUIT[:2])) == []
    assert rows_of(cells(FRUIT[:2]), TableSettings(min_words_vertical=2)) == [FRUIT[:2]]
    assert rows_of(cells(FRUIT), TableSettings(min_words_vertical=6)) == []


def test_min_words_horizontal():
    rows = [*FRUIT[:3], ["Local", "", ""], *FRUIT[3:]]
    assert rows_of(cells(rows)) == [rows]
    [found] = rows_of(cells(rows), TableSettings(min_words_horizontal=2))
    assert found == [*FRUIT[:2], ["Blood oranges\n\nLocal", "45", "2.25"], *FRUIT[3:]]


def test_detect_segments():
    rows = [[f"Lot {number}", "12", "3.5"] for number in range(1, 5)]
    assert rows_of(cells(rows)) == [rows]
    assert rows_of(cells(rows), TableSettings(detect_segments=False)) == [[[*row[0].split(), *row[1:]] for row in rows]]


def test_adaptive_thresholds():
    """Rows stand 15 points apart and the lines of a cell 11, which only the table itself shows."""
    lines = [
        (100, "Fruit", "Crates"),
        (115, "Apples", "120"),
        (130, "Pears", "7"),
        (141, "Conference", ""),
        (156, "Plums", "3"),
    ]
    content = "".join(text(name, 72, y) + text(crates, 200, y) for y, name, crates in lines) + across([88, 104, 162])
    assert rows_of(content) == [[["Fruit", "Crates"], ["Apples", "120"], ["Pears\nConference", "7"], ["Plums", "3"]]]
    assert rows_of(content, TableSettings(adaptive_thresholds=False))[0][2:4] == [["Pears", "7"], ["Conference", ""]]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"vertical_strategy": "line"}, "vertical_strategy must be one of"),
        ({"horizontal_strategy": "explicit"}, "needs two or more explicit_horizontal_lines"),
        ({"explicit_vertical_lines": [1, 2]}, 'needs vertical_strategy="explicit"'),
        ({"vertical_strategy": "explicit", "explicit_vertical_lines": [1, float("nan")]}, "finite numbers"),
        ({"snap_tolerance": -1}, "snap_tolerance must be a number from 0 up"),
        ({"min_words_vertical": "3"}, "min_words_vertical must be a number"),
    ],
)
def test_senseless_settings_are_named(fields, message):
    with pytest.raises(ValueError, match=message):
        tables(ruled(), TableSettings(**fields))


def test_a_dict_of_settings_is_refused_with_the_remedy():
    with pytest.raises(TypeError, match=r"TableSettings\(\*\*"):
        tables(ruled(), {"vertical_strategy": "text"})


def test_a_huge_count_finds_nothing():
    assert rows_of(cells(FRUIT), TableSettings(min_words_vertical=2**32 + 2)) == []
