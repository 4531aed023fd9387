"""Warns of the pages that hold text which was not read."""

from collections.abc import Collection, Sequence

from pdfcore.errors import PdfWarning
from pdfcore.ocr.verdict import ILLUSTRATION_SHARE, PICTURE_REASONS, PageVerdict, Reason
from pdfcore.provenance import Provenance

NEEDS_OCR = "needs_ocr"
FEWEST_BOOK_PAGES = 10  # from here on, a picture on the first or last page is a cover

_CAUSES: dict[Reason, str] = {
    "scanned": "the page is a scan",
    "image_only": "the page holds only a picture",
    "vector_text": "the text is drawn as curves",
    "unreadable_font": "the fonts do not say what their glyphs mean",
    "garbled_text": "the fonts give the wrong characters",
    "poor_ocr_layer": "the scan's text layer is poor",
}


def unread_warning(page_number: int, reasons: Sequence[Reason]) -> PdfWarning:
    return PdfWarning(NEEDS_OCR, f"{_CAUSES[reasons[0]]}, so it needs OCR", page_number, lost=True)


def ocr_warnings(
    reports: Collection[tuple[PageVerdict, Provenance]], pages_read: int, page_count: int
) -> list[PdfWarning]:
    """The warnings of OCR, or of its absence, for the pages of one document."""
    found = [warning for _, provenance in reports for warning in provenance.warnings]
    pictures = {verdict.page_number for verdict, _ in reports if PICTURE_REASONS.intersection(verdict.reasons[:1])}
    return ignore_illustration_pages(found, pictures, pages_read, page_count) if pictures else found


def ignore_illustration_pages(
    found: list[PdfWarning], pictures: Collection[int], pages_read: int, page_count: int
) -> list[PdfWarning]:
    """Marks the unread `pictures` as no loss if they are few enough to be the covers and illustrations of a book."""
    covers = (0, page_count - 1) if pages_read >= FEWEST_BOOK_PAGES else ()
    unread = sum(warning.code == NEEDS_OCR and warning.page_number not in covers for warning in found)
    if unread > ILLUSTRATION_SHARE * pages_read:
        return found
    return [
        warning._replace(lost=False) if warning.code == NEEDS_OCR and warning.page_number in pictures else warning
        for warning in found
    ]
