"""Turns a picture into words for the layout: deskews it, has an engine read it, and measures the lines."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

from PIL.Image import Image

from pdfcore._native.content import PlacedText
from pdfcore.geometry import BBox, Point
from pdfcore.ocr.bullets import with_bullets
from pdfcore.ocr.engine import OcrEngine, OcrText
from pdfcore.ocr.lines import X_HEIGHT, InkLine, group_lines, measure, split_words
from pdfcore.ocr.rules import lift_rules
from pdfcore.ocr.smoothing import even_sizes, join_stretched
from pdfcore.ocr.view import View, busiest_part, find_slant, ink_thumbnail, moved_box

SOUND_READING = 0.75  # see `_soundness`; text read upside down gets about half
PROBE_SIDE = 800  # pixels of the part that is tried in each orientation
PROBE_GAIN = 1.25  # how much better another orientation must read
CONVINCING_MERIT = 40  # so much sound text is no accident, so the other orientations are not tried
TALL = 1.5  # a box of several letters that is this much higher than wide holds turned text
FEWEST_TELLING_LINES = 3  # to tell from the ink that an engine has silently turned each line over
NOISE_CONFIDENCE = 0.3  # a whole line below it is specks or a drawing
SIZE_TOLERANCE = 1.12  # lines within this ratio are one size; a pixel is 5% of small print
SHORT_SIZE_TOLERANCE = 1.3  # for lines too short to measure well
BOLD_STROKE = 1.3  # times the page's usual stroke, for the size
SMALL_PRINT = 0.9  # of the usual size; below it, strokes get no thinner, since a scanner blurs them


class Recognized(NamedTuple):
    """The words and rules found in a picture, in the page's coordinates."""

    words: list[PlacedText]
    rules: list[tuple[Point, Point]]


class _Reading(NamedTuple):
    view: View
    pieces: list[OcrText]
    rules: list[BBox]


def read_picture(engine: OcrEngine, picture: Image, origin: Point, points_per_pixel: float) -> Recognized:
    """Recognizes the words and rules of a picture whose top-left corner lies at `origin` on the page."""
    if picture.convert("L").entropy() == 0:
        return Recognized([], [])  # it is all one shade

    def read(picture: Image, angle: float) -> _Reading:
        view = View(picture, angle)
        rules = lift_rules(view.image, points_per_pixel)
        return _Reading(view, _ask(engine, view.image), rules)

    def on_page(view: View, x: float, y: float) -> Point:
        x, y = view.to_source(x, y)
        return origin[0] + x * points_per_pixel, origin[1] + y * points_per_pixel

    view, pieces, rules = _read_upright(read, picture)
    lines = list(_measured(view, pieces))
    if _is_upside_down(line for line_view, line in lines if line_view is view):
        view, pieces, rules = read(picture, view.angle + 180)
        lines = list(_measured(view, pieces))
    ends = [(on_page(view, x0, y0), on_page(view, x1, y1)) for x0, y0, x1, y1 in rules]
    return Recognized(list(_placed(lines, on_page, points_per_pixel)), ends)


def _ask(engine: OcrEngine, image: Image) -> list[OcrText]:
    """Runs the engine, and clamps the boxes, confidences and rotations of its answer to valid values."""
    pieces = []
    for text, corners, confidence, rotation in engine.recognize(image):
        box = moved_box(corners, lambda x, y: (min(max(x, 0), image.width - 1), min(max(y, 0), image.height - 1)))
        box = BBox(box.x0, box.y0, max(box.x1, box.x0 + 1), max(box.y1, box.y0 + 1))
        if text := " ".join(text.split()):
            if not rotation and len(text) > 2 and box.height > TALL * box.width:
                rotation = 90
            pieces.append(OcrText(text, box, min(max(float(confidence), 0), 1), round(rotation / 90) % 4 * 90))
    return pieces


def _merit(pieces: Iterable[OcrText]) -> float:
    """Estimates the number of characters that were read upright and with confidence."""
    return sum(len(piece.text) * piece.confidence**2 for piece in pieces if not piece.rotation)


def _soundness(pieces: Sequence[OcrText]) -> float:
    """Estimates the share of the characters that were read upright and with confidence."""
    return _merit(pieces) / max(sum(len(piece.text) for piece in pieces), 1)


def _read_upright(read: Callable[[Image, float], _Reading], picture: Image) -> _Reading:
    """Reads the picture in its best orientation.

    Most pages read well at once. For the rest, a small part is tried in each orientation, which works with any engine.
    """
    ink = ink_thumbnail(picture)
    skew, is_sideways = find_slant(ink)
    first = None if is_sideways else read(picture, skew)
    if first and _soundness(first.pieces) >= SOUND_READING:
        return first
    part = busiest_part(picture, ink, PROBE_SIDE)
    turn = _best_turn(lambda turn: read(part, skew + turn).pieces, is_sideways)
    if first and not turn:
        return first
    second = read(picture, skew + turn)
    return first if first and _merit(first.pieces) >= _merit(second.pieces) else second


def _best_turn(probe: Callable[[int], list[OcrText]], is_sideways: bool) -> int:
    merits = {}
    for turn in (90, 270, 0, 180) if is_sideways else (180, 0, 90, 270):
        pieces = probe(turn)
        merits[turn] = _merit(pieces) * (1 if turn else PROBE_GAIN)
        if _soundness(pieces) >= SOUND_READING and merits[turn] >= CONVINCING_MERIT:
            break
    return max(sorted(merits), key=merits.__getitem__)


def _measured(view: View, pieces: Sequence[OcrText]) -> Iterator[tuple[View, InkLine]]:
    """Yields each measured line, with a view in which it is upright."""
    for rotation in sorted({piece.rotation for piece in pieces}):
        turned = View(view.source, view.angle + rotation) if rotation else view
        gray = turned.image.convert("L")
        words = [
            word
            for piece in pieces
            if piece.rotation == rotation
            for word in split_words(piece.text, _box_in(turned, view, piece.bbox), piece.confidence)
        ]
        groups = (line for line in group_lines(words) if max(word.confidence for word in line) >= NOISE_CONFIDENCE)
        lines = with_bullets(gray, [line for group in groups for line in measure(gray, group)])
        for line in even_sizes(join_stretched(lines)):
            yield turned, line


def _box_in(wanted: View, given: View, box: Sequence[float]) -> BBox:
    return BBox(*box) if wanted is given else moved_box(box, lambda x, y: wanted.from_source(*given.to_source(x, y)))


def _is_upside_down(lines: Iterable[InkLine]) -> bool:
    """Whether the picture is upside down: lines with many ascenders have more ink below their bodies than above."""
    votes = []
    for line in lines:
        text = "".join(word.text for word in line.words)
        if len(re.findall("[bdfhkl]", text)) > 2 * len(re.findall("[gjpqy]", text)) + 1 and line.top_heavy:
            votes.append(line.top_heavy < 0)
    return sum(votes) >= FEWEST_TELLING_LINES and sum(votes) > len(votes) * 3 / 4


def _common_sizes(lines: Sequence[InkLine]) -> list[float]:
    """Clusters the measured sizes into the few that the page is set in, the commonest first."""
    sizes = sorted(line.size for line in lines if line.stroke for _ in line.words)
    common = []
    while sizes:
        middle = max(
            sorted(set(sizes)), key=lambda size: sum(_is_near(other, size, SIZE_TOLERANCE**0.5) for other in sizes)
        )
        near = [size for size in sizes if _is_near(size, middle, SIZE_TOLERANCE)]
        common.append(sum(near) / len(near))
        sizes = [size for size in sizes if not _is_near(size, middle, SIZE_TOLERANCE)]
    return common


def _is_near(first: float, second: float, ratio: float) -> bool:
    return first <= second * ratio and second <= first * ratio


def _snapped(line: InkLine, common: Sequence[float], previous: float) -> float:
    """Returns the commonest size that fits the line, or the size of the previous line if that is nearer."""
    tolerance = SIZE_TOLERANCE if line.stroke else SHORT_SIZE_TOLERANCE
    near = [size for size in common if _is_near(size, line.size, tolerance)]
    likely = [size for size in near if size in (near[0], previous)]
    return min(likely, key=lambda size: abs(size - line.size), default=line.size)


def _placed(
    lines: Sequence[tuple[View, InkLine]], on_page: Callable[[View, float, float], Point], scale: float
) -> Iterator[PlacedText]:
    sizes = _common_sizes([line for _, line in lines])
    usual_size = sizes[0] if sizes else median([line.size for _, line in lines if line.size] or [10 / scale])
    usual_weight = median([line.stroke / line.size for _, line in lines if line.stroke for _ in line.words] or [0])
    size = usual_size
    for view, line in lines:
        size = _snapped(line, sizes or [usual_size], size) if line.size else usual_size
        baseline = line.baseline if line.size else line.baseline + X_HEIGHT / 2 * size
        is_bold = line.stroke > BOLD_STROKE * usual_weight * max(line.size, SMALL_PRINT * usual_size)
        points = max(round(size * scale, 1), 0.1)
        for word in line.words:
            place = on_page(view, word.box.x0, baseline)
            yield PlacedText(word.text, *place, view.angle, word.box.width * scale, points, word.confidence, is_bold)
