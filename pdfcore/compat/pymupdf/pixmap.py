"""Pixels: of an image in the document, of an image file, or of a page."""

import io
import os
from typing import Any, NamedTuple
from zlib import Z_BEST_SPEED

from pdfcore._native.image import Raster
from pdfcore.catalog.graph import Graph
from pdfcore.compat.pymupdf.constants import NOMINAL_DPI
from pdfcore.compat.pymupdf.errors import refusing, unsupported
from pdfcore.compat.pymupdf.geometry import EPSILON, IRect, Like, Matrix, Rect
from pdfcore.compat.pymupdf.source import PageSource
from pdfcore.extras import require
from pdfcore.geometry import BBox
from pdfcore.images.decoding import PILLOW_MODES, read_pixels
from pdfcore.images.png import encode_png

_POINTS_PER_INCH = 72


class Colorspace(NamedTuple):
    name: str
    n: int


csGRAY, csRGB, csCMYK = Colorspace("DeviceGray", 1), Colorspace("DeviceRGB", 3), Colorspace("DeviceCMYK", 4)


def _pillow() -> Any:
    return require("PIL.Image", "images", "this use of a Pixmap")


def _raster(picture: Any) -> Raster:
    return Raster(picture.width, picture.height, len(picture.mode), picture.tobytes())


def _mode(colorspace: Like) -> str:
    """Pillow's mode for a colour space or its name."""
    name = colorspace if isinstance(colorspace, str) else colorspace.name
    if not (mode := {"GRAY": "L", "RGB": "RGB"}.get(name.removeprefix("Device").upper())):
        raise unsupported(f"pictures in {name}; use csRGB or csGRAY")
    return mode


@refusing(
    edits="clear_with copy gamma_with invert_irect pdfocr_save pdfocr_tobytes set_alpha set_pixel set_rect tint_with",
    others="color_count color_topusage flip_rotate shrink warp",
)
class Pixmap:
    """Gray or RGB pixels, with or without alpha.

    Takes a document and an xref; a colour space and a pixmap; a pixmap and its mask; a pixmap and whether to have
    alpha; or the path or bytes of an image file.
    """

    def __init__(self, *arguments: Any) -> None:
        self.x = self.y = 0
        self.xres = self.yres = NOMINAL_DPI
        self._pixels = _pixels_from(arguments)
        if original := next((each for each in arguments if isinstance(each, Pixmap)), None):
            self.x, self.y, self.xres, self.yres = original.x, original.y, original.xres, original.yres

    def __repr__(self) -> str:
        return f"Pixmap({self.colorspace.name}, {tuple(self.irect)}, {self.alpha})"

    def __len__(self) -> int:
        return len(self.samples)

    @property
    def width(self) -> int:
        return self._pixels.width

    @property
    def height(self) -> int:
        return self._pixels.height

    w, h = width, height

    @property
    def n(self) -> int:
        return self._pixels.channels

    @property
    def alpha(self) -> int:
        return 1 - self.n % 2

    @property
    def stride(self) -> int:
        return self.width * self.n

    @property
    def size(self) -> int:
        return len(self)

    @property
    def colorspace(self) -> Colorspace:
        return csRGB if self.n >= csRGB.n else csGRAY

    @property
    def irect(self) -> IRect:
        return IRect(self.x, self.y, self.x + self.width, self.y + self.height)

    @property
    def samples(self) -> bytes:
        return self._pixels.data

    @property
    def samples_mv(self) -> memoryview:
        return memoryview(self.samples)

    @property
    def is_unicolor(self) -> bool:
        return self.samples == self.samples[: self.n] * (self.width * self.height)

    @property
    def digest(self) -> bytes:
        from hashlib import md5

        return md5(self.samples, usedforsecurity=False).digest()

    def pixel(self, x: int, y: int) -> tuple[int, ...]:
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise ValueError("pixel(s) outside image")
        start = y * self.stride + x * self.n
        return tuple(self.samples[start : start + self.n])

    def set_dpi(self, xres: int, yres: int) -> None:
        self.xres, self.yres = xres, yres

    def set_origin(self, x: int, y: int) -> None:
        self.x, self.y = x, y

    def tobytes(self, output: str = "png", jpg_quality: int = 95) -> bytes:
        """The content of a PNG, JPEG or PNM file."""
        output = output.lower()
        if output == "png":
            return encode_png(self._pixels, Z_BEST_SPEED, (self.xres, self.yres))
        if output not in ("jpg", "jpeg", "pnm", "ppm", "pgm"):
            raise unsupported(f"the image format {output!r}; use png, jpg or pnm, or pil_save()")
        if self.alpha:
            raise ValueError(f"{output!r} cannot have alpha")
        if output in ("jpg", "jpeg"):
            return self.pil_tobytes("JPEG", quality=jpg_quality)
        return b"P%d\n%d %d\n255\n%s" % (5 if self.n == 1 else 6, self.width, self.height, self.samples)

    def save(self, filename: Any, output: str | None = None, jpg_quality: int = 95) -> None:
        """Writes an image file, in the format that `output` or the suffix names."""
        path = filename if isinstance(filename, str | os.PathLike) else filename.name
        data = self.tobytes(output or os.path.splitext(path)[1][1:] or "png", jpg_quality)
        with open(path, "wb") as file:
            file.write(data)

    def pil_image(self) -> Any:
        return _pillow().frombytes(PILLOW_MODES[self.n], (self.width, self.height), self.samples)

    def pil_save(self, *arguments: Any, **options: Any) -> None:
        self.pil_image().save(*arguments, **{"dpi": (self.xres, self.yres), **options})

    def pil_tobytes(self, *arguments: Any, **options: Any) -> bytes:
        buffer = io.BytesIO()
        self.pil_save(buffer, *arguments, **options)
        return buffer.getvalue()


def _pixels_from(arguments: tuple[Any, ...]) -> Raster:
    match arguments:
        case (Raster() as pixels,):
            return pixels
        case (Pixmap() as pixmap, Pixmap() as mask):
            picture = pixmap.pil_image()
            picture.putalpha(mask.pil_image().convert("L").resize(picture.size))
            return _raster(picture)
        case (Pixmap() as pixmap, *wanted) if len(wanted) <= 1:
            return _raster(pixmap.pil_image().convert(_mode(pixmap.colorspace) + "A" * all(wanted)))
        case (Colorspace() as colorspace, Pixmap() as pixmap):
            return _raster(pixmap.pil_image().convert(_mode(colorspace) + "A" * pixmap.alpha))
        case (document, int() as xref) if hasattr(document, "_images"):
            images = document._images
            return read_pixels(images.handle, images.handle.deadline(), images.find(xref), masked=False)
        case (str() | os.PathLike() | bytes() | bytearray() | io.BytesIO() as file,):
            with _pillow().open(io.BytesIO(file) if isinstance(file, bytes | bytearray) else file) as picture:
                mode = "L" if picture.mode in ("1", "L", "LA") else "RGB"
                return _raster(picture.convert(mode + "A" * picture.has_transparency_data))
    raise unsupported(f"Pixmap({', '.join(type(each).__name__ for each in arguments)})")


def draw_page(source: PageSource, matrix: Matrix, colorspace: Like, clip: Like, annots: bool) -> Pixmap:
    """A picture of the page as it is shown, on the grid of pixels that the matrix gives."""
    mode = _mode(colorspace)
    if not (matrix.is_rectilinear and ~matrix):
        raise unsupported("a matrix that shears, flattens, or turns by other than right angles")
    if not annots and any(kind != "Link" for kind, _ in Graph(source.handle).annotations(source.number)):
        raise unsupported("annots=False on a page that has annotations")
    shown = Rect(0, 0, source.frame.width, source.frame.height)
    shown = shown if clip is None else shown & clip
    pixels = (shown * matrix).irect
    if shown.is_empty or pixels.is_empty:
        raise ValueError(f"the clip {tuple(clip or shown)} covers no pixel of the page")
    zoom = max(map(abs, matrix[:4]))
    picture = source.reader.render(source.number, zoom * _POINTS_PER_INCH, BBox(*pixels.rect / matrix))

    turns = _pillow().Transpose
    swaps_axes = abs(matrix.a) < EPSILON
    across, down = (matrix.c, matrix.b) if swaps_axes else (matrix.a, matrix.d)
    for is_needed, turn in (
        (swaps_axes, turns.TRANSPOSE),
        (across < 0, turns.FLIP_LEFT_RIGHT),
        (down < 0, turns.FLIP_TOP_BOTTOM),
    ):
        picture = picture.transpose(turn) if is_needed else picture
    if picture.size != (size := (int(pixels.width), int(pixels.height))):
        picture = picture.resize(size)
    pixmap = Pixmap(_raster(picture if picture.mode == mode else picture.convert(mode)))
    pixmap.set_origin(int(pixels.x0), int(pixels.y0))
    return pixmap
