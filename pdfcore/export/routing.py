"""Parts PDFs from the other formats, without loading anything for a PDF."""

from pdfcore.document import Document, open_for_job
from pdfcore.limits import Limits
from pdfcore.sources import Source, peek

_PDF_HEADER = b"%PDF-"


def route(source: Source) -> tuple[Source, bool]:
    """The source to go on with, as a pipe can be read only once, and whether it is an Office file, mail or a ZIP.

    All else is left to the engine, which repairs a PDF that has lost its header and explains what it cannot.
    """
    source, head = peek(source, len(_PDF_HEADER))
    if head == _PDF_HEADER:
        return source, False
    from pdfcore.formats.detect import Format, sniff

    kind = sniff(source)
    return source, not (kind.is_image or kind in (Format.PDF, Format.TEXT, Format.HTML, Format.UNKNOWN))


def open_pages(source: Source, password: str | bytes | None, limits: Limits | None) -> Document:
    """`open_for_job`, for a PDF or a picture."""
    source, head = peek(source, len(_PDF_HEADER))
    if head != _PDF_HEADER:
        from pdfcore.formats.detect import sniff
        from pdfcore.formats.pictures import open_picture

        if sniff(source).is_image:
            return open_picture(source, limits)
    return open_for_job(source, password, limits)
