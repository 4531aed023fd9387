"""The engine's part in reading an image: its dictionary, its filters, its colours and its masks."""

from typing import Any, Literal, NamedTuple

from pdfcore._native._engine import ffi, lib
from pdfcore._native.handle import Handle
from pdfcore.limits import Deadline

Coding = Literal["jpg", "jp2", "jbig2"]

_CODINGS: dict[int, Coding] = {
    lib.PC_CODING_JPEG: "jpg",
    lib.PC_CODING_JPEG_2000: "jp2",
    lib.PC_CODING_JBIG2: "jbig2",
}


class Place(NamedTuple):
    """Where an image is stored."""

    page_number: int
    object_number: int  #: 0 for an inline image
    owner: int  #: the form whose resources apply; 0 for the page
    inline: bytes  #: from after BI up to EI


class Description(NamedTuple):
    """A pc_image_info, with the data that the engine leaves to other decoders."""

    coding: Coding | None
    coded: bytes
    width: int
    height: int
    components: int
    mask: int
    jbig2_globals: int
    color_transform: int
    has_device_colors: bool
    is_inverted: bool
    is_indexed: bool
    has_alpha_in_data: bool


class Raster(NamedTuple):
    """Rows from the top, with a byte for each channel of each pixel."""

    width: int
    height: int
    channels: int
    data: bytes


def describe(handle: Handle, deadline: Deadline, place: Place) -> Description:
    info, coded = ffi.new("pc_image_info *"), ffi.new("pc_bytes *")
    with handle.calling(deadline) as call:
        call.run(lib.pc_image_describe, _source(handle, place), info, coded)
        data = bytes(ffi.buffer(coded.data, coded.size))
    return Description(_CODINGS.get(info.coding), data, *(getattr(info, name) for name in Description._fields[2:]))


def decode(handle: Handle, deadline: Deadline, place: Place, samples: Raster | None, mask: Raster | None) -> Raster:
    """Decodes an image to gray or RGB pixels, with an alpha channel if some may be transparent."""
    pixels = ffi.new("pc_raster *")
    with handle.calling(deadline) as call:
        call.run(lib.pc_image_decode, _source(handle, place), _raster(samples), _raster(mask), pixels)
        data = bytes(ffi.buffer(pixels.bytes.data, pixels.bytes.size))
    return Raster(pixels.width, pixels.height, pixels.channels, data)


def _borrowed(data: bytes) -> list[Any]:
    return [ffi.from_buffer("uint8_t[]", data), len(data)]


def _source(handle: Handle, place: Place) -> Any:
    max_pixels = int(min(handle.limits.max_pixels, 1 << 62))
    return [[place.object_number, _borrowed(place.inline), place.page_number, place.owner, max_pixels]]


def _raster(raster: Raster | None) -> Any:
    return ffi.NULL if raster is None else [[raster.width, raster.height, raster.channels, _borrowed(raster.data)]]
