"""A page's text in each of PyMuPDF's shapes. csrc/python/compat_*.c builds the values."""

import re
from collections.abc import Callable
from operator import itemgetter
from typing import Any, TypeVar

from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore._patterns import LazyPattern
from pdfcore.compat.pymupdf import constants
from pdfcore.compat.pymupdf.errors import refusing, unsupported
from pdfcore.compat.pymupdf.geometry import Like, Quad, Rect
from pdfcore.compat.pymupdf.images import ImageReader
from pdfcore.compat.pymupdf.sorting import lines_across, text_across
from pdfcore.compat.pymupdf.source import PageSource
from pdfcore.layout.order import DEFAULT_ORDER, reading_order
from pdfcore.layout.params import DEFAULT_PARAMS

T = TypeVar("T")

# PyMuPDF's spans know nothing of underlines, so no shapes are read for them.
_SPANS = content.SPANS & ~content.SHAPES | content.CHARS & content.SHAPES
_MOST_PAIRS = 1_000_000  # of a text block and an image; on a page with more, the images come last
_CHARS = _SPANS | content.CHARS

_KNOWN_FLAGS = constants.TEXTFLAGS_DICT | constants.TEXT_DEHYPHENATE
_BROKEN_WORD = LazyPattern(r"-\n(?=.)")


@refusing(others="extractHTML extractXHTML extractXML extractSelection")
class TextPage:
    """The text of a page or of a clip. It keeps what it has read, so further calls on it are cheap."""

    def __init__(self, source: PageSource, images: ImageReader, clip: Like, flags: int) -> None:
        if unknown := flags & ~_KNOWN_FLAGS:
            names = [
                name for name, bit in vars(constants).items() if name.startswith("TEXT_") and bit == unknown & -unknown
            ]
            raise unsupported(f"the flag {names[0] if names else unknown}")
        self._source, self._images, self._flags = source, images, flags
        self._clip = None if clip is None or Rect(clip).is_infinite else tuple(Rect(clip))
        self._reading: tuple[int, PageData, list[int]] | None = None

    @property
    def rect(self) -> Rect:
        return Rect(self._clip or (0, 0, *self._source.unrotated_size))

    def _view(self, parts: int, textbox: Like = None) -> tuple[PageData, tuple[Any, ...]]:
        clip = self._clip
        if textbox is not None:
            clip = tuple(Rect(textbox) & clip if clip else Rect(textbox))
        if clip:
            parts = _CHARS
        reading, source = self._reading, self._source
        if not reading or parts & ~reading[0]:
            deadline = source.handle.deadline()
            data = source.reader.read(source.number, parts, deadline, DEFAULT_PARAMS.word_margin, order=DEFAULT_ORDER)
            reading = self._reading = parts, data, reading_order(data, DEFAULT_PARAMS, deadline)
        return reading[1], (reading[2], source.derotation, clip, textbox is not None)

    def _placed_images(self, data: PageData) -> list[tuple[tuple[float, ...], content.DrawnImage]]:
        """The images that the flags ask for, each with the part of its box that shows in the clip."""
        if not (self._flags & constants.TEXT_PRESERVE_IMAGES and data.image_count):
            return []
        placed = [(self._source.unrotated(image.visible), image) for image in data.images(content.DrawnImage)]
        if self._clip:
            placed = [(box & self._clip, image) for box, image in placed if box.intersects(self._clip)]
        return [(tuple(box), image) for box, image in placed]

    def extractText(self, sort: bool = False) -> str:
        if sort:
            return text_across(self.extractWORDS())
        data, view = self._view(content.TEXT)
        text = data.compat_text(view)
        return _BROKEN_WORD.sub("", text) if self._flags & constants.TEXT_DEHYPHENATE else text

    extractTEXT = extractText

    def extractTextbox(self, rect: Like) -> str:
        data, view = self._view(_CHARS, rect)
        return data.compat_text(view).removesuffix("\n")

    def extractWORDS(self, delimiters: Like = None, sort: bool = False) -> list[tuple[Any, ...]]:
        data, view = self._view(_CHARS)
        words = data.compat_words(view, "".join(delimiters or ""))
        return [word for line in lines_across(words) for word in line] if sort else words

    def extractBLOCKS(self, sort: bool = False) -> list[tuple[Any, ...]]:
        data, view = self._view(_SPANS)
        blocks = data.compat_blocks(view)
        if placed := self._placed_images(data):
            images = [(*box, self._images.caption(self._source, image), 0, 1) for box, image in placed]
            mixed = _interleave(blocks, images, lambda block: block[:4])
            blocks = [(*block[:5], number, block[6]) for number, block in enumerate(mixed)]
        return sorted(blocks, key=lambda block: (block[3], block[0])) if sort else blocks

    def _dictionary(self, with_chars: bool, sort: bool) -> dict[str, Any]:
        data, view = self._view(_CHARS if with_chars else _SPANS)
        blocks = data.compat_dict(view, with_chars)
        if placed := self._placed_images(data):
            images = [
                {"type": 1, "number": 0, "bbox": box, **self._images.block(self._source, image)}
                for box, image in placed
            ]
            blocks = _interleave(blocks, images, itemgetter("bbox"))
            for number, block in enumerate(blocks):
                block["number"] = number
        if sort:
            blocks.sort(key=lambda block: (block["bbox"][3], block["bbox"][0]))
        width, height = (self.rect.width, self.rect.height) if self._clip else self._source.unrotated_size
        return {"width": width, "height": height, "blocks": blocks}

    def extractDICT(self, sort: bool = False) -> dict[str, Any]:
        return self._dictionary(False, sort)

    def extractRAWDICT(self, sort: bool = False) -> dict[str, Any]:
        return self._dictionary(True, sort)

    def extractJSON(self, sort: bool = False) -> str:
        return _as_json(self.extractDICT(sort))

    def extractRAWJSON(self, sort: bool = False) -> str:
        return _as_json(self.extractRAWDICT(sort))

    def search(self, needle: str, quads: bool = True) -> list[Any]:
        """A quadrilateral or a rectangle for each line of each match. Case and the kind of white space are ignored."""
        if not needle.strip():
            return []
        data, view = self._view(_CHARS)
        pattern = _pattern(needle, bool(self._flags & constants.TEXT_DEHYPHENATE))
        ranges: list[tuple[int, int]] = []
        for match in pattern.finditer(data.compat_text(view)):
            start = ranges.pop()[0] if ranges and ranges[-1][1] == match.start() else match.start()
            ranges.append((start, match.end()))
        found = [Quad(corners) for corners in data.compat_quads(view, ranges)]
        return found if quads else [quad.rect for quad in found]


def _pattern(needle: str, joins_words: bool) -> re.Pattern[str]:
    """Matches the needle over lines. With `joins_words`, also where a hyphen breaks one of its words."""

    def spelled(word: str) -> str:
        if not (joins_words and word):
            return re.escape(word)
        joints = [r"\n?" if letter == "-" else r"(?:-\n)?" for letter in word[:-1]]
        return "".join(re.escape(letter) + joint for letter, joint in zip(word, [*joints, ""], strict=True))

    return re.compile(r"\s".join(map(spelled, re.split(r"\s+", needle))), re.IGNORECASE)


def _interleave(texts: list[T], images: list[T], box_of: Callable[[T], tuple[float, ...]]) -> list[T]:
    """Puts each image before the first text block that starts below its top and shares some of its width."""
    if len(texts) * len(images) > _MOST_PAIRS:
        return texts + images
    boxes = list(map(box_of, texts))

    def place(image: T) -> int:
        left, top, right, _ = box_of(image)
        below = (index for index, box in enumerate(boxes) if box[1] >= top and box[0] < right and box[2] > left)
        return next(below, len(boxes))

    placed = [*((place(image), image) for image in images), *enumerate(texts)]
    return [block for _, block in sorted(placed, key=itemgetter(0))]


def _as_json(page: dict[str, Any]) -> str:
    import json
    from base64 import b64encode

    # With no indent, json uses its encoder in C.
    return json.dumps(page, separators=(",", ":"), check_circular=False, default=lambda data: b64encode(data).decode())
