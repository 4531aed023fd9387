"""Measures each recognized line in the picture's ink: its baseline, size and weight, and the edges of its words.

The layout needs these for paragraphs, headings and columns, and the boxes from engines are too loose. The measurements
come from projection profiles: the ink summed along each row, or each column, of pixels.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops

from pdfcore._patterns import LazyPattern
from pdfcore.geometry import BBox, enclosing

# The parts of letters, in ems, as a mean over common typefaces.
ASCENDER, X_HEIGHT, DESCENDER, IDEOGRAPH, IDEOGRAPH_DROP = 0.72, 0.48, 0.21, 0.92, 0.1
WIDEST_SPACE = 1.2  # in line heights
WIDE_GAP, WIDE_GAP_SPACES = 0.7, 2  # a gap splits a line from this share of its height, and so many usual spaces
CLEAR_REACH = 2  # line heights above and below a gap that are searched for ink
NARROWEST_SPACE = 0.28  # of the height of a line's ink; letters stand closer
LEAST_CONTRAST = 32  # of 255, between ink and paper
RULE_INK = 230  # of 255: a row this full is a rule or an underline
BODY_INK = 0.35  # of the fullest row, for a row to cross the bodies of the letters
ASCENDER_INK = 0.3  # of the rows just above the bodies, for a row to cross the ascenders still
FEWEST_LETTERS = 8  # for a line's profile to show its baseline and x-height
GAP_PULL = 0.35  # how much of a gap's width each pixel of distance from the expected place cancels

_TALL = LazyPattern(r"[^\Wacegijmnopqrstuvwxyzа-яα-ω_]|[ij()\[\]{}/\\|?!%&$#@]")
_HANGING = LazyPattern(r"[gjpqyQ()\[\]{}|@çруфдцщ]")
_SHORT_TITLE = LazyPattern(r"[A-IK-PR-Z][A-Za-z]{3,}:?")  # its height is sure; J and Q may hang or not
_GLUED_NUMBER = LazyPattern(r"\d[\d.]*(?=[A-Z][a-z])")
_LETTER = LazyPattern(r"[^\W_]")
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60"
_SQUARE = LazyPattern(f"[{_WIDE}\uac00-\ud7af]")
_UNSPACED = LazyPattern(f"[{_WIDE}]{{2}}")
_RIGHT_TO_LEFT = LazyPattern("[\u0590-\u08ff]")
_NARROW = LazyPattern(r"[ijlftrI.,:;'’!|()\[\] -]")


class InkWord(NamedTuple):
    """A recognized word, with its box in pixels."""

    text: str
    box: BBox
    confidence: float


class InkLine(NamedTuple):
    """Recognized words on one baseline, with the measurements of their ink in pixels."""

    words: list[InkWord]
    baseline: float
    size: float  # 0 if it has no letters to tell by
    stroke: float = 0  # the thickness of its strokes; 0 if it is too short to tell
    top_heavy: float = 0  # ink above the letters' bodies, less the ink below them

    @property
    def left(self) -> float:
        return self.words[0].box.x0

    @property
    def right(self) -> float:
        return self.words[-1].box.x1


def split_words(text: str, box: BBox, confidence: float) -> Iterator[InkWord]:
    """Splits a text into words, and divides its box by the usual widths of letters. `measure` finds the true gaps."""
    widths = (0.55 if _NARROW.match(c) else 1.9 if _SQUARE.match(c) else 1.3 if c.isupper() else 1 for c in text)
    edges = [0, *accumulate(widths)]
    start, end = (box.x1, box.x0) if len(_RIGHT_TO_LEFT.findall(text)) > len(text) / 2 else (box.x0, box.x1)
    for word in re.finditer(r"\S+", text):
        left, right = sorted(start + (end - start) * edges[at] / edges[-1] for at in word.span())
        yield InkWord(word[0], BBox(left, box.y0, right, box.y1), confidence)


def group_lines(words: Sequence[InkWord]) -> Iterator[list[InkWord]]:
    """Groups consecutive words that stand close together on one level, and sorts each group from the left."""
    line: list[InkWord] = []
    for word in words:
        if line and not _continues_line(line, word.box):
            yield sorted(line, key=lambda word: word.box.x0)
            line = []
        line.append(word)
    if line:
        yield sorted(line, key=lambda word: word.box.x0)


def _continues_line(line: list[InkWord], box: BBox) -> bool:
    last = enclosing(word.box for word in line[-3:])  # one word may be a dash
    low, high = sorted((last.height, box.height))
    gap = max(box.x0 - last.x1, last.x0 - box.x1)
    return min(last.y1, box.y1) - max(last.y0, box.y0) > low / 2 and -high < gap < WIDEST_SPACE * high


def measure(gray: Image.Image, words: list[InkWord]) -> list[InkLine]:
    """Measures a group of words, and splits it where the ink shows a wide gap that the engine's loose boxes hid."""
    line = _measure(gray, words)
    height = max(word.box.height for word in words)
    gaps = [word.box.x0 - before.box.x1 for before, word in pairwise(line.words)]
    widest = min(height, max(WIDE_GAP * height, WIDE_GAP_SPACES * median(gaps or [0])))
    parts = [line.words[:1]]
    for gap, word in zip(gaps, line.words[1:], strict=True):
        if gap > widest or (gap > WIDE_GAP * height and _is_clear_before(gray, word.box, gap)):
            parts.append([])
        parts[-1].append(word)
    return [line] if len(parts) == 1 else [_measure(gray, part) for part in parts]


def _is_clear_before(gray: Image.Image, box: BBox, gap: float) -> bool:
    """Whether the gap before a box is also blank in the lines above and below. A stretched space is not."""
    reach = CLEAR_REACH * box.height
    strip = box.x0 - gap * 3 / 4, max(box.y0 - reach, 0), box.x0 - gap / 4, min(box.y1 + reach, gray.height)
    part = gray.crop(strip)
    return part.width > 0 and not ink_of(part).getbbox()


def _measure(gray: Image.Image, words: list[InkWord]) -> InkLine:
    box = enclosing(word.box for word in words)
    left, top = math.floor(box.x0), math.floor(box.y0)
    ink = ink_of(gray.crop((left, top, math.ceil(box.x1), math.ceil(box.y1))))
    text = "".join(word.text for word in words)
    rows = list(ink.resize((1, ink.height), Image.Resampling.BOX).tobytes())
    if ink.width > 3 * ink.height and _LETTER.search(text):
        rows = [0 if row > RULE_INK else row for row in rows]
    if not any(rows):
        return InkLine(_join_unspaced(words), box.y1 - DESCENDER * box.height, box.height)
    first, end = _heaviest_run(rows)
    ink, rows, top = ink.crop((0, first, ink.width, end)), rows[first:end], top + first
    words = [part for word in _fit_words(words, ink, left) for part in _split_number(word, ink, left)]
    words = _join_unspaced(words)
    if not _LETTER.search(text):
        return InkLine(words, top + len(rows) / 2, 0)
    if len(_SQUARE.findall(text)) > len(text) / 4:
        size = len(rows) / IDEOGRAPH
        return InkLine(words, top + len(rows) - IDEOGRAPH_DROP * size, size)
    rise = ASCENDER if _TALL.search(text) else X_HEIGHT
    if len(_LETTER.findall(text)) < FEWEST_LETTERS:
        size = len(rows) / (rise + DESCENDER * bool(_HANGING.search(text)))
        return InkLine(words, top + rise * size, size, _stroke(ink) if _SHORT_TITLE.fullmatch(text) else 0)
    body = [at for at, row in enumerate(rows) if row >= BODY_INK * max(rows)]
    waist, baseline = body[0], body[-1] + 1
    head = _ascender_top(rows, waist, baseline) if rise == ASCENDER else waist
    top_heavy = (sum(rows[:waist]) - sum(rows[baseline:])) * ink.width
    return InkLine(words, top + baseline, (baseline - head) / rise, _stroke(ink), top_heavy)


def ink_of(gray: Image.Image) -> Image.Image:
    """Returns a mask that is white for the letters, whether they are darker or lighter than their background."""
    levels = [level for level, count in enumerate(gray.histogram()) if count]
    middle = (levels[0] + levels[-1]) / 2 if levels[-1] - levels[0] >= LEAST_CONTRAST else -1
    dark = gray.point([255 * (level < middle) for level in range(256)])
    # The edge of a box is mostly background, even where heavy letters fill most of its inside.
    inside = dark.crop((1, 1, max(dark.width - 1, 1), max(dark.height - 1, 1)))
    on_edge = dark.histogram()[255] - (inside.histogram()[255] if inside.width and inside.height else 0)
    edge = dark.width * dark.height - inside.width * inside.height
    is_reversed = on_edge > edge * 2 / 3 and dark.histogram()[255] > dark.width * dark.height / 2
    return ImageChops.invert(dark) if is_reversed and dark.width > 2 * dark.height else dark


def _heaviest_run(rows: list[int]) -> tuple[int, int]:
    """Returns the run of pixel rows with most ink: the line itself, without what reaches in from its neighbours."""
    runs = (run.span() for run in re.finditer(rb"[^\0]+", bytes(rows)))
    return max(runs, key=lambda run: sum(rows[run[0] : run[1]]))


def _ascender_top(rows: list[int], waist: int, baseline: int) -> int:
    """Returns the row at which the ascenders end. Brackets and accents reach higher, but are few."""
    zone = [rows[at] if at >= 0 else 0 for at in range(waist - 1 - (baseline - waist) // 3, waist)]
    least = ASCENDER_INK * median(zone)
    head = waist
    while head > 0 and least and rows[head - 1] >= least:
        head -= 1
    return head


def _stroke(ink: Image.Image) -> float:
    """Returns the stroke width of the line's lighter half, so that a bold lead-in does not make the line bold."""
    halves = (ink.crop((x0, 0, x1, ink.height)) for x0, x1 in pairwise((0, ink.width // 2, ink.width)) if x0 < x1)
    return min(filter(None, map(_mean_stroke, halves)), default=0)


def _mean_stroke(ink: Image.Image) -> float:
    """Estimates the stroke width as twice the area of the ink over the length of its outline."""
    outline = sum(
        ImageChops.difference(ink, ImageChops.offset(ink, *step)).histogram()[255] for step in ((1, 0), (0, 1))
    )
    return 2 * ink.histogram()[255] / max(outline, 1)


def _fit_words(words: list[InkWord], ink: Image.Image, left: int) -> list[InkWord]:
    """Moves the edges of the words to the gaps in the ink."""
    columns = bytes(ink.getprojection()[0])
    start, stop = left + columns.index(1), left + columns.rindex(1) + 1
    gaps = [(left + gap.start(), left + gap.end()) for gap in re.finditer(rb"(?<=\x01)\0+(?=\x01)", columns)]
    edges: list[float] = [start]
    for before, after in pairwise(words):
        expected = (before.box.x1 + after.box.x0) / 2
        near = [
            (x1 - x0 - GAP_PULL * max(x0 - expected, expected - x1, 0), x0, x1)
            for x0, x1 in gaps
            if x0 > max(edges[-1], before.box.center()[0] - ink.height / 2) and x0 < after.box.center()[0]
        ]
        edges += max(near)[1:] if near else [max(expected, edges[-1])] * 2
    edges.append(max(stop, edges[-1]))
    return [
        word._replace(box=word.box._replace(x0=x0, x1=max(x1, x0 + 1)))
        for word, x0, x1 in zip(words, edges[::2], edges[1::2], strict=True)
    ]


def _split_number(word: InkWord, ink: Image.Image, left: int) -> list[InkWord]:
    """Restores the space that engines drop after the number of a title, as in "4.3Results", if the ink shows it."""
    if found := _GLUED_NUMBER.match(word.text):
        start = round(word.box.x0)
        own_ink = ink.crop((start - left, 0, math.ceil(word.box.x1) - left, ink.height))
        parts = list(split_words(f"{found[0]} {word.text[found.end() :]}", word.box, word.confidence))
        number, title = _fit_words(parts, own_ink, start) if own_ink.getbbox() else (word, word)
        if title.box.x0 - number.box.x1 >= NARROWEST_SPACE * ink.height:
            return [number, title]
    return [word]


def _join_unspaced(words: list[InkWord]) -> list[InkWord]:
    """Joins adjacent words of Chinese and Japanese. These scripts have no spaces, but some engines add them."""
    joined = words[:1]
    for word in words[1:]:
        last = joined[-1]
        if _UNSPACED.match(last.text[-1] + word.text[0]) and word.box.x0 - last.box.x1 < word.box.height * 2 / 3:
            confidence = min(last.confidence, word.confidence)
            joined[-1] = InkWord(last.text + word.text, enclosing((last.box, word.box)), confidence)
        else:
            joined.append(word)
    return joined
