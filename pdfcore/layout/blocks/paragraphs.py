"""Groups the lines of a page into paragraphs, list items and listings.

Whether a line goes on with the one above is scored by a trained model. What is certain overrules it: a bullet starts an
item, a contents entry is complete, and a listing has a fixed pitch. A kernel cuts the lines into
stretches that plainly hang together, and gives its doubts about each cut that is not plainly one.
"""

from bisect import bisect, bisect_left
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from struct import pack

from pdfcore._native._objects import PageData, listing_end, room_after_line
from pdfcore.layout.blocks.builders import BlockBuilder, Part
from pdfcore.layout.blocks.entries import SET_OFF, continues_index_entry, stay_apart
from pdfcore.layout.blocks.pseudocode import find_pseudocode
from pdfcore.layout.lines import CODE, DISPLAY, ENDS_KEYWORD, FLOAT, MAY_OPEN_MARKER, MAY_OPEN_NUMBER, Line
from pdfcore.layout.patterns import BOX, NOTE_MARK, list_marker

JOINS = 0.0  # log-odds from which a line goes on with the one above
MAY_JOIN = -2.5  # the same for short lines that are stacked as in an address; labels differ on those
SURELY_JOINS = 3.0  # and from which, if it starts with a letter, nothing more is asked

# Distances in ems. A step is the distance from one baseline to the next.
EXTRA_STEP = 0.22  # the user's `line_margin` never ends a paragraph at a step this near the usual leading
LONGEST_STEP = 2.3  # inside a paragraph with a leading of its own, such as a double-spaced abstract
CODE_LINE_STEP = 1.6  # the widest step to a line of a listing that is not all code, or stands far to the left
CODE_STEP = 3.9  # the widest step inside a listing: two blank lines
CODE_OUTDENT = 4.0  # to the left of the first line of a listing; from here on a line stands far to the left
INDENT = 0.6  # the least indent; less is the overhang of a letter or a quotation mark
RAGGED = 1.5  # a line is still full if it falls short by this much beyond the next word's width
BROKEN_SHARE = 0.3  # a line that leaves this share of the column empty ends in a hard break
LONGEST_STACKED = 40  # characters in a line of an address
UNREADABLE_SHARE = 0.1  # of a line's characters; among so many unmapped ones, the first is a letter and no bullet

# The doubts about a line; see csrc/kernel/lines.h.
UNLIKELY, STACKED, IN_INDEX, MAY_PART, HAS_ROOM = 1, 2, 4, 8, 16

_JOIN_SETTINGS = (JOINS, MAY_JOIN, SURELY_JOINS, SET_OFF, INDENT, RAGGED)
_LISTING_SETTINGS = (CODE_LINE_STEP, CODE_STEP, INDENT, CODE_OUTDENT)
_NO_CUTS = frozenset[int]()
_INDEX = attrgetter("index")

SENTENCE_ENDS = frozenset(".!?:;。！？：؟")
_CLOSERS = "\"')]”’»」）"


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS)[-1:] in SENTENCE_ENDS


room_after: Callable[[Line, Line, float], float] = partial(room_after_line, INDENT, RAGGED)
"""Returns the room that a line would have left before an edge with the first word of the following line added.

Above 0 the word would have fitted, so the line was ended on purpose.
"""


def _marker(line: Line) -> str:
    """Returns the list marker that starts the line, with its space, or an empty string."""
    marker, is_initial = list_marker(line.text)
    # A capital with a full stop is an initial, and "o" is a word, unless a wide gap follows.
    return "" if (is_initial or marker == "o ") and not line.gap else marker


def _item_marker(line: Line) -> str:
    """Returns a list item's marker. A row of choices such as "☑ Yes ☐ No" has none, nor has unreadable text."""
    text = line.text
    marker = _marker(line)
    if marker in ("", "• ", "- ") or marker[-2:] in (". ", ") "):  # as most are
        return marker
    if marker[0] == "\ufffd":
        return marker if UNREADABLE_SHARE * len(text) > text.count("\ufffd", 1) else ""
    return "" if BOX.search(marker) and BOX.search(text, len(marker)) else marker


def _runs_on(above: Line, line: Line, edge: float) -> bool:
    return not ends_sentence(above.text) and room_after(above, line, edge) <= 0


def _opens_note(above: Line, line: Line) -> bool:
    return line.text[0].isdigit() and NOTE_MARK.match(line.text) is not None and ends_sentence(above.text)


def _must_part(builder: BlockBuilder, above: Line, line: Line, code: int, body_size: float) -> bool:
    """Tells whether the two lines are in different blocks, however alike they look."""
    flags = line.flags
    if flags & MAY_OPEN_MARKER and (marker := _marker(line)):
        # A dash or a number may start a line by chance, but only after a full line in mid-sentence.
        is_sibling = builder.marker and line.left < builder.first.left + INDENT * line.size
        is_bullet = BOX.match(marker) or not (marker[0].isascii() or marker[0] in "–−")
        if is_bullet or is_sibling or not _runs_on(above, line, builder.edge):
            return True
    if flags & MAY_OPEN_NUMBER and line.size < body_size and _opens_note(above, line):
        return True
    if flags & code:  # only a sentence that wraps may end in a line of code
        is_flush = line.left < above.left + INDENT * line.size + (3 * line.size if builder.marker else 0)
        return not (is_flush and _runs_on(above, line, builder.edge))
    return stay_apart(above, line)


def _is_hard_break(builder: BlockBuilder, above: Line, line: Line) -> bool:
    """Tells whether the author ended `above`, as in an address or a verse. `line` does not start in lower case."""
    first = builder.first
    edge = builder.edge if above is first or builder.breaks else max(line.right, first.right, above.right)
    return room_after(above, line, edge) > BROKEN_SHARE * (edge - first.left)


def _joint(builder: BlockBuilder, line: Line, doubts: int, code: int, body_size: float) -> str:
    """Returns "space" or "break" if the line goes on with the one above in spite of the doubts, and otherwise ""."""
    above = builder.lines[-1]
    if doubts & IN_INDEX and continues_index_entry(above, line):
        return "space"
    if doubts & UNLIKELY and (not doubts & STACKED or builder.marker or ends_sentence(above.text)):
        return ""
    if doubts & MAY_PART and _must_part(builder, above, line, code, body_size):
        return ""
    return "break" if doubts & HAS_ROOM and _is_hard_break(builder, above, line) else "space"


def join_settings(leading: float, extra_step: float, body_flags: int) -> bytes:
    """Returns the thresholds for a document's lines as a pc_join_settings; see csrc/kernel/lines.h.

    `extra_step` is how far `line_margin` is over its default. One under it ends a paragraph at narrower white.
    """
    usual_step = leading + extra_step + EXTRA_STEP
    longest_step = usual_step if extra_step < 0 else max(usual_step, LONGEST_STEP + extra_step)
    return pack("8d2I", *_JOIN_SETTINGS, longest_step, leading + EXTRA_STEP, LONGEST_STACKED, CODE & ~body_flags)


def _algorithms(parts: list[Part]) -> dict[int, int]:
    """Returns the end of each algorithm by its start, as indexes among the lines of all parts."""
    found, first = {}, 0
    for _, lines in parts:
        for start, end in find_pseudocode(lines).items():
            found[first + start] = first + end
        first += len(lines)
    return found


def _listing_stops(parts: list[Part], algorithms: dict[int, int]) -> tuple[list[Line], list[int]]:
    """Returns the lines of all parts, and the sorted indexes of those that no listing runs into."""
    lines: list[Line] = []
    stops = [*algorithms]
    for _, own in parts:
        lines += own
        stops.append(len(lines))
    return lines, sorted(stops)


def group_paragraphs(
    data: PageData, parts: list[Part], wraps: bool, settings: bytes, body_size: float, body_flags: int
) -> tuple[list[BlockBuilder], int]:
    """Groups the lines that the page last measured into builders. Also returns the flags that any of them has.

    Unless the text `wraps`, no line is likely to go on with the one above. `settings` are from `join_settings`.
    """
    stretches, doubtful, any_flags = data.line_stretches(parts, wraps, _NO_CUTS, settings, BlockBuilder, "paragraph")
    algorithms = _algorithms(parts) if any_flags & ENDS_KEYWORD else {}
    if algorithms:
        cuts = frozenset([*algorithms, *algorithms.values()])
        stretches, doubtful, _ = data.line_stretches(parts, wraps, cuts, settings, BlockBuilder, "paragraph")
    if not doubtful:
        return stretches, any_flags
    code = CODE & ~body_flags
    lines, stops = _listing_stops(parts, algorithms) if algorithms or any_flags & code else ([], [])
    builders: list[BlockBuilder] = []
    done = 0
    for place, doubts in doubtful:
        if place < done:  # in a listing
            continue
        if place > done:
            builders += stretches[done:place]
        builder, done = stretches[place], place + 1
        if doubts != UNLIKELY and (before := builders[-1]).kind != "code":
            joint = _joint(before, builder.first, doubts, code, body_size)
            if joint == "break":
                before.breaks += (len(before.lines),)
            if joint:
                before.lines += builder.lines
                continue
        builders.append(builder)
        flags, start = builder.flags, builder.index
        if start in algorithms or (flags & code and not flags & DISPLAY):
            end = algorithms.get(start) or listing_end(lines, start, stops[bisect(stops, start)], _LISTING_SETTINGS)
            builder.kind, builder.lines, builder.is_pseudocode = "code", lines[start:end], start in algorithms
            done = bisect_left(stretches, end, place, key=_INDEX)
        elif flags & (FLOAT | DISPLAY):
            builder.kind = "figure" if flags & FLOAT else "formula"
        elif flags & MAY_OPEN_MARKER and (marker := _item_marker(builder.first)):
            builder.kind, builder.marker = "list_item", marker
    return builders + stretches[done:], any_flags
