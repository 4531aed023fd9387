"""Pictures of what pdfcore found on a page."""

import io
from collections.abc import Callable, Iterable
from itertools import cycle, pairwise
from typing import TYPE_CHECKING

from pdfcore.errors import FormatError, MissingDependencyError
from pdfcore.extras import require
from pdfcore.geometry import BBox, Point
from pdfcore.page import Page
from pdfcore.render import picture_size

if TYPE_CHECKING:
    import PIL.Image

    from pdfcore.search.match import Match

_RGB = tuple[int, int, int]

# From the Okabe-Ito palette, whose colours stay apart for colour-blind readers.
_CHARS = (86, 180, 233)
_WORDS = (0, 114, 178)
_TEXT_LINES = (0, 158, 115)
_BLOCKS = (213, 94, 0)
_TABLES = (204, 121, 167)
_LINES = (230, 159, 0)
_RECTS = (0, 158, 115)
_IMAGES = (240, 228, 66)
_MATCHES = _IMAGES
_HIGHLIGHT = 100  # of 255, as a marker pen
_TINT = 40  # of 255: the page stays legible under a filled box
_LABEL_POINTS = 7
_PURPOSE = "drawing a page's boxes"


class _Canvas:
    """Draws on a picture of the page, in the page's own coordinates."""

    def __init__(self, picture: "PIL.Image.Image", page: Page) -> None:
        self._draw = require("PIL.ImageDraw", "images", _PURPOSE).Draw(picture, "RGBA")
        self._size = picture.size
        self._corner = page.bbox[:2]
        self._scales = picture.width / page.width, picture.height / page.height
        self._pen = max(round(self._scales[0] / 2), 1)
        self._font = require("PIL.ImageFont", "images", _PURPOSE).load_default(max(_LABEL_POINTS * self._scales[0], 8))

    def _pixels(self, *coordinates: float) -> list[float]:
        """Converts points to pixels, clamped near the picture, since Pillow walks all the way to a far point."""
        return [
            min(max((value - self._corner[axis]) * self._scales[axis], -self._size[axis]), 2 * self._size[axis])
            for axis, value in zip(cycle((0, 1)), coordinates)
        ]

    def boxes(self, boxes: Iterable[BBox | None], color: _RGB, *, tinted: bool = False) -> None:
        for box in filter(None, boxes):
            self._draw.rectangle(self._pixels(*box), (*color, _TINT) if tinted else None, color, self._pen)

    def highlight(self, boxes: Iterable[BBox]) -> None:
        for box in boxes:
            self._draw.rectangle(self._pixels(*box), (*_MATCHES, _HIGHLIGHT), _LINES, self._pen)

    def line(self, start: Point, end: Point, color: _RGB, weight: int = 1) -> None:
        self._draw.line(self._pixels(*start, *end), color, self._pen * weight)

    def label(self, x: float, y: float, text: str, color: _RGB) -> None:
        """Draws a label just above the point, or at the picture's top if there is no room."""
        left, bottom = self._pixels(x, y)
        place = max(left, 0), max(bottom, self._font.size * 1.3)
        self._draw.rectangle(self._draw.textbbox(place, f" {text} ", self._font, "ld"), color)
        self._draw.text(place, f" {text} ", "white", self._font, "ld")


class VisualDebugger:
    """Draws boxes over the rendered page, or over a blank one without the extra ``render``.

    Each method returns a new Pillow image. A notebook shows such an image, or the debugger itself.
    """

    def __init__(self, page: Page) -> None:
        self.page = page

    def draw_chars(self, resolution: float = 150) -> "PIL.Image.Image":
        return self._picture(resolution, self._chars)

    def draw_words(self, resolution: float = 150) -> "PIL.Image.Image":
        return self._picture(resolution, self._words)

    def draw_text_lines(self, resolution: float = 150) -> "PIL.Image.Image":
        return self._picture(resolution, self._text_lines)

    def draw_blocks(self, resolution: float = 150) -> "PIL.Image.Image":
        """Each block with its kind and its place in the reading order, and a line from each to the next."""
        return self._picture(resolution, self._blocks)

    def draw_tables(self, resolution: float = 150) -> "PIL.Image.Image":
        """Each table and its cells."""
        return self._picture(resolution, self._tables)

    def draw_lines(self, resolution: float = 150) -> "PIL.Image.Image":
        """The strokes of :attr:`Page.lines`."""
        return self._picture(resolution, self._lines)

    def draw_rects(self, resolution: float = 150) -> "PIL.Image.Image":
        return self._picture(resolution, self._rects)

    def draw_images(self, resolution: float = 150) -> "PIL.Image.Image":
        return self._picture(resolution, self._images)

    def draw_matches(self, matches: "str | Iterable[Match]", resolution: float = 150) -> "PIL.Image.Image":
        """Highlights a phrase, or those boxes of the matches that are on this page."""
        found = self.page.search(matches) if isinstance(matches, str) else matches
        boxes = [box for match in found for box in match.boxes_on(self.page.page_number)]
        return self._picture(resolution, lambda canvas: canvas.highlight(boxes))

    def draw_all(self, resolution: float = 150) -> "PIL.Image.Image":
        """Images, rectangles, lines, words, tables and blocks. Characters and text lines would only hide the words."""
        return self._picture(
            resolution, self._images, self._rects, self._lines, self._words, self._tables, self._blocks
        )

    def _repr_png_(self) -> bytes:
        buffer = io.BytesIO()
        self.draw_all().save(buffer, "PNG")
        return buffer.getvalue()

    def _picture(self, resolution: float, *layers: Callable[[_Canvas], None]) -> "PIL.Image.Image":
        pillow = require("PIL.Image", "images", _PURPOSE)
        page = self.page
        try:
            picture = page.render(resolution)
        except (MissingDependencyError, FormatError):  # PDFium is absent, or gives up on a file that we can read
            size = picture_size(page.width, page.height, resolution, page._reader.limits.max_pixels)
            picture = pillow.new("RGB", size, "white")
        canvas = _Canvas(picture, page)
        for layer in layers:
            layer(canvas)
        return picture

    def _chars(self, canvas: _Canvas) -> None:
        canvas.boxes((char.bbox for char in self.page.chars), _CHARS)

    def _words(self, canvas: _Canvas) -> None:
        canvas.boxes((word.bbox for word in self.page.words), _WORDS)

    def _text_lines(self, canvas: _Canvas) -> None:
        canvas.boxes((line.bbox for line in self.page.text_lines), _TEXT_LINES)

    def _blocks(self, canvas: _Canvas) -> None:
        placed = [(block.bbox, block.kind) for block in self.page.blocks if block.bbox]
        canvas.boxes((box for box, _ in placed), _BLOCKS, tinted=True)
        for (box, _), (following, _) in pairwise(placed):
            canvas.line(box.center(), following.center(), _BLOCKS)
        for place, (box, kind) in enumerate(placed, 1):
            canvas.label(box.x0, box.y0, f"{place} {kind}", _BLOCKS)

    def _tables(self, canvas: _Canvas) -> None:
        for table in self.page.tables:
            canvas.boxes([table.bbox], _TABLES, tinted=True)
            canvas.boxes((cell.bbox for cell in table.cells), _TABLES)

    def _lines(self, canvas: _Canvas) -> None:
        for line in self.page.lines:
            canvas.line((line.x0, line.y0), (line.x1, line.y1), _LINES, weight=2)

    def _rects(self, canvas: _Canvas) -> None:
        canvas.boxes((rect.bbox for rect in self.page.rects), _RECTS)

    def _images(self, canvas: _Canvas) -> None:
        canvas.boxes((image.bbox for image in self.page.images), _IMAGES, tinted=True)
