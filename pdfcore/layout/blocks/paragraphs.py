"""Groups the lines of a column into paragraphs, list items and listings."""

from pdfcore.layout.blocks.builders import BlockBuilder, Column
from pdfcore.layout.blocks.dehyphenation import is_unspaced
from pdfcore.layout.blocks.stats import DocumentStats
from pdfcore.layout.lines import BOLD, CODE, FLOAT, ITALIC, OPENS_BOLD, OPENS_CODE, OPENS_RAISED, Line
from pdfcore.layout.params import DEFAULT_PARAMS, LayoutParams
from pdfcore.layout.patterns import (
    HYPHENS,
    INDEX_PAGE_NUMBERS,
    LEADER_AND_PAGE,
    LIST_MARKER,
    ROMAN_MARKER_INITIALS,
    SUBSECTION_TITLE,
)
from pdfcore.limits import Deadline

# Distances in ems. A step is the distance from one baseline to the next.
EXTRA_STEP = 0.22  # a step this much wider than the usual leading starts a paragraph
TITLE_STEP = 1.6  # the widest step inside a title, whose lines are often set wider than the body's
SENTENCE_STEP = 2.1  # the widest step inside a sentence, in a passage with a leading of its own
CODE_STEP = 3.9  # the widest step inside a listing: two blank lines
INDENT = 0.6  # the least indent; less is the overhang of a letter or a quotation mark
RAGGED = 1.5  # a line is still full if it falls short by this much beyond the next word's width
SIZE_RATIO = 1.08  # the largest ratio of sizes between the lines of one block
LEAD_IN_RATIO = 1.3  # the same for a line that is mostly a bold lead-in in small capitals
BROKEN_SHARE = 0.3  # a line that leaves this share of the column empty ends in a hard break

SENTENCE_ENDS = frozenset(".!?:;。！？：؟")
_CLOSERS = "\"')]”’»」）"
_OPEN_ENDS = "," + HYPHENS


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS)[-1:] in SENTENCE_ENDS


def is_contents_entry(line: Line) -> bool:
    """Tells whether the line ends in a page number after a leader or a wide gap."""
    text = line.text
    return (line.gap > 2 * line.size and text[-1].isdigit()) or LEADER_AND_PAGE.search(text, len(text) - 20) is not None


def room_after(line: Line, following: Line, edge: float) -> float:
    """Returns the room that `line` would have left with the first word of `following` added.

    Above 0 the word would have fitted, so the line was ended on purpose.
    """
    text = following.text
    letters = 2 if is_unspaced(text[0]) else text.find(" ") + 1 or len(text)
    return edge - line.right - (following.right - following.left) * letters / len(text) - RAGGED * line.size


def _is_right_to_left(text: str) -> bool:
    return "\u0590" <= text[0] <= "\u08ff"


def _marker(line: Line) -> str:
    """Returns the list marker that starts the line, with its space, or an empty string."""
    text = line.text
    if text[:2].isalpha() and text[0] not in ROMAN_MARKER_INITIALS:
        return ""
    found = LIST_MARKER.match(text)
    # A capital with a full stop is an initial, and "o" is a word, unless a wide gap follows.
    return found[0] if found and (line.gap or not (found["initial"] or found[0] == "o ")) else ""


def _goes_on_listing(above: Line, line: Line, first: Line) -> bool:
    """Tells whether `line` continues the listing that starts with `first` and so far ends with `above`."""
    step = (line.baseline - above.baseline) / line.size
    if line.flags & CODE:
        return step < CODE_STEP and (step < TITLE_STEP or line.left > first.left - 4 * line.size)
    return bool(line.flags & OPENS_CODE) and step < TITLE_STEP and line.left > first.left - INDENT * line.size


def _goes_on_after_lead_in(builder: BlockBuilder, above: Line, line: Line) -> bool:
    """Tells whether `line` continues a paragraph whose first line is mostly a smaller, bold lead-in."""
    is_lead_in = above.flags & (OPENS_BOLD | BOLD) == OPENS_BOLD and 1 < line.size / above.size < LEAD_IN_RATIO
    is_full = room_after(above, line, builder.edge) <= 0 and not ends_sentence(above.text)
    return is_lead_in and is_full and not line.flags & OPENS_BOLD and line.left < above.left + INDENT * line.size


def _goes_on(builder: BlockBuilder, above: Line, line: Line, stats: DocumentStats) -> bool:
    """Tells whether `line` continues the paragraph that ends with `above`. Adds any hard break to `builder`."""
    text, left, right, baseline, size, flags, _, font, color, _, _, _ = line
    step = (baseline - above.baseline) / size
    if not 1 / SIZE_RATIO < size / above.size < SIZE_RATIO:
        return step < stats.leading + EXTRA_STEP and _goes_on_after_lead_in(builder, above, line)
    lines = builder.lines
    first = lines[0]
    is_title = size > SIZE_RATIO * stats.size or bool(flags & above.flags & BOLD & ~stats.flags)
    edge = builder.edge if above is first or builder.breaks else max(right, first.right, above.right)
    room = room_after(above, line, edge)
    is_closed = ends_sentence(above.text)
    runs_on = room <= 0 and not is_closed
    is_lower = text[0].islower()
    if step > stats.leading + EXTRA_STEP and not (is_title and step < TITLE_STEP) and not (runs_on and is_lower):
        return False
    if len(lines) > 1 and step > (above.baseline - lines[-2].baseline) / size + EXTRA_STEP + 0.1 and not runs_on:
        return False
    if marker := _marker(line):
        is_sibling = builder.marker and left < first.left + INDENT * size
        if not runs_on or is_sibling or not (marker[0].isascii() or marker[0] in "–−"):
            return False
    if is_contents_entry(above) or (
        flags & OPENS_RAISED and size < stats.size and (is_closed or room > 0 or first.flags & OPENS_RAISED)
    ):
        return False
    if above.text[-1] in ",0123456789" and INDEX_PAGE_NUMBERS.search(above.text[-20:]):
        if above.text[-1] == ",":
            if text[0].isdigit() and not marker:
                return True
        elif INDEX_PAGE_NUMBERS.search(text[-20:]):
            return False
    changes = (flags ^ above.flags) & ~stats.flags
    if changes & CODE and flags & CODE:
        return runs_on and left < above.left + INDENT * size + (3 * size if builder.marker else 0)
    if changes & BOLD:
        ends_in_bold = flags & BOLD and text[-1] == "."
        if not (runs_on and (is_lower or ends_in_bold or (flags & OPENS_BOLD and above.flags & BOLD))):
            return False
    if (
        (changes & ITALIC or color != above.color or font != above.font)
        and not is_lower
        and (room > 0 or (is_closed and color != above.color))
        and (len(lines) == 1 or is_closed)
    ):
        return False
    if is_title:
        return not SUBSECTION_TITLE.match(text) and not (is_closed and room > 0 and above.text[-1] != ":")
    shift = (left - above.left) / size
    is_centred = abs(left + right - above.left - above.right) < size < abs(left - above.left) * 2
    if shift > 0 and not is_closed and _is_right_to_left(text) and abs(right - above.right) < INDENT * size:
        return True  # a short right-to-left line only looks indented on a left-to-right page
    if abs(shift) > INDENT and not is_centred and not (runs_on and is_lower):
        if len(lines) > 1:
            return runs_on and shift > 0 and bool(builder.marker)
        if room > 0 and not is_lower:
            return bool(builder.marker) and shift > 0 and not is_closed
        if shift > 0 and is_closed and not builder.marker:
            return False
    if room > 0 and not is_centred:
        if not is_lower and (
            is_closed
            or builder.marker
            or (len(lines) == 1 and (above.text.isupper() or SUBSECTION_TITLE.match(above.text)))
        ):
            return bool(builder.marker) and len(lines) > 1 and not is_closed
        if room > BROKEN_SHARE * (edge - first.left) and not is_lower:
            builder.breaks += (len(lines),)
    elif is_centred and not is_lower and room_after(above, line, builder.edge) > BROKEN_SHARE * (builder.edge - left):
        builder.breaks += (len(lines),)
    return True


def group_paragraphs(
    column: Column, lines: list[Line], stats: DocumentStats, params: LayoutParams, deadline: Deadline
) -> list[BlockBuilder]:
    """Groups the lines of a column into builders. `lines` excludes the column's headers and footers."""
    builders: list[BlockBuilder] = []
    edge = max([line.right for line in lines if not line.flags & FLOAT], default=0.0)
    code = CODE & ~stats.flags
    # The user's `line_margin` moves every limit on the step between lines. At 0, any white ends a paragraph.
    if extra := params.line_margin - DEFAULT_PARAMS.line_margin:
        stats = stats._replace(leading=stats.leading + extra)
    widest_step = stats.leading + EXTRA_STEP
    longest_step = max(SENTENCE_STEP + extra * (SENTENCE_STEP - 1) / DEFAULT_PARAMS.line_margin, widest_step)
    builder = None
    above = lines[0]
    for line in lines:
        text, left, _, baseline, size, flags, _, _, _, _, _, _ = line
        if flags & FLOAT:
            builders.append(BlockBuilder("figure", line, column, edge))
            builder = None
            continue
        if builder is None:
            goes_on = False
        elif builder.kind == "code":
            goes_on = _goes_on_listing(above, line, builder.lines[0])
        elif baseline - above.baseline > longest_step * size:
            goes_on = False
        else:
            # A short cut for the usual case: a line in mid-sentence, under one of the same style.
            goes_on = False
            is_alike = size == above.size and not (flags ^ above.flags) & BOLD and not above.gap
            if is_alike and baseline - above.baseline < widest_step * size and not (end := above.text[-1]).isdigit():
                room = edge - above.right
                if (end.isalpha() or end in _OPEN_ENDS) and text[0].islower() and not flags & CODE:
                    goes_on = left == above.left or room < RAGGED * size
                else:
                    goes_on = left == above.left and room < 2 * RAGGED * size and text[:2].isalpha()
            if not goes_on or ((text[1:2] in ".) " or text[0] in ROMAN_MARKER_INITIALS) and _marker(line)):
                goes_on = _goes_on(builder, above, line, stats)
        if goes_on and builder:
            builder.lines.append(line)
        else:
            deadline.check()
            if flags & code:
                builder = BlockBuilder("code", line, column, edge)
            else:
                marker = _marker(line)
                builder = BlockBuilder("list_item" if marker else "paragraph", line, column, edge, marker)
            builders.append(builder)
        above = line
    return builders
