"""Parts PDFs from the other formats, without loading anything for a PDF."""

from pdfcore.document import Document, open_for_job
from pdfcore.errors import FormatError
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
        from pdfcore.formats.detect import Format, sniff
        from pdfcore.formats.pictures import open_picture

        if (kind := sniff(source)).is_image:
            return open_picture(source, limits)
        try:
            return open_for_job(source, password, limits)
        except FormatError as error:
            if kind is Format.HTML:  # an error page in place of a download, or a report exported as ".xls"
                error.args = (f"{error}. It is HTML, which extract reads",)
            elif kind not in (Format.PDF, Format.TEXT, Format.UNKNOWN, Format.OLE):
                error.args = (f"{error}. It is {kind.name}, which convert and extract read",)
            raise
    return open_for_job(source, password, limits)
