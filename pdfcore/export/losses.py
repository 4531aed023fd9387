"""Tells the caller of a function whose result has no place for warnings what that result lacks."""

import warnings
from collections.abc import Iterable

from pdfcore.errors import LostContentWarning, NeedsOcrWarning, PdfWarning
from pdfcore.sources import Source, source_name

_OCR_CODES = ("needs_ocr", "ocr_failed")


def tell_caller(found: Iterable[PdfWarning], source: Source) -> None:
    """Call it from the public function itself: the warning names the line that called that."""
    lost = [warning for warning in found if warning.lost]
    if unread := [warning for warning in lost if warning.code in _OCR_CODES]:
        advice = '; use pdfcore.convert(source, ocr="auto")' if unread[0].code == "needs_ocr" else ""
        warnings.warn(_summary(unread, source) + advice, NeedsOcrWarning, stacklevel=3)
    if others := [warning for warning in lost if warning.code not in _OCR_CODES]:
        advice = "; pdfcore.convert(source).warnings lists them" if len(others) > 1 else ""
        warnings.warn(_summary(others, source) + advice, LostContentWarning, stacklevel=3)


def _summary(lost: list[PdfWarning], source: Source) -> str:
    first = lost[0]
    page = "" if first.page_number is None else f", page index {first.page_number}"
    more = f" (and {len(lost) - 1} more)" if len(lost) > 1 else ""
    return f"{source_name(source) or 'the document'}{page}: {first.message}{more}"
