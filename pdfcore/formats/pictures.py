"""Pictures as input. Each becomes a page of a PDF in memory, and from there goes the way of any scan."""

import struct
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

from pdfcore.document import Document, open_document
from pdfcore.errors import FormatError, LimitError
from pdfcore.extras import require
from pdfcore.limits import Deadline, Limits, limit_error
from pdfcore.render import POINTS_PER_INCH

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF")
# Cameras and screenshots state 72 or 96 dpi whatever they show, so less than a fax has is no measure of the paper.
LEAST_TRUE_DPI, MOST_TRUE_DPI = 97, 2400
SCREEN_DPI = 96
WIDEST_GUESS = 11  # inches; a picture with more pixels is taken to be finer, not larger

_ORIENTATION, _SUBFILE_TYPE = 0x112, 0xFE  # tags of EXIF and TIFF
_SIDEWAYS = (5, 6, 7, 8)
_THUMBNAIL_OR_MASK = 1 | 4
_PURPOSE = "reading a picture"
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError, IndexError, struct.error)  # from Pillow


def open_picture(file: BinaryIO, name: str | None, limits: Limits, deadline: Deadline) -> Document:
    """Makes a document with a page for each page of a TIFF, or for the first frame of any other picture."""
    pillow = require("PIL.Image", "images", _PURPOSE)
    writer = _PdfWriter()
    prefix = f"{name}: " if name else ""
    damage = None
    try:
        for frame in _frames(pillow.open(file, formats=FORMATS)):
            deadline.check()
            if frame.width * frame.height > limits.max_pixels:
                cause = f"{prefix}the picture has {frame.width} by {frame.height} pixels"
                raise limit_error("max_pixels", limits.max_pixels, cause)
            writer.add_page(*_upright(frame))
            if writer.size > limits.max_memory:
                raise limit_error("max_memory", limits.max_memory, f"{prefix}the picture's pages are too large")
    except pillow.DecompressionBombError as error:
        raise LimitError(f"{prefix}{error} Raise PIL.Image.MAX_IMAGE_PIXELS to read it.") from None
    except _DAMAGE as error:
        damage = "its header is damaged" if isinstance(error, pillow.UnidentifiedImageError) else str(error)
    if not writer.pages:
        raise FormatError(f"{prefix}the picture cannot be read: {damage or 'it has no page'}")
    document = open_document(writer.finish(), None, limits, deadline)
    document._handle.name = name
    if damage is not None:
        document._handle.warn("picture_damaged", f"only {len(writer.pages)} pages can be read: {damage}", lost=True)
    return document


def _frames(picture: Any) -> Iterator[Any]:
    if picture.format != "TIFF":
        yield picture  # further frames are an animation, or a camera's preview
        return
    for frame in require("PIL.ImageSequence", "images", _PURPOSE).Iterator(picture):
        if not frame.tag_v2.get(_SUBFILE_TYPE, 0) & _THUMBNAIL_OR_MASK:
            yield frame


def _upright(frame: Any) -> tuple["Image", float, float]:
    """The picture as a viewer shows it, and its size in points."""
    across, down = (float(dpi) for dpi in frame.info.get("dpi", (0, 0)))
    if frame.getexif().get(_ORIENTATION) in _SIDEWAYS:
        across, down = down, across
    picture = _on_paper(require("PIL.ImageOps", "images", _PURPOSE).exif_transpose(frame))
    if not (LEAST_TRUE_DPI <= across <= MOST_TRUE_DPI and LEAST_TRUE_DPI <= down <= MOST_TRUE_DPI):
        across = down = max(SCREEN_DPI, min(picture.size) / WIDEST_GUESS)
    return picture, picture.width * POINTS_PER_INCH / across, picture.height * POINTS_PER_INCH / down


def _on_paper(picture: Any) -> Any:
    """Converts a picture to black and white, gray or RGB, on a ground that shows its letters if it is transparent."""
    if picture.mode.startswith(("I", "F")):  # converting would clip all but the darkest of deep samples
        deep = picture.convert("F")
        darkest, lightest = deep.getextrema()
        scale = 255 / ((lightest - darkest) or 1)
        return deep.point(lambda level: (level - darkest) * scale).convert("L")
    if picture.has_transparency_data:
        letters = picture.convert("RGBA")
        shades = letters.convert("L").histogram(letters.getchannel("A"))
        is_light = sum(shades[:224]) < sum(shades) / 100  # white letters, made for a dark ground
        paper = require("PIL.Image", "images", _PURPOSE).new("RGB", picture.size, "black" if is_light else "white")
        paper.paste(letters, mask=letters)
        return paper
    return picture if picture.mode in ("1", "L") else picture.convert("RGB")


class _PdfWriter:
    """Keeps every pixel, which Pillow's own writer does not: it stores JPEG."""

    def __init__(self) -> None:
        self._file = bytearray(b"%PDF-1.7\n")
        self._offsets: list[int] = []
        self.pages: list[int] = []

    @property
    def size(self) -> int:
        return len(self._file)

    def _add(self, entries: str, stream: bytes | None = None) -> int:
        self._offsets.append(self.size)
        number = len(self._offsets) + 1  # 1 is the page tree, which is written last
        self._write(number, entries, stream)
        return number

    def _write(self, number: int, entries: str, stream: bytes | None = None) -> None:
        if stream is None:
            self._file += f"{number} 0 obj\n<< {entries} >>\nendobj\n".encode()
        else:
            self._file += f"{number} 0 obj\n<< {entries} /Length {len(stream)} >>\nstream\n".encode()
            self._file += stream + b"\nendstream\nendobj\n"

    def add_page(self, picture: "Image", width: float, height: float) -> None:
        colors = "DeviceRGB" if picture.mode == "RGB" else "DeviceGray"
        image = self._add(
            f"/Subtype /Image /Width {picture.width} /Height {picture.height} /ColorSpace /{colors} "
            f"/BitsPerComponent {1 if picture.mode == '1' else 8} /Filter /FlateDecode",
            zlib.compress(picture.tobytes(), 1),
        )
        drawing = self._add("", f"{width:.3f} 0 0 {height:.3f} 0 0 cm /Picture Do".encode())
        page = self._add(
            f"/Type /Page /Parent 1 0 R /MediaBox [0 0 {width:.3f} {height:.3f}] /Contents {drawing} 0 R "
            f"/Resources << /XObject << /Picture {image} 0 R >> >>"
        )
        self.pages.append(page)

    def finish(self) -> bytes:
        catalog = self._add("/Type /Catalog /Pages 1 0 R")
        offsets = [self.size, *self._offsets]
        kids = " ".join(f"{page} 0 R" for page in self.pages)
        self._write(1, f"/Type /Pages /Count {len(self.pages)} /Kids [{kids}]")
        rows = "".join(f"{offset:010} 00000 n \n" for offset in offsets)
        trailer = f"trailer\n<< /Size {len(offsets) + 1} /Root {catalog} 0 R >>\nstartxref\n{self.size}\n%%EOF\n"
        return bytes(self._file + f"xref\n0 {len(offsets) + 1}\n0000000000 65535 f \n{rows}{trailer}".encode())
