"""Tells the caller of a function whose result has no place for warnings what that result lacks."""

import warnings
from collections.abc import Iterable

from pdfcore.errors import LostContentWarning, NeedsOcrWarning, PdfWarning

_OCR_CODES = ("needs_ocr", "ocr_failed")


def tell_caller(found: Iterable[PdfWarning], name: str | None) -> None:
    """Issues a Python warning for what was lost. The public function calls it, so that its caller's line is named."""
    if not (lost := [warning for warning in found if warning.lost]):
        return
    if unread := [warning for warning in lost if warning.code in _OCR_CODES]:
        advice = '; use pdfcore.convert(source, ocr="auto")' if unread[0].code == "needs_ocr" else ""
        warnings.warn(_summary(unread, name) + advice, NeedsOcrWarning, stacklevel=3)
    if others := [warning for warning in lost if warning.code not in _OCR_CODES]:
        advice = "; pdfcore.convert(source).warnings lists them" if len(others) > 1 else ""
        warnings.warn(_summary(others, name) + advice, LostContentWarning, stacklevel=3)


def _summary(lost: list[PdfWarning], name: str | None) -> str:
    first = lost[0]
    page = "" if first.page_number is None else f", page index {first.page_number}"
    more = f" (and {len(lost) - 1} more)" if len(lost) > 1 else ""
    return f"{name or 'the document'}{page}: {first.message}{more}"
