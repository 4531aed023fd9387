"""Writes PNG, so that saving an image needs no extra."""

import zlib

from pdfcore._native.image import Raster

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOR_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}  # by the number of channels
_BIT_DEPTH = 8
_METRES_PER_INCH = 0.0254
_UNFILTERED = b"\0"


def encode_png(pixels: Raster, level: int = zlib.Z_DEFAULT_COMPRESSION, dpi: tuple[int, int] | None = None) -> bytes:
    header = pixels.width.to_bytes(4) + pixels.height.to_bytes(4)
    header += bytes([_BIT_DEPTH, _COLOR_TYPES[pixels.channels], 0, 0, 0])
    compressor, row_size = zlib.compressobj(level), pixels.width * pixels.channels
    rows = bytearray()
    for start in range(0, len(pixels.data), row_size):
        rows += compressor.compress(_UNFILTERED + pixels.data[start : start + row_size])
    rows += compressor.flush()
    start_of_file = _SIGNATURE + _chunk(b"IHDR", header)
    if dpi:
        start_of_file += _chunk(b"pHYs", b"".join(round(each / _METRES_PER_INCH).to_bytes(4) for each in dpi) + b"\1")
    return start_of_file + _chunk(b"IDAT", bytes(rows)) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(data, zlib.crc32(kind)).to_bytes(4)
