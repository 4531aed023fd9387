"""With OCR off, says which pages hold text that was not read."""

from collections.abc import Mapping, Sequence

from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.document import Document
from pdfcore.errors import PdfWarning
from pdfcore.ocr.verdict import MOST_STAMP_GLYPHS, PARTS, PICTURE_REASONS, PLATE_SHARE, Reason, undrawn_text

CODE = "needs_ocr"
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
    return PdfWarning(CODE, f"{_CAUSES[reasons[0]]}, so it needs OCR", page_number, lost=True)


def excuse_plates(
    found: Sequence[PdfWarning], reasons: Mapping[int, Sequence[Reason]], pages_read: int, page_count: int
) -> list[PdfWarning]:
    """Unread pages are no loss if they are only the cover and the plates of a book. `reasons` are by page."""
    covers = (0, page_count - 1) if pages_read >= FEWEST_BOOK_PAGES else ()
    if sum(warning.code == CODE and warning.page_number not in covers for warning in found) > PLATE_SHARE * pages_read:
        return list(found)
    pictures = {page for page, own in reasons.items() if own and own[0] in PICTURE_REASONS}
    return [
        warning._replace(lost=False) if warning.code == CODE and warning.page_number in pictures else warning
        for warning in found
    ]


class ScanWatch:
    """Notes the scans among the pages whose text a job reads. It leaves the judging of fonts to `judge`, so that a
    page of text costs it two comparisons."""

    def __init__(self, document: Document) -> None:
        self._reader = document._reader
        self._reader.observer = self._look
        self._pages_read = 0
        self._last_page = -1
        self._found: dict[int, Sequence[Reason]] = {}

    def _look(self, data: PageData, parts: int) -> None:
        if data.page_number == self._last_page or not parts & content.TEXT:
            return
        self._last_page = data.page_number
        self._pages_read += 1
        has_outlines = data.outline_segments > data.glyphs or (data.painted_paths and not data.glyphs)
        if has_outlines or (data.image_count and data.glyphs <= MOST_STAMP_GLYPHS):
            if has_outlines and parts & PARTS != PARTS:
                data = self._reader.read(data.page_number, PARTS, self._reader.handle.deadline(), 0)
            if reasons := undrawn_text(data, None, data.image_cover((0, 0, data.width, data.height))):
                self._found[data.page_number] = reasons

    def warnings(self) -> list[PdfWarning]:
        found = [unread_warning(page_number, reasons) for page_number, reasons in self._found.items()]
        return excuse_plates(found, self._found, self._pages_read, self._reader.handle.page_count)
