"""Finds headings by their appearance: size, weight, numbering, and standing alone above their text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.dehyphenation import is_unspaced
from pdfcore.layout.blocks.paragraphs import is_contents_entry
from pdfcore.layout.blocks.stats import DocumentStats
from pdfcore.layout.lines import BOLD, FLOAT, ITALIC, OPENS_RAISED, UNDERLINED, Line
from pdfcore.layout.patterns import CHAPTER_LABEL, HEADING_NUMBER, NOTE_LABEL, LazyPattern

MOST_LINES, MOST_LARGE_LINES = 2, 4
LONGEST, LONGEST_LARGE = 140, 220  # characters
LONGEST_SENTENCE = 7  # words; a longer line that ends in a full stop is a stressed sentence
LONGEST_FAINT = 10  # words; the limit for a heading that is neither large nor bold
SMALLEST = 0.88  # the smallest heading, as a share of the body's size
# A size a little under the heading ratio still marks a faint heading, unless it is so near the body's that it may be
# rounding.
FAINT_SHORTFALL, LEAST_LARGER = 0.11, 1.04
APART_EMS = 0.25  # the space that a faint heading needs above it, beyond the usual leading
CELL_GAP_EMS = 3.0  # a wider gap in a line separates cells; a heading's number stands nearer to its title
MOST_CONSECUTIVE = 2  # headings in one style with no text between them; more are a list

_WORD = re.compile(r"[^\W\d_]{2}")
_TITLE_WORDS = LazyPattern(r"(?=.*[^\W\d_]{2})(?:[^\W_]|[ .,:!?&'’“”-])+")
_NO_TITLE = re.compile(r"[=@∑∫≤≥≈]|://|^[*†‡]\w")


def number_depth(text: str) -> int:
    """Returns the depth of a heading's number: 1 for "3 Method" or "Chapter 3", 2 for "3.1 Data", 0 for none."""
    found = HEADING_NUMBER.match(text)
    if not found:
        return 1 if CHAPTER_LABEL.match(text) else 0
    if found["rest"]:
        return 1 + found["rest"].count(".")
    return 0 if found["first"] and found["first"].isalpha() else 1


def _main_script(text: str) -> str:
    scripts = Counter(
        "CJK" if is_unspaced(letter) else unicodedata.name(letter, "").partition(" ")[0]
        for letter in text
        if letter.isalpha()
    )
    return max(scripts, key=scripts.__getitem__, default="LATIN")


def _is_one_script(line: Line, other: Line) -> bool:
    """Tells whether two lines use the same script. If not, a change of font does not mark a heading."""
    return (line.text.isascii() and other.text.isascii()) or _main_script(line.text) == _main_script(other.text)


def _is_faint_heading(
    builder: BlockBuilder, before: BlockBuilder | None, after: BlockBuilder | None, stats: DocumentStats, ratio: float
) -> bool:
    """Tells whether a line in the body's size and weight is a heading.

    It needs another mark, such as italics, capitals or a colour, as well as space above it and text below it.
    """
    line, last = builder.lines[0], builder.lines[-1]
    if last.text[-1] in ".:!,;。" or after is None or after.column is not builder.column:
        return False
    if (text := builder.text).count(" ") >= LONGEST_FAINT + 4:
        return False
    below = after.lines[0]
    step_above = line.baseline - before.lines[-1].baseline if before and before.column is builder.column else None
    if step_above is not None and step_above < (stats.leading + APART_EMS) * line.size:
        return False
    is_marked = (
        line.flags & (ITALIC | UNDERLINED) & ~stats.flags & ~below.flags
        or (text.isupper() and not below.text.isupper())
        or (line.color != stats.color and line.color != below.color)
        or (
            line.font != stats.font
            and line.font != below.font
            and not line.flags & ITALIC
            and _is_one_script(line, below)
        )
        or line.size > max(ratio - FAINT_SHORTFALL, LEAST_LARGER) * max(stats.size, below.size)
    )
    if number_depth(text) > 1:
        return bool(is_marked) or (len(builder.lines) == 1 and len(after.lines) > 1 and not number_depth(below.text))
    is_above_text = after.kind != "code" and not below.flags & FLOAT and not below.text[0].islower()
    is_above_text = is_above_text and (len(after.lines) > 1 or after.kind == "list_item" or len(below.text) > len(text))
    is_close = step_above is None or below.baseline - last.baseline < step_above + line.size / 2
    return (
        bool(is_marked) and is_above_text and is_close and len(builder.lines) == 1 and text.count(" ") < LONGEST_FAINT
    )


def _is_heading(
    builder: BlockBuilder, before: BlockBuilder | None, after: BlockBuilder | None, stats: DocumentStats, ratio: float
) -> bool:
    """Tells whether a paragraph or list item is a heading. `ratio` is the size, over the body's, that is large."""
    lines = builder.lines
    line = lines[0]
    is_large = max(line.size, lines[-1].size) >= ratio * stats.size - 0.05
    if line.size < SMALLEST * stats.size or (len(lines) > MOST_LINES and not is_large):
        return False
    is_bold = line.flags & lines[-1].flags & BOLD & ~stats.flags
    if not (is_large or is_bold or _is_faint_heading(builder, before, after, stats, ratio)):
        return False
    text = builder.text
    if len(text) > (LONGEST_LARGE if is_large else LONGEST) or text[-1] in ",;" or line.flags & OPENS_RAISED:
        return False
    if (builder.marker and not builder.marker[0].isalnum()) or not _WORD.search(text) or _NO_TITLE.search(text):
        return False
    if (
        NOTE_LABEL.match(text)
        or is_contents_entry(lines[-1])
        or (line.gap > CELL_GAP_EMS * line.size and not number_depth(text))
    ):
        return False
    is_sentence = text[-1] == "。" or (text[-1] == "." and text.count(" ") >= LONGEST_SENTENCE)
    if is_sentence and not (is_large and len(lines) == 1):
        return False
    if is_large:
        return not text[0].islower() or (len(lines) == 1 and text[-1] != ".")
    if is_bold:
        return after is not None and (not text[0].islower() or text.count(" ") < 2)
    if builder.marker and any(
        other and other.kind == "list_item" and other.lines[0].left == line.left for other in (before, after)
    ):
        return False
    return not text[0].islower()


def _is_typewritten_heading(
    builder: BlockBuilder, after: BlockBuilder | None, stats: DocumentStats, ratio: float
) -> bool:
    """Tells whether text in a fixed pitch is a heading. Unlike code, such a heading is large or centred."""
    line = builder.lines[0]
    if len(builder.lines) > MOST_LINES or not _TITLE_WORDS.fullmatch(builder.text) or line.text[0].islower():
        return False
    if line.size >= ratio * stats.size:
        return True
    if not after or after.column is not builder.column or after.kind != "paragraph" or len(after.lines) < 2:
        return False
    left, right = line.left - after.lines[1].left, builder.edge - line.right
    return left > line.size and abs(left - right) < line.size


def _style(builder: BlockBuilder) -> tuple[object, ...]:
    line = builder.lines[0]
    return line.size, line.font, number_depth(line.text)


def mark_headings(builders: Sequence[BlockBuilder], angle: int, stats: DocumentStats, ratio: float) -> None:
    """Marks the builders that look like headings. Several in succession with one style are left as a list."""
    found = []
    for index, builder in enumerate(builders):
        if len(builder.lines) > MOST_LARGE_LINES or builder.kind not in ("paragraph", "list_item", "code"):
            continue
        before = builders[index - 1] if index else None
        after = builders[index + 1] if index + 1 < len(builders) else None
        if builder.column.angle != angle or builder.column.hidden:
            continue
        if (
            _is_typewritten_heading(builder, after, stats, ratio)
            if builder.kind == "code"
            else _is_heading(builder, before, after, stats, ratio)
        ):
            found.append(index)
    # Consecutive builders have the same difference between their index and their position in `found`.
    for _, group in groupby(enumerate(found), lambda pair: (pair[1] - pair[0], _style(builders[pair[1]]))):
        alike = [builders[index] for _, index in group]
        if len(alike) <= MOST_CONSECUTIVE:
            for builder in alike:
                builder.kind, builder.marker = "heading", ""
