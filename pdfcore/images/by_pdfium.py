"""Decodes an image with PDFium, inside a PDF of one page: PDFium decodes only images that a page draws."""

from contextlib import closing
from typing import Any

from pdfcore._native.image import Description, Raster
from pdfcore._pdfium import using_pdfium
from pdfcore.errors import FormatError
from pdfcore.limits import Deadline


def decode_with_pdfium(image: Description, deadline: Deadline, jbig2_globals: bytes = b"") -> Raster:
    """The gray or RGB samples of JBIG2 or JPEG 2000 data."""
    with (
        using_pdfium(deadline, f"decoding this {image.coding} image") as pdfium,
        closing(pdfium.PdfDocument(_document_of(image, jbig2_globals))) as document,
        closing(document[0]) as page,
    ):
        raw = pdfium.raw
        bitmap = raw.FPDFImageObj_GetBitmap(raw.FPDFPage_GetObject(page, 0))
        if not bitmap:
            raise FormatError(f"the image's {image.coding} data cannot be decoded")
        try:
            return _samples(raw, bitmap)
        finally:
            raw.FPDFBitmap_Destroy(bitmap)


def _samples(raw: Any, bitmap: Any) -> Raster:
    from ctypes import string_at

    width, height = raw.FPDFBitmap_GetWidth(bitmap), raw.FPDFBitmap_GetHeight(bitmap)
    start, stride = raw.FPDFBitmap_GetBuffer(bitmap), raw.FPDFBitmap_GetStride(bitmap)
    step = {raw.FPDFBitmap_Gray: 1, raw.FPDFBitmap_BGR: 3}.get(raw.FPDFBitmap_GetFormat(bitmap), 4)
    data = b"".join(string_at(start + row * stride, width * step) for row in range(height))
    if step == 1:
        return Raster(width, height, 1, data)
    rgb = bytearray(width * height * 3)
    for channel in range(3):
        rgb[channel::3] = data[2 - channel :: step]
    return Raster(width, height, 3, bytes(rgb))


def _stream(entries: str, data: bytes) -> bytes:
    return b"<< %s /Length %d >>\nstream\n%s\nendstream" % (entries.encode(), len(data), data)


def _document_of(image: Description, jbig2_globals: bytes) -> bytes:
    entries = f"/Subtype /Image /Width {image.width} /Height {image.height}"
    if image.coding == "jbig2":
        entries += " /Filter /JBIG2Decode /ColorSpace /DeviceGray /BitsPerComponent 1"
        entries += " /DecodeParms << /JBIG2Globals 6 0 R >>" if jbig2_globals else ""
    else:
        entries += " /Filter /JPXDecode" + (" /ColorSpace /DeviceGray" if image.components == 1 else "")
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Resources << /XObject << /Image 5 0 R >> >> >>",
        _stream("", b"/Image Do"),
        _stream(entries, image.coded),
        _stream("", jbig2_globals),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.7\n" + body + b"trailer\n<< /Root 1 0 R >>\n%%EOF\n"
