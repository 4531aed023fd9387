"""The rule that puts pieces of text on one line."""

from struct import pack

import pytest
from pdfs import one_page, show

import pdfcore
from pdfcore._native._objects import margin_lines
from pdfcore._native.content import BLOCKS
from pdfcore.layout.blocks.builders import Column
from pdfcore.layout.blocks.margin_lines import MarginLine
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT, LINE_SHIFT, Line, one_on_each_line

CASES = {
    "level": ([(100, 10), (100, 10)], [2]),
    "a superscript": ([(96, 6), (100, 10)], [2]),
    "the next line": ([(100, 10), (112, 10)], [1, 1]),
    "a drop cap beside two lines": ([(100, 10), (112, 40), (112, 10)], [1, 2]),
}


def page_with(places):
    return pdfcore.open(one_page("".join(show("W", 72 + 90 * i, 792 - y, size) for i, (y, size) in enumerate(places))))


def counts_from_both_edges(places, shift):
    """How many pieces each line has for the kernel of the margins, from the top and from the foot."""
    data = page_with(places)[0]._read(BLOCKS)
    pieces = sorted(data.block_lines(one_on_each_line(range(len(places))), Line), key=lambda line: line.left)
    settings = pack("7d", 3, shift, 0, 0, 0, 0, 0)
    edges = margin_lines([Column([], pieces, 0, False)], 0, 0, 792, 792, "header", "footer", settings, MarginLine)
    return [[len(line.parts) for line in lines] for lines in edges]


@pytest.mark.parametrize("name", CASES)
def test_margins_and_columns_have_the_same_lines(name):
    places, counts = CASES[name]
    assert counts_from_both_edges(places, LINE_SHIFT) == [counts, counts[::-1]]
    text = page_with(places)[0].extract_text(layout=True)
    assert [len(line.split()) for line in text.split("\n") if line] == counts


def test_columns_that_are_half_a_line_out_of_step_share_no_line():
    places = [(100, 10), (105, 10)]
    assert counts_from_both_edges(places, LINE_SHIFT) == [[2], [2]]
    assert counts_from_both_edges(places, CROSS_COLUMN_SHIFT) == [[1, 1], [1, 1]]


def test_no_pieces_make_no_line():
    assert counts_from_both_edges([], LINE_SHIFT) == []
