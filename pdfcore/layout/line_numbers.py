"""Finds the line numbers in the margin of a manuscript, a pleading or a listing.

A kernel finds the columns of numbers that count upwards. Most of those number the items of a list or the rows of a
table, and must stay with them. A column numbers lines only if the text beside it shows that: its sentences run on past
the numbers, it ignores them as on pleading paper, or it is source code.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from struct import pack
from typing import NamedTuple

from pdfcore._native._objects import PageData
from pdfcore._patterns import LazyPattern
from pdfcore.geometry import BBox
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT, LINE_SHIFT, Line, page_extent

LONGEST_STEP, USUAL_STEP = 10, 5  # between the values; the second is that of a page too short for two numbers
DEEPEST_INDENT = 8.0  # ems; text that starts further from the nearest line may be another column
WIDEST_CELL = 12.0  # ems; longer text beyond the line is the next column of the page
HEADING_STEP = 3.0  # ems from the heading of an index column, such as "No.", to its first number
ROW_SHARE = 0.6  # if more of the numbers have cells beside them, they index a table
NEARLY_ALL = 0.8
SAME_PLACE = 1.5  # points

NARROWEST_PROSE = 14.0  # ems; narrower lines are labels, which often have one length by chance
RAGGED = 2.0  # ems by which a full line may fall short, beyond the width of the next word
RUN_ON_SHARE = 0.25  # of the numbered lines; in dialogue and in references no more start in mid-sentence
FEWEST_RUN_ONS = 2  # one may be the longest item of a list
UNBROKEN_LINES = 8  # so many full lines are prose in a script that has neither case nor full stops, as Thai

PLEADING_LINES = range(20, 37)  # courts ask for 25 to 32 numbers on each page
PLEADING_HEIGHT = 0.65  # the least share of the page's height that they span
FEWEST_STRAYS = 3  # numbers without a line and lines without a number, which a list does not have
FEWEST_SPEECHES = 4  # on a page, and as many sentences that run on; a list may have a few by chance

FEWEST_CODE_LINES = 3  # if the numbers are as large as the code
SMALL_NUMBER = 0.92  # times the size of the text; a list or a table sets its numbers no smaller than that
CODE_SHARE = 0.3  # the least share of a listing's lines that have the punctuation of code

NUMBER_SETTINGS = pack(
    "d2I4f", ROW_SHARE, LONGEST_STEP, USUAL_STEP, CROSS_COLUMN_SHIFT, DEEPEST_INDENT, WIDEST_CELL, HEADING_STEP
)
_INTO_LINES = (LINE_SHIFT, 0.0, 0.0, 0.0, 0.0, 0.0)  # the settings of `stack`, where blocks do not matter
_CODE_SIGN = LazyPattern(
    r"\w[(\[]|[{}=]|[)\]];|\w:$|</?\w+>|\w;$|[a-z]_[a-z]| --?[a-z]| [<>|&]{1,2} | \.{0,2}/\w"
    r"|^(?:#|//|\$ |[a-z]+: |(?:import|cd|sudo|SELECT|FROM|WHERE|ORDER BY|GROUP BY) )"
)
_SPEAKER = LazyPattern(r"(?:[QA][.:]?|(?:MRS?\.|MS\.|THE) [A-Z]+:) ")  # as a transcript names them
_ADDRESS = LazyPattern(r"(?:https?:|www\.)")  # footnotes set these in the font of code
_SENTENCE_END = LazyPattern(r"[.!?][\"”’)]?(?: |$)|[。！？]")
_CLOSED_ENDS = ".!?:;。！？：；"


class Side(NamedTuple):
    """The text on one side of a column of numbers. See pc_number_side in csrc/kernel/number_columns.h."""

    near: float
    far: float
    items: int
    fixed_pitch: int


class NumberColumn(NamedTuple):
    """Numbers that stand one under another and count upwards. See pc_number_column."""

    items: tuple[int, ...]
    angle: int
    first_value: int
    step: int
    attached: int
    left: float
    right: float
    size: float
    in_line: int
    before: Side
    after: Side

    def is_placed_like(self, other: "NumberColumn") -> bool:
        is_flush = abs(self.right - other.right) < SAME_PLACE or abs(self.left - other.left) < SAME_PLACE
        return is_flush and (self.angle, self.step) == (other.angle, other.step) and abs(self.size - other.size) < 0.1


def _lines(data: PageData, items: Sequence[int]) -> list[Line]:
    return data.block_lines(data.stack(list(items), _INTO_LINES), Line)


def _lines_beside(data: PageData, column: NumberColumn, side: Side, numbers: list[Line]) -> list[Line]:
    """Returns the lines of the text on one side, from just above the first number to the last."""
    left, right = sorted(side[:2])
    size = numbers[0].size
    reach = size if len(numbers) > 1 else (column.step + 1) * HEADING_STEP * size
    box = BBox(left, numbers[0].baseline - reach, right, numbers[-1].baseline + size / 2)
    return _lines(data, list(set(data.within(box, column.angle)).difference(column.items)))


def _level_lines(numbers: list[Line], lines: list[Line]) -> list[int]:
    """Returns the indexes of the lines that share a baseline with a number."""
    baselines = [number.baseline for number in numbers]
    found = []
    for index, line in enumerate(lines):
        shift = CROSS_COLUMN_SHIFT * line.size
        at = bisect_left(baselines, line.baseline - shift)
        if at < len(baselines) and baselines[at] <= line.baseline + shift:
            found.append(index)
    return found


def _runs_on(above: Line, line: Line, edge: float) -> bool:
    """Tells whether `line` goes on with a sentence that filled the line above."""
    text = line.text
    if not text[0].isalpha() or text[0].isupper() or above.text[-1] in _CLOSED_ENDS:
        return False
    letters = text.find(" ") + 1 or len(text) if text[0].islower() else 1
    room = edge - above.right - (line.right - line.left) * letters / len(text)
    return room < RAGGED * line.size and above.right - above.left > NARROWEST_PROSE * line.size


def _run_ons(lines: list[Line]) -> set[int]:
    """Returns the indexes of the lines that start in mid-sentence. There are none unless the lines are prose."""
    edge = sorted([line.right for line in lines])[int(NEARLY_ALL * len(lines))]  # a few lines may stick out
    found = {index for index, pair in enumerate(pairwise(lines), 1) if _runs_on(*pair, edge)}
    is_unbroken = sum([not lines[index].text[0].islower() for index in found]) >= UNBROKEN_LINES
    return found if is_unbroken or any(_SENTENCE_END.search(line.text) for line in lines) else set()


def _is_even(numbers: list[Line]) -> bool:
    steps = [number.baseline - above.baseline for above, number in pairwise(numbers)]
    return max(steps) - min(steps) < numbers[0].size / 2


def _is_pleading_paper(data: PageData, column: NumberColumn, numbers: list[Line]) -> bool:
    """Tells whether the numbers run from 1 down the whole left margin, as a court asks."""
    if column.first_value != 1 or column.step != 1 or column.before.items or len(numbers) not in PLEADING_LINES:
        return False
    top, bottom = page_extent(data, column.angle)
    return numbers[-1].baseline - numbers[0].baseline > PLEADING_HEIGHT * (bottom - top) and _is_even(numbers)


def _is_testimony(texts: list[str]) -> bool:
    """Tells whether lines are speech or prose, however short: they name speakers, or sentences go on in the next."""
    if sum(bool(_SPEAKER.match(text)) for text in texts) >= FEWEST_SPEECHES:
        return True
    goes_on = sum(above[-1] not in _CLOSED_ENDS and text[0].islower() for above, text in pairwise(texts))
    return min(goes_on, sum(bool(_SENTENCE_END.search(text)) for text in texts)) >= FEWEST_SPEECHES


def _has_code_signs(texts: list[str]) -> bool:
    signs = [_CODE_SIGN.search(text) and not _ADDRESS.match(text) for text in texts]
    return any(signs) and sum(map(bool, signs)) >= CODE_SHARE * len(texts)


def _is_listing(column: NumberColumn, lines: list[Line], level: list[int]) -> bool:
    """Tells whether the lines after the numbers are source code, and not a list or a table set in its font."""
    numbered = [lines[index] for index in level]
    size = max([line.size for line in numbered])
    is_small = column.size < SMALL_NUMBER * size
    is_indented = max([line.left for line in numbered]) - column.after.near > size / 2
    if column.after.fixed_pitch < NEARLY_ALL * column.after.items:
        return (
            is_small
            and is_indented
            and len(level) >= FEWEST_CODE_LINES
            and _has_code_signs([line.text for line in lines])
        )
    if len(column.items) < FEWEST_CODE_LINES:
        return is_small and _has_code_signs([line.text for line in lines])
    is_set_off = is_small and not any(_ADDRESS.match(line.text) for line in numbered)
    return (
        is_set_off or _has_code_signs([line.text for line in lines]) or (is_indented and len(level) < len(column.items))
    )


def _counts_each_line(data: PageData, column: NumberColumn, side: Side, numbers: list[Line], lines: list[Line]) -> bool:
    level = _level_lines(numbers, lines)
    strays = len(numbers) + len(lines) - 2 * len(level)
    is_pleading = side is column.after and _is_pleading_paper(data, column, numbers)
    if is_pleading and (strays >= FEWEST_STRAYS or _is_testimony([line.text for line in lines])):
        return True
    if not level:
        return False
    numbered = set(level)
    run_ons = sum([index in numbered and index - 1 in numbered for index in _run_ons(lines)])
    if run_ons >= max(FEWEST_RUN_ONS, RUN_ON_SHARE * len(level)):
        return True
    return side is column.after and 2 * len(level) > len(lines) and _is_listing(column, lines, level)


def _counts_in_steps(column: NumberColumn, side: Side, numbers: list[Line], lines: list[Line]) -> bool:
    """Tells whether the numbers mark every fifth line, or the like."""
    level = _level_lines(numbers, lines)
    step = column.step
    if len(numbers) == 1:
        return side is column.after and not column.in_line and len(level) == 1 and level[0] in _run_ons(lines)
    gaps = len(numbers) - 1
    exact = sum([index - above == step for above, index in pairwise(level)])
    run_ons = _run_ons(lines)
    if step >= USUAL_STEP and exact >= max(NEARLY_ALL * gaps, 2):
        return True  # as in verse, which has no other sign
    if not step / 2 <= (len(lines) - 1) / gaps <= 2 * step:
        return False
    if len(run_ons) >= RUN_ON_SHARE * len(lines):
        # Paragraphs and rows may be numbered 10, 20, 30 as well, but none of them starts in mid-sentence.
        is_grid = gaps > 2 and 2 * len(level) < len(numbers) and step >= USUAL_STEP and _is_even(numbers)
        is_counted = 2 * exact >= gaps or (gaps > 1 and step >= USUAL_STEP)
        return is_grid or (is_counted and len(run_ons.intersection(level)) >= RUN_ON_SHARE * len(numbers))
    is_code = side is column.after and side.fixed_pitch >= NEARLY_ALL * side.items
    return is_code and bool(level) and len(lines) <= step * gaps + 1 and _has_code_signs([line.text for line in lines])


def _numbers_lines(data: PageData, column: NumberColumn) -> bool:
    for side in (column.after, column.before):
        if side.items:
            numbers = _lines(data, column.items)
            if (lines := _lines_beside(data, column, side, numbers)) and (
                _counts_each_line(data, column, side, numbers, lines)
                if column.step == 1
                else _counts_in_steps(column, side, numbers, lines)
            ):
                return True
    return False


def _starts_lines(data: PageData, column: NumberColumn) -> bool:
    """Tells whether numbers that only a space parts from their lines stand before source code or testimony."""
    if len(column.items) < FEWEST_CODE_LINES:
        return False
    numbers = _lines(data, column.items)
    rows = [(line.baseline, line.text.partition(" ")[2]) for line in numbers if " " in line.text]
    if column.after.items:
        rows += [(line.baseline, line.text) for line in _lines_beside(data, column, column.after, numbers)]
    if _has_code_signs([text for _, text in rows]):
        return True
    rows.sort(key=lambda row: row[0])
    return _is_pleading_paper(data, column, numbers) and _is_testimony([text for _, text in rows])


def _candidates(data: PageData) -> list[NumberColumn]:
    """Returns the columns of numbers, less those that are plainly part of a table."""
    return data.number_columns(NUMBER_SETTINGS, NumberColumn, Side)


def find_line_numbers(data: PageData, known: Sequence[NumberColumn] = ()) -> list[NumberColumn]:
    """Returns the columns of line numbers. Numbers that stand where the `known` ones of other pages do are such too.

    The first call may part a number from its line of code, which renumbers the items. So none may be held before it.
    """
    if not (columns := _candidates(data)):
        return columns
    if attached := [
        item for column in columns if column.attached and _starts_lines(data, column) for item in column.items
    ]:
        data.detach_numbers(sorted(attached))
        columns = _candidates(data)
    columns = [column for column in columns if not column.attached]
    sure = [column for column in columns if _numbers_lines(data, column)]
    # Only a margin that holds nothing else is the same margin; a listing's numbers may be flush with those of a list.
    margins = [column for column in (*sure, *known) if not column.in_line]
    return [
        column
        for column in columns
        if column in sure or (not column.in_line and any(map(column.is_placed_like, margins)))
    ]


def items_of(columns: Sequence[NumberColumn]) -> set[int]:
    return {item for column in columns for item in column.items}
