"""Finds the bullets of a scan in its picture. Engines leave them out, or read them as "e", "¢" or "©"."""

import math
import re
from collections.abc import Sequence

from PIL import Image

from pdfcore.geometry import BBox
from pdfcore.ocr.lines import ASCENDER, InkLine, InkWord, ink_of, split_words

# In ems.
DEEPEST_INDENT = 3
SMALLEST_BULLET, LARGEST_BULLET = 0.17, 0.6
LEAST_RISE = 0.18  # of its centre over the baseline; a full stop lies lower
LEAST_GAP = 0.2  # on either side

SOLID_INK = 0.7  # of its box; a disc fills 79%
MOST_OBLONG = 1.35  # the longer side over the shorter
LONGEST_MISREADING = 2  # characters
BULLET_LETTERS = ("e", "o", "O", "0")  # an engine may read a bullet as one of these with full confidence
SURE_WORD = 0.95  # any other word with this confidence is no bullet
GLUED_BULLETS = "•·●▪■"


def with_bullets(gray: Image.Image, lines: Sequence[InkLine]) -> list[InkLine]:
    """Starts each line that has a disc before it with "•", in place of whatever the engine read there."""
    lines = [_clear_of_bullet(gray, line) if line.size else line for line in lines]
    found = {at: box for at, line in enumerate(lines) if line.size and (box := _bullet_of(gray, line))}
    long_words = [word.box for line in lines for word in line.words if len(word.text) > LONGEST_MISREADING]
    bullets = {at: box for at, box in found.items() if not any(map(box.overlap, long_words))}
    marked = []
    for at, line in enumerate(lines):
        words = [word for word in line.words if not any(map(word.box.overlap, bullets.values()))]
        if words:
            bullet = [InkWord("•", bullets[at], words[0].confidence)] if at in bullets else []
            marked.append(line._replace(words=bullet + words))
    return marked


def _clear_of_bullet(gray: Image.Image, line: InkLine) -> InkLine:
    """Moves the box of the first word off the bullet before it, where the engine's box covers both."""
    first, *rest = line.words
    if rest and _is_sure(first) and (disc := _disc_before(gray, rest[0].box.x0, line)) and disc.overlap(first.box):
        # The engine left the bullet out, and its ink was assigned to a short first word.
        moved = split_words(f"{first.text} {rest[0].text}", rest[0].box, min(first.confidence, rest[0].confidence))
        return line._replace(words=[*moved, *rest[1:]])
    left, _, ink = _band(gray, line, first.box.x0, first.box.x1)
    gap = re.search(rb"\x01\0{%d,}(?=\x01)" % math.ceil(LEAST_GAP * line.size), bytes(ink.getprojection()[0]))
    if gap and (text := first.text.lstrip(GLUED_BULLETS)) and _disc_before(gray, left + gap.end(), line):
        return line._replace(words=[InkWord(text, first.box._replace(x0=left + gap.end()), first.confidence), *rest])
    return line


def _is_sure(word: InkWord) -> bool:
    return word.confidence >= SURE_WORD and word.text.isalnum() and word.text not in BULLET_LETTERS


def _bullet_of(gray: Image.Image, line: InkLine) -> BBox | None:
    starts = line.words[: 2 if len(line.words[0].text) <= LONGEST_MISREADING else 1]
    return next(filter(None, (_disc_before(gray, word.box.x0, line) for word in reversed(starts))), None)


def _disc_before(gray: Image.Image, x: float, line: InkLine) -> BBox | None:
    """Returns the box of the nearest mark left of `x`, if it is a filled disc of a bullet's size and height."""
    left, top, ink = _band(gray, line, x - DEEPEST_INDENT * line.size, x - 1)
    columns, gap = bytes(ink.getprojection()[0]), LEAST_GAP * line.size
    end = columns.rfind(1) + 1
    start = columns.rfind(0, 0, end) + 1
    if not end or min(start - columns.rfind(1, 0, start) - 1, x - left - end) < gap:
        return None
    mark = ink.crop((start, 0, end, ink.height))
    rows = bytes(mark.getprojection()[1])
    box = BBox(left + start, top + rows.index(1), left + end, top + rows.rindex(1) + 1)
    short, long = sorted((box.width, box.height))
    is_disc = long <= MOST_OBLONG * short and mark.histogram()[255] >= SOLID_INK * box.area()
    is_sized = SMALLEST_BULLET <= short / line.size <= LARGEST_BULLET
    is_filled = mark.getpixel((mark.width // 2, int(box.center()[1]) - top))  # a bold "o" has much ink too
    is_raised = line.baseline - box.center()[1] >= LEAST_RISE * line.size
    return box if is_disc and is_sized and is_filled and is_raised else None


def _band(gray: Image.Image, line: InkLine, x0: float, x1: float) -> tuple[int, int, Image.Image]:
    """Returns the left, the top and the ink of the band from `x0` to `x1` at the height of the line's letters."""
    left, top = max(round(x0), 0), max(round(line.baseline - ASCENDER * line.size), 0)
    right, bottom = min(math.floor(x1), gray.width), min(round(line.baseline) + 1, gray.height)
    return left, top, ink_of(gray.crop((left, top, max(right, left + 1), max(bottom, top + 1))))
