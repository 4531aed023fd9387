"""Deskews a picture: measures the angle of its text, turns it level, and maps points between the two."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from operator import mul

from PIL import Image, ImageChops, ImageFilter

from pdfcore.geometry import BBox, Point

THUMBNAIL_SIDE = 900  # pixels; lines of small print are still apart
THUMBNAIL_STROKE = 4  # pixels; more than the strokes of a heading
INK_CONTRAST = 24  # of 255, against what lies around; less is paper
MOST_SKEW = 20  # degrees
SKEW_STEPS = (1.0, 0.25, 0.05)  # degrees; each search looks around the best of the last
LEAST_SKEW = 0.15  # degrees; less is not worth the blur of turning
SKEW_GAIN = 1.1  # how much sharper the lines must get, so that a photograph is left alone
SIDEWAYS_GAIN = 1.5
STRIPS = 32  # that a picture is cut into, to try a skew by sliding them
WORD_FRINGE = 3  # pixels of a word's blurred edge that lie outside its box
LEAST_UNREAD_INK = 20  # pixels of a thumbnail; about two digits
MOST_UNREAD_INK = 0.03  # of the picture; more is a photograph, on which an engine spends long for nothing


class View:
    """A picture turned level. The text of `source` runs at `angle` degrees clockwise, and that of `image` at 0."""

    def __init__(self, source: Image.Image, angle: float) -> None:
        self.source = source
        self.angle = angle % 360
        self.image = source.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=paper_color(source))
        self._cos, self._sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))

    def to_source(self, x: float, y: float) -> Point:
        x, y = x - self.image.width / 2, y - self.image.height / 2
        return (
            self.source.width / 2 + x * self._cos - y * self._sin,
            self.source.height / 2 + x * self._sin + y * self._cos,
        )

    def from_source(self, x: float, y: float) -> Point:
        x, y = x - self.source.width / 2, y - self.source.height / 2
        return (
            self.image.width / 2 + x * self._cos + y * self._sin,
            self.image.height / 2 - x * self._sin + y * self._cos,
        )


def moved_box(box: Sequence[float], move: Callable[[float, float], Point]) -> BBox:
    xs, ys = zip(*(move(x, y) for x in (box[0], box[2]) for y in (box[1], box[3])), strict=True)
    return BBox(min(xs), min(ys), max(xs), max(ys))


def paper_color(image: Image.Image) -> tuple[int, ...]:
    colors = image.resize((32, 32), Image.Resampling.NEAREST).tobytes()
    return tuple(sorted(colors[channel::3])[len(colors) // 6] for channel in range(3))


def fine_ink(gray: Image.Image, radius: int) -> Image.Image:
    """Returns a mask of what is darker than its surroundings (an adaptive threshold).

    Neither tinted paper nor a black border counts as ink.
    """
    detail = ImageChops.subtract(gray.filter(ImageFilter.BoxBlur(radius)), gray)
    return detail.point([255 * (level > INK_CONTRAST) for level in range(256)])


def ink_thumbnail(image: Image.Image) -> Image.Image:
    gray = image.convert("L")
    gray.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.BOX)
    return fine_ink(gray, THUMBNAIL_STROKE)


def find_slant(ink: Image.Image) -> tuple[float, bool]:
    """Returns the skew in degrees clockwise, and whether the lines seem to run down the picture."""
    across, skew = _sharpest(ink)
    down, sideways_skew = _sharpest(ink.transpose(Image.Transpose.ROTATE_90))
    return (sideways_skew, True) if down > SIDEWAYS_GAIN * across else (skew, False)


def _sharpest(ink: Image.Image) -> tuple[float, float]:
    """Returns the best sharpness and its skew, by the projection profile method.

    The sums of ink along the rows change most sharply when the rows run along the lines of text.
    """
    strips = ink.convert("F").resize((STRIPS, ink.height), Image.Resampling.BOX)
    width = ink.width / STRIPS

    def sharpness(degrees: float) -> float:
        slope = math.tan(math.radians(degrees)) * width
        reach = math.ceil(abs(slope) * STRIPS / 2) + 1
        shear = (1, 0, 0, slope, 1, -reach - slope * STRIPS / 2)
        level = strips.transform((STRIPS, ink.height + 2 * reach), Image.Transform.AFFINE, shear)
        rows = memoryview(level.resize((1, level.height), Image.Resampling.BOX).tobytes()).cast("f")
        steps = [below - above for above, below in pairwise(rows)]
        return float(sum(map(mul, steps, steps))) * ink.width

    best, span = 0.0, float(MOST_SKEW)
    for step in SKEW_STEPS:
        count = round(span / step)
        best = max((best + step * n for n in sorted(range(-count, count + 1), key=abs)), key=sharpness)
        span = step
    is_skewed = abs(best) >= LEAST_SKEW and sharpness(best) > SKEW_GAIN * sharpness(0)
    return sharpness(best), best if is_skewed else 0.0


def busiest_part(image: Image.Image, ink: Image.Image, side: int) -> Image.Image:
    """Crops the picture to the square of `side` pixels that has most ink."""
    scale = image.width / ink.width
    density = ink.filter(ImageFilter.BoxBlur(side / scale / 2)).tobytes()
    row, column = divmod(density.index(max(density)), ink.width)
    left = max(min(round(column * scale - side / 2), image.width - side), 0)
    top = max(min(round(row * scale - side / 2), image.height - side), 0)
    return image.crop((left, top, min(left + side, image.width), min(top + side, image.height)))


def unread_part(image: Image.Image, boxes: Iterable[Sequence[float]]) -> Image.Image | None:
    """Returns the picture with these boxes painted out, if what is left could be text."""
    rest = image.convert("RGB")
    paper = paper_color(rest)
    for box in boxes:
        left, top, right, bottom = map(round, box)
        rest.paste(paper, (left - WORD_FRINGE, top - WORD_FRINGE, right + WORD_FRINGE, bottom + WORD_FRINGE))
    ink = ink_thumbnail(rest)
    return rest if LEAST_UNREAD_INK <= ink.histogram()[255] <= MOST_UNREAD_INK * ink.width * ink.height else None
