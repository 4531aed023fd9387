"""PNG files that state their resolution, written for speed: ``get_text("dict")`` encodes every image of a page."""

import struct
import zlib

from pdfcore._native.image import Raster
from pdfcore.images.png import _BIT_DEPTH, _COLOR_TYPES, _SIGNATURE, _UNFILTERED, _chunk

NOMINAL_DPI = 96  # what PyMuPDF reports for an image or a picture that states no resolution
_METRES_PER_INCH = 0.0254


def quick_png(pixels: Raster, xres: int = NOMINAL_DPI, yres: int = NOMINAL_DPI) -> bytes:
    data, stride = memoryview(pixels.data), pixels.width * pixels.channels
    rows = _UNFILTERED.join([b"", *(data[start : start + stride] for start in range(0, len(data), stride))])
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", pixels.width, pixels.height, _BIT_DEPTH, _COLOR_TYPES[pixels.channels]),
        b"pHYs": struct.pack(">II?", round(xres / _METRES_PER_INCH), round(yres / _METRES_PER_INCH), True),
        b"IDAT": zlib.compress(rows, zlib.Z_BEST_SPEED),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, content) for kind, content in chunks.items())
