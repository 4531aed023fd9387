"""Decides which lines are displayed formulas, and which of those are the rows of one."""

from collections.abc import Sequence
from typing import NamedTuple

from pdfcore.layout.math.thresholds import DISPLAY_INDENT, SPACE_ABOVE

# In ems, beyond the page's leading.
SPACE_BELOW = 0.15  # from which a line is set off
SHORT_SPACE = 0.1  # the same above a formula that is indented
ROW_STEP = 0.5  # up to which a line is the next row of a formula; TeX adds 0.3


class Candidate(NamedTuple):
    """A line that is mostly mathematics and no cell. What concerns a line that the page lacks is infinite."""

    line: int  # counts the page's lines in the order of reading
    left: float  # without its number
    right: float
    size: float
    above_left: float  # of the line before
    above_right: float
    step_above: float  # ems from the line before, as if both had only plain letters
    step_below: float
    margin: float  # where the prose near it starts, or 0
    has_number: bool
    has_bullet: bool
    has_words: bool  # outside its formulas
    has_signs: bool  # a formula, and at least `FEWEST_SIGNS` nodes
    starts_with_math: bool
    is_label: bool  # as "Figure 2" is
    is_flush: bool  # with a line of that prose
    is_centred: bool  # in any line of that prose or in all together; or without any, on the page
    has_display_style: bool  # a fraction at full size, limits, or a matrix


def _is_display(line: Candidate, leading: float, follows_display: bool) -> bool:
    """Whether a line is numbered, centred, or set off by space or an indent."""
    if line.has_number or line.has_bullet:
        return line.has_number
    space_above, has_space_below = line.step_above - leading, line.step_below - leading > SPACE_BELOW
    if not line.is_flush and (space_above > SPACE_ABOVE or has_space_below) and line.is_centred:
        return not line.is_label
    if not line.has_signs:
        return False
    if follows_display and space_above < ROW_STEP and not line.is_flush:
        return line.starts_with_math or line.left > line.above_left - DISPLAY_INDENT * line.size
    is_indented = not line.is_flush and line.left > line.margin + DISPLAY_INDENT * line.size
    if not line.starts_with_math or (line.has_words and not is_indented):
        return False
    is_apart = space_above > SHORT_SPACE or line.above_right < line.left  # TeX puts no space after a short line
    is_set_off = has_space_below and (space_above > SPACE_ABOVE or (is_indented and is_apart))
    return is_set_off or (not line.is_flush and line.has_display_style)


def _is_next_row(line: Candidate, leading: float) -> bool:
    is_under = max(line.left - line.above_right, line.above_left - line.right) < line.size
    return is_under and line.step_above < leading + ROW_STEP


def choose_displays(candidates: Sequence[Candidate], leading: float) -> list[tuple[int, int]]:
    """Returns the first line of each display, and the line after its last. A number ends one."""
    displays: list[tuple[int, int]] = []
    end, may_go_on = -1, False  # of the last
    for candidate in candidates:
        follows_display = candidate.line == end
        if _is_display(candidate, leading, follows_display):
            goes_on = follows_display and may_go_on and _is_next_row(candidate, leading)
            first = displays.pop()[0] if goes_on else candidate.line
            end, may_go_on = candidate.line + 1, not candidate.has_number
            displays.append((first, end))
    return displays
