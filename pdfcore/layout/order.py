"""Finds the reading order of a page.

The order is a flow: a list of the page's items, with a negative mark after each line and each block.
"""

from functools import lru_cache
from struct import pack

from pdfcore._native._objects import PageData
from pdfcore._native.content import BODY, END_OF_BLOCK, PLANES
from pdfcore.layout.columns import column_settings
from pdfcore.layout.line_numbers import NUMBER_SETTINGS, NumberColumn, find_line_numbers, items_of
from pdfcore.layout.lines import LINE_SHIFT, one_on_each_line
from pdfcore.layout.params import DEFAULT_PARAMS, LayoutParams
from pdfcore.limits import Deadline

EXTRA_GAP_SHARE = 1 / 3  # share of `line_margin`; paragraphs are a quarter of a line apart, or more
BLOCK_SIZE_RATIO = 1.15  # a heading is at least one step of size away from its text
LEAST_INDENT, MOST_INDENT = 0.7, 4.5  # ems, for the first line of a paragraph


def stacking(line_margin: float) -> tuple[float, ...]:
    """Returns the thresholds that group items into lines and blocks; see pc_stack_settings in csrc/kernel/layout.h."""
    return LINE_SHIFT, line_margin, EXTRA_GAP_SHARE * line_margin, BLOCK_SIZE_RATIO, LEAST_INDENT, MOST_INDENT


@lru_cache(maxsize=16)
def order_settings(params: LayoutParams) -> bytes:
    """Returns all the thresholds of the reading order as a pc_order_settings. A page may be read with them."""
    return column_settings(params.boxes_flow) + NUMBER_SETTINGS + pack("6f", *stacking(params.line_margin))


DEFAULT_ORDER = order_settings(DEFAULT_PARAMS)


def directions(data: PageData, plane: int = BODY) -> list[tuple[int, list[int]]]:
    """Returns each angle that the plane's text runs at, with its items. The angle of most of it comes first."""
    found = data.directions(plane)
    if len(found) > 1:
        found.sort(key=lambda direction: -direction[0])
    return [(angle, list(range(first, end))) for _, angle, first, end in found]


def all_directions(data: PageData) -> list[list[int]]:
    """Returns the items of each direction of the body, then those of watermarks, then those of hidden text."""
    return [items for plane in PLANES for _, items in directions(data, plane)]


def arrange(data: PageData, items: list[int], params: LayoutParams, deadline: Deadline) -> list[int]:
    """Returns the flow of items that all run at one angle, column by column."""
    deadline.check()
    return data.arrange(items, order_settings(params))


def number_flow(column: NumberColumn) -> list[int]:
    """Returns the flow of a column of line numbers, which is one block."""
    flow = one_on_each_line(column.items)
    flow[-1] = END_OF_BLOCK
    return flow


def reading_order(data: PageData, params: LayoutParams, deadline: Deadline) -> list[int]:
    """Returns the flow of the whole page, one direction of text after another, and then its line numbers.

    A page that was read with `order_settings(params)`, and left nothing to decide, already has it.
    """
    if (known := data.order()) is not None:
        return known
    line_numbers = find_line_numbers(data)
    flow: list[int] = []
    apart = items_of(line_numbers)
    for items in all_directions(data):
        flow += arrange(data, [item for item in items if item not in apart] if apart else items, params, deadline)
    for column in line_numbers:
        flow += number_flow(column)
    return flow


def ordered_text(data: PageData, params: LayoutParams, deadline: Deadline) -> str:
    """Returns the page's text in reading order."""
    text = data.ordered_text()
    return data.text(reading_order(data, params, deadline)) if text is None else text
