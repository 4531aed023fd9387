"""Images to pixels. Pillow decodes JPEG and JPEG 2000, PDFium decodes JBIG2, and the engine does all the rest."""

import io
from typing import Any

from pdfcore._native.graph import read_stream
from pdfcore._native.handle import Handle
from pdfcore._native.image import Description, Place, Raster, decode, describe
from pdfcore.errors import FormatError
from pdfcore.extras import require
from pdfcore.limits import Deadline, limit_error

PILLOW_MODES = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}  # by the number of channels

_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_ADOBE_MARKER = b"\xff\xee\x00\x0eAdobe"
_CODESTREAM_START = b"\xff\x4f\xff\x51"


def stands_alone(image: Description) -> bool:
    """Whether the coded bytes, as a file, look like the image on the page."""
    if image.coding not in ("jpg", "jp2") or image.mask or not image.has_device_colors:
        return False
    if image.coding == "jp2":
        return not image.is_inverted
    if image.components == 3 and image.color_transform == 0 and _ADOBE_MARKER not in image.coded:
        return False  # only the PDF says that the samples are RGB, and not YCbCr
    # Viewers take a CMYK JPEG file to be inverted, as Photoshop writes it; in a PDF the Decode array must say so.
    return image.coded.startswith(_JPEG_START) and image.is_inverted == (image.components == 4)


def read_pixels(handle: Handle, deadline: Deadline, place: Place, *, masked: bool = True) -> Raster:
    image = describe(handle, deadline, place)
    samples = mask = None
    if image.coding == "jbig2":
        shared = read_stream(handle, deadline, image.jbig2_globals) if image.jbig2_globals else b""
        from pdfcore.images.by_pdfium import decode_with_pdfium

        samples = decode_with_pdfium(image, deadline, shared)
    elif image.coding:
        samples, mask = _decode_jpeg_or_jpx(image, deadline, handle.limits.max_pixels)
    if image.mask and masked:
        try:
            mask = read_pixels(handle, deadline, place._replace(object_number=image.mask), masked=False)
        except FormatError:
            handle.warn("damaged_image", "an image's mask cannot be read", place.page_number, lost=True)
    return decode(handle, deadline, place, samples, mask)


def _decode_jpeg_or_jpx(image: Description, deadline: Deadline, max_pixels: int) -> tuple[Raster, Raster | None]:
    """Decodes JPEG or JPEG 2000 data to its samples, and its soft mask if the data holds one."""
    # The plugins are called directly, so that no other decoder sees the bytes and only our own limit applies.
    if image.coding == "jpg":
        reader = require("PIL.JpegImagePlugin", "images", "decoding a JPEG image").JpegImageFile
        # With an end marker, data that was cut off gives the rows that it has.
        data = image.coded[max(image.coded.find(_JPEG_START), 0) :] + _JPEG_END
    else:
        reader = require("PIL.Jpeg2KImagePlugin", "images", "decoding a JPEG 2000 image").Jpeg2KImageFile
        data = image.coded
    try:
        picture = reader(io.BytesIO(data))
        if picture.width * picture.height > max_pixels:
            raise limit_error("max_pixels", max_pixels, "the image has too many pixels")
        if image.coding == "jpg":
            return _jpeg_samples(picture, image), None
        if picture.mode != "I;16" and _jpeg_2000_depth(data) > 8:
            # Pillow rounds deeper colour samples to a byte in a way that wraps white around to black.
            from pdfcore.images.by_pdfium import decode_with_pdfium

            return decode_with_pdfium(image._replace(width=picture.width, height=picture.height), deadline), None
        return _jpeg_2000_samples(picture, image)
    except (OSError, SyntaxError, ValueError, AssertionError) as error:
        raise FormatError(f"the image's {image.coding} data cannot be decoded: {error}") from None


def _raster(picture: Any, layout: str | None = None) -> Raster:
    samples = picture.tobytes("raw", layout or picture.mode)
    return Raster(picture.width, picture.height, len(picture.getbands()), samples)


def _jpeg_samples(picture: Any, image: Description) -> Raster:
    if image.color_transform == 0 and "adobe_transform" not in picture.info:
        picture.draft("YCbCr", None)  # the samples are RGB already, and must stay as they are
    return _raster(picture, "CMYK;I" if picture.mode == "CMYK" else None)  # undoes Pillow's own inversion


def _jpeg_2000_depth(data: bytes) -> int:
    """The bits of the first component's samples, from the SIZ segment that opens the codestream."""
    size_segment = data.partition(_CODESTREAM_START)[2]
    return (int.from_bytes(size_segment[38:39]) & 0x7F) + 1


def _jpeg_2000_samples(picture: Any, image: Description) -> tuple[Raster, Raster | None]:
    if picture.mode == "I;16":
        return Raster(picture.width, picture.height, 1, picture.tobytes()[1::2]), None
    if picture.mode in ("P", "PA") and not image.is_indexed:
        picture = picture.convert("RGB" if picture.mode == "P" else "RGBA")
    if not picture.mode.endswith("A") or image.components == len(picture.mode):
        return _raster(picture), None
    colors = picture.convert("RGB") if picture.mode == "RGBA" else picture.getchannel(0)
    return _raster(colors), _raster(picture.getchannel("A")) if image.has_alpha_in_data else None
