"""Images to pixels. Pillow decodes JPEG and JPEG 2000, PDFium decodes JBIG2, and the engine does all the rest."""

import io
from contextlib import closing
from typing import Any

from pdfcore._native.graph import read_stream
from pdfcore._native.handle import Handle
from pdfcore._native.image import Description, Place, Raster, decode, describe
from pdfcore.errors import FormatError
from pdfcore.extras import require
from pdfcore.limits import Deadline, limit_error

PILLOW_MODES = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}  # by the number of channels

_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"


def stands_alone(image: Description) -> bool:
    """Whether the coded bytes, as a file, look like the image on the page."""
    if image.coding not in ("jpg", "jp2") or image.mask or not image.has_device_colors:
        return False
    if image.coding == "jp2":
        return not image.is_inverted
    # Viewers take a CMYK JPEG file to be inverted, as Photoshop writes it; in a PDF the Decode array must say so.
    return image.coded.startswith(_JPEG_START) and image.is_inverted == (image.components == 4)


def read_pixels(handle: Handle, deadline: Deadline, place: Place, *, masked: bool = True) -> Raster:
    image = describe(handle, deadline, place)
    samples = mask = None
    if image.coding == "jbig2":
        samples = _decode_jbig2(handle, deadline, image)
    elif image.coding:
        samples, mask = _decode_with_pillow(image, handle.limits.max_pixels)
    if image.mask and masked:
        try:
            mask = read_pixels(handle, deadline, place._replace(object_number=image.mask), masked=False)
        except FormatError:
            handle.warn("damaged_image", "an image's mask cannot be read", place.page_number, lost=True)
    return decode(handle, deadline, place, samples, mask)


def _decode_with_pillow(image: Description, max_pixels: int) -> tuple[Raster, Raster | None]:
    """The samples, and the soft mask if the data holds one."""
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
        return (_jpeg_samples(picture, image), None) if image.coding == "jpg" else _jpeg_2000_samples(picture, image)
    except (OSError, SyntaxError, ValueError, AssertionError) as error:
        raise FormatError(f"the image's {image.coding} data cannot be decoded: {error}") from None


def _raster(picture: Any, layout: str | None = None) -> Raster:
    samples = picture.tobytes("raw", layout or picture.mode)
    return Raster(picture.width, picture.height, len(picture.getbands()), samples)


def _jpeg_samples(picture: Any, image: Description) -> Raster:
    if image.color_transform == 0 and "adobe_transform" not in picture.info:
        picture.draft("YCbCr", None)  # the samples are RGB already, and must stay as they are
    return _raster(picture, "CMYK;I" if picture.mode == "CMYK" else None)  # undoes Pillow's own inversion


def _jpeg_2000_samples(picture: Any, image: Description) -> tuple[Raster, Raster | None]:
    if picture.mode == "I;16":
        return Raster(picture.width, picture.height, 1, picture.tobytes()[1::2]), None
    if picture.mode in ("P", "PA") and not image.is_indexed:
        picture = picture.convert("RGB" if picture.mode == "P" else "RGBA")
    if not picture.mode.endswith("A") or image.components == len(picture.mode):
        return _raster(picture), None
    colors = picture.convert("RGB") if picture.mode == "RGBA" else picture.getchannel(0)
    return _raster(colors), _raster(picture.getchannel("A")) if image.has_alpha_in_data else None


def _decode_jbig2(handle: Handle, deadline: Deadline, image: Description) -> Raster:
    from pdfcore._pdfium import using_pdfium

    shared = read_stream(handle, deadline, image.jbig2_globals) if image.jbig2_globals else b""
    with (
        using_pdfium(deadline, "decoding a JBIG2 image") as pdfium,
        closing(pdfium.PdfDocument(_jbig2_document(image, shared))) as document,
        closing(document[0]) as page,
        closing(next(page.get_objects()).get_bitmap()) as bitmap,
    ):
        data, width, stride = bytes(bitmap.buffer), bitmap.width, bitmap.stride
        return Raster(width, bitmap.height, 1, b"".join(data[row : row + width] for row in range(0, len(data), stride)))


def _jbig2_document(image: Description, shared: bytes) -> bytes:
    """A PDF of the image alone, since PDFium offers its decoder no other way."""

    def stream(entries: bytes, data: bytes) -> bytes:
        return b"<< %s /Length %d >>\nstream\n%s\nendstream" % (entries, len(data), data)

    entries = b"/Subtype /Image /Width %d /Height %d /ColorSpace /DeviceGray /BitsPerComponent 1 /Filter /JBIG2Decode"
    parameters = b" /DecodeParms << /JBIG2Globals 6 0 R >>" if shared else b""
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << /XObject << /Image 5 0 R >> >> >>",
        stream(b"", b"/Image Do"),
        stream(entries % (image.width, image.height) + parameters, image.coded),
        stream(b"", shared),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.7\n" + body + b"trailer\n<< /Root 1 0 R >>\n%%EOF\n"
