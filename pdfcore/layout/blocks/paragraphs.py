"""Groups the lines of a column into paragraphs, list items and listings.

Whether a line goes on with the one above is scored by a trained model. What is certain overrules it: a bullet starts an
item, a contents entry is complete, and a listing has a fixed pitch.
"""

from collections.abc import Sequence

from pdfcore.layout.blocks.builders import BlockBuilder, Column
from pdfcore.layout.blocks.dehyphenation import is_unspaced
from pdfcore.layout.blocks.entries import continues_index_entry, stay_apart
from pdfcore.layout.blocks.pseudocode import find_pseudocode
from pdfcore.layout.blocks.stats import DocumentStats
from pdfcore.layout.lines import CODE, DISPLAY, FLOAT, OPENS_CODE, Line
from pdfcore.layout.params import DEFAULT_PARAMS, LayoutParams
from pdfcore.layout.patterns import BOX, LIST_MARKER, NOTE_MARK, ROMAN_MARKER_INITIALS
from pdfcore.limits import Deadline

JOINS = 0.0  # log-odds from which a line goes on with the one above
MAY_JOIN = -2.5  # the same for short lines that are stacked as in an address; labels differ on those
SURELY_JOINS = 3.0  # and from which, if it starts with a letter, nothing more is asked

# Distances in ems. A step is the distance from one baseline to the next.
EXTRA_STEP = 0.22  # the user's `line_margin` never ends a paragraph at a step this near the usual leading
LONGEST_STEP = 2.3  # inside a paragraph with a leading of its own, such as a double-spaced abstract
CODE_LINE_STEP = 1.6  # the widest step to a line of a listing that is not all code, or stands far to the left
CODE_STEP = 3.9  # the widest step inside a listing: two blank lines
INDENT = 0.6  # the least indent; less is the overhang of a letter or a quotation mark
RAGGED = 1.5  # a line is still full if it falls short by this much beyond the next word's width
BROKEN_SHARE = 0.3  # a line that leaves this share of the column empty ends in a hard break
LONGEST_STACKED = 40  # characters in a line of an address
UNREADABLE_SHARE = 0.1  # of a line's characters; among so many unmapped ones, the first is a letter and no bullet

SENTENCE_ENDS = frozenset(".!?:;。！？：؟")
_CLOSERS = "\"')]”’»」）"


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS)[-1:] in SENTENCE_ENDS


def room_after(line: Line, following: Line, edge: float) -> float:
    """Returns the room that `line` would have left with the first word of `following` added.

    Above 0 the word would have fitted, so the line was ended on purpose.
    """
    text = following.text
    letters = 2 if is_unspaced(text[0]) else text.find(" ") + 1 or len(text)
    width = following.right - following.left
    if following.gap and following.left < line.left + INDENT * line.size:  # if indented, it is the rest of an entry
        width -= following.gap
    return edge - line.right - width * letters / len(text) - RAGGED * line.size


def _marker(line: Line) -> str:
    """Returns the list marker that starts the line, with its space, or an empty string."""
    text = line.text
    if text[:2].isalpha() and text[0] not in ROMAN_MARKER_INITIALS:
        return ""
    found = LIST_MARKER.match(text)
    # A capital with a full stop is an initial, and "o" is a word, unless a wide gap follows.
    return found[0] if found and (line.gap or not (found["initial"] or found[0] == "o ")) else ""


def _is_one_item(marker: str, text: str) -> bool:
    """Tells whether a line is a list item, and not a row of choices such as "☑ Yes ☐ No", or unreadable text."""
    if marker[0] == "\ufffd":
        return UNREADABLE_SHARE * len(text) > text.count("\ufffd", 1)
    return not (BOX.search(marker) and BOX.search(text, len(marker)))


def _goes_on_listing(above: Line, line: Line, first: Line) -> bool:
    """Tells whether `line` continues the listing that starts with `first` and so far ends with `above`."""
    step = (line.baseline - above.baseline) / line.size
    if line.flags & CODE:
        return step < CODE_STEP and (step < CODE_LINE_STEP or line.left > first.left - 4 * line.size)
    return bool(line.flags & OPENS_CODE) and step < CODE_LINE_STEP and line.left > first.left - INDENT * line.size


def _runs_on(above: Line, line: Line, edge: float) -> bool:
    return not ends_sentence(above.text) and room_after(above, line, edge) <= 0


def _must_part(builder: BlockBuilder, above: Line, line: Line, code: int, body_size: float) -> bool:
    """Tells whether the two lines are in different blocks, however alike they look."""
    if marker := _marker(line):
        # A dash or a number may start a line by chance, but only after a full line in mid-sentence.
        is_sibling = builder.marker and line.left < builder.lines[0].left + INDENT * line.size
        is_bullet = BOX.match(marker) or not (marker[0].isascii() or marker[0] in "–−")
        if is_bullet or is_sibling or not _runs_on(above, line, builder.edge):
            return True
    if line.text[0].isdigit() and line.size < body_size and NOTE_MARK.match(line.text) and ends_sentence(above.text):
        return True
    if line.flags & code:  # only a sentence that wraps may end in a line of code
        is_flush = line.left < above.left + INDENT * line.size + (3 * line.size if builder.marker else 0)
        return not (is_flush and _runs_on(above, line, builder.edge))
    return stay_apart(above, line)


def _is_stacked(builder: BlockBuilder, above: Line, line: Line, stats: DocumentStats) -> bool:
    """Tells whether two short lines of one style follow each other with no space between them, and no stop."""
    if (above.size, above.flags, above.font, above.color) != (line.size, line.flags, line.font, line.color):
        return False
    is_close = line.baseline - above.baseline < (stats.leading + EXTRA_STEP) * line.size
    is_aligned = (
        min(abs(line.left - above.left), abs(line.left + line.right - above.left - above.right) / 2) < line.size
    )
    is_short = max(len(above.text), len(line.text)) <= LONGEST_STACKED and ":" not in line.text
    return is_close and is_aligned and is_short and not builder.marker and not ends_sentence(above.text)


def _is_hard_break(builder: BlockBuilder, above: Line, line: Line) -> bool:
    """Tells whether the author ended `above`, as in an address or a verse."""
    first = builder.lines[0]
    edge = builder.edge if above is first or builder.breaks else max(line.right, first.right, above.right)
    return room_after(above, line, edge) > BROKEN_SHARE * (edge - first.left) and not line.text[0].islower()


def group_paragraphs(
    column: Column,
    lines: list[Line],
    scores: Sequence[float],
    first_index: int,
    stats: DocumentStats,
    params: LayoutParams,
    deadline: Deadline,
) -> list[BlockBuilder]:
    """Groups the lines of a column into builders. `lines` excludes the column's headers and footers.

    `scores` has the model's score for each of the page's lines, and these are the ones from `first_index` on.
    """
    builders: list[BlockBuilder] = []
    edge = max([line.right for line in lines if not line.flags & FLOAT], default=0.0)
    code = CODE & ~stats.flags
    # A `line_margin` under the default ends a paragraph at narrower white. At 0, any white does.
    extra = params.line_margin - DEFAULT_PARAMS.line_margin
    usual_step = stats.leading + extra + EXTRA_STEP
    longest_step = usual_step if extra < 0 else max(usual_step, LONGEST_STEP + extra)
    builder = None
    above = lines[0]
    algorithms, skipped = find_pseudocode(lines), 0
    for index, line in enumerate(lines, first_index):
        if index < skipped:
            continue
        if algorithms and (end := algorithms.get(index - first_index)):
            builders.append(BlockBuilder("code", line, column, edge, index=index))
            builders[-1].lines, builders[-1].is_pseudocode = lines[index - first_index : end], True
            builder, skipped = None, first_index + end
            continue
        flags, score = line.flags, scores[index]
        if flags & (FLOAT | DISPLAY):
            builders.append(BlockBuilder("figure" if flags & FLOAT else "formula", line, column, edge, index=index))
            builder = None
            continue
        if builder is None:
            goes_on = False
        elif builder.kind == "code":
            goes_on = _goes_on_listing(above, line, builder.lines[0])
        elif line.baseline - above.baseline > longest_step * line.size:
            goes_on = False
        elif above.text[-1] == "," and continues_index_entry(above, line):
            goes_on = True
        elif score < JOINS and not (score > MAY_JOIN and _is_stacked(builder, above, line, stats)):
            goes_on = False
        elif (
            score > SURELY_JOINS
            and line.text[0].islower()
            and not (flags & code or above.gap or above.text[-1].isdigit())
        ):
            goes_on = True
        elif (goes_on := not _must_part(builder, above, line, code, stats.size)) and _is_hard_break(
            builder, above, line
        ):
            builder.breaks += (len(builder.lines),)
        if goes_on and builder:
            builder.lines.append(line)
        else:
            deadline.check()
            if flags & code:
                builder = BlockBuilder("code", line, column, edge, index=index)
            else:
                marker = _marker(line)
                if marker and not _is_one_item(marker, line.text):
                    marker = ""
                builder = BlockBuilder("list_item" if marker else "paragraph", line, column, edge, marker, index)
            builders.append(builder)
        above = line
    return builders
