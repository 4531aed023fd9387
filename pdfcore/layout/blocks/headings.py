"""Tells headings by their looks: size, weight, numbering, and standing alone above their text."""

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
from pdfcore.layout.patterns import CHAPTER_LABEL, HEADING_NUMBER, NOTE_LABEL

MOST_LINES, MOST_LARGE_LINES = 2, 4
LONGEST, LONGEST_LARGE = 140, 220  # characters
LONGEST_SENTENCE = 7  # words; a longer line that ends in a full stop is a stressed sentence
LONGEST_FAINT = 10  # words, in a heading that is neither large nor bold
SMALLEST = 0.88  # of the body's size
FAINT_SHORTFALL, LEAST_LARGER = 0.11, 1.04  # a size a little short of the ratio is still a mark, unless it is rounding
APART_EMS = 0.25  # more than the usual leading, above a heading that has little else to show
CELL_GAP_EMS = 3.0  # inside a line; a number stands nearer to its title
MOST_CONSECUTIVE = 2  # in one style with no text between; more are a list

_WORD = re.compile(r"[^\W\d_]{2}")
_TITLE_WORDS = re.compile(r"(?=.*[^\W\d_]{2})(?:[^\W_]|[ .,:!?&'’“”-])+")
_NO_TITLE = re.compile(r"[=@∑∫≤≥≈]|://|^[*†‡]\w")


def number_depth(text: str) -> int:
    """1 for "3 Method" and "Chapter 3", 2 for "3.1 Data"; 0 without a number."""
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
    """Another script needs another font, which then marks nothing."""
    return (line.text.isascii() and other.text.isascii()) or _main_script(line.text) == _main_script(other.text)


def _is_faint_heading(
    builder: BlockBuilder, before: BlockBuilder | None, after: BlockBuilder | None, stats: DocumentStats, ratio: float
) -> bool:
    """In the body's size and weight, it takes another mark, white above it, and text below."""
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
    """Some books set their titles in a fixed pitch. Code is neither large nor centred."""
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
    # Neighbours in the list of builders keep the same distance from their place in `found`.
    for _, group in groupby(enumerate(found), lambda pair: (pair[1] - pair[0], _style(builders[pair[1]]))):
        alike = [builders[index] for _, index in group]
        if len(alike) <= MOST_CONSECUTIVE:
            for builder in alike:
                builder.kind, builder.marker = "heading", ""
