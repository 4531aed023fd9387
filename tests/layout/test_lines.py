"""The rule that puts pieces of text on one line."""

from collections import namedtuple

import pytest
from pdfs import one_page, show

import pdfcore
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT, LINE_SHIFT, group_lines

Piece = namedtuple("Piece", "baseline size")

CASES = {
    "level": ([(100, 10), (100, 10)], [2]),
    "a superscript": ([(96, 6), (100, 10)], [2]),
    "the next line": ([(100, 10), (112, 10)], [1, 1]),
    "a drop cap beside two lines": ([(100, 10), (112, 40), (112, 10)], [1, 2]),
}


@pytest.mark.parametrize("name", CASES)
def test_python_and_the_engine_find_the_same_lines(name):
    places, counts = CASES[name]
    pieces = [Piece(*place) for place in places]
    assert [len(line) for line in group_lines(pieces, LINE_SHIFT)] == counts
    assert [len(line) for line in group_lines(pieces[::-1], LINE_SHIFT)] == counts[::-1]
    content = "".join(show("W", 72 + 60 * i, 792 - y, size) for i, (y, size) in enumerate(places))
    text = pdfcore.open(one_page(content))[0].extract_text(layout=True)
    assert [len(line.split()) for line in text.split("\n") if line] == counts


def test_columns_that_are_half_a_line_out_of_step_share_no_line():
    pieces = [Piece(100, 10), Piece(105, 10)]
    assert list(group_lines(pieces, LINE_SHIFT)) == [pieces]
    assert list(group_lines(pieces, CROSS_COLUMN_SHIFT)) == [pieces[:1], pieces[1:]]


def test_no_pieces_make_no_line():
    assert list(group_lines([], LINE_SHIFT)) == []
