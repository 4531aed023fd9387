"""With OCR off, says which pages hold text that was not read."""

import warnings
from collections.abc import Iterable, Mapping, Sequence

from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.document import Document
from pdfcore.errors import NeedsOcrWarning, PdfWarning
from pdfcore.triage.verdict import MOST_STAMP_GLYPHS, PARTS, PLATE_SHARE, Reason, undrawn_text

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


def unread_warnings(reasons: Mapping[int, Sequence[Reason]], pages_read: int, page_count: int) -> list[PdfWarning]:
    """A warning for each page in `reasons`. They count as losses, unless they are the cover and plates of a book."""
    covers = (0, page_count - 1) if pages_read >= FEWEST_BOOK_PAGES else ()
    lost = sum(page not in covers for page in reasons) > PLATE_SHARE * pages_read
    return [
        PdfWarning(CODE, f"{_CAUSES[causes[0]]}, so it needs OCR", page, lost or causes[0] == "garbled_text")
        for page, causes in reasons.items()
    ]


def tell_caller(found: Iterable[PdfWarning], name: str | None) -> None:
    """For a public function whose result has no place for warnings. The warning names the line that called it."""
    pages = [warning.page_number for warning in found if warning.code == CODE and warning.lost]
    if pages:
        which = f"the page with index {pages[0]}" + (f" and {len(pages) - 1} more" if len(pages) > 1 else "")
        advice = 'use pdfcore.convert(source, ocr="auto")'
        message = f"{name or 'the document'}: the text of {which} can be read only by OCR; {advice}"
        warnings.warn(message, NeedsOcrWarning, stacklevel=3)


class ScanWatch:
    """Notes the scans among the pages whose text a job reads. It leaves the judging of fonts to `judge`, so that a
    page of text costs it two comparisons."""

    def __init__(self, document: Document) -> None:
        self._reader = document._reader
        self._reader.observer = self._look
        self._pages_read = 0
        self._last_page = -1
        self._reasons: dict[int, list[Reason]] = {}

    def _look(self, data: PageData, parts: int) -> None:
        if data.page_number == self._last_page or not parts & content.TEXT:
            return
        self._last_page = data.page_number
        self._pages_read += 1
        has_outlines = data.filled_curves > data.glyphs or (data.painted_paths and not data.glyphs)
        if has_outlines or (data.image_count and data.glyphs <= MOST_STAMP_GLYPHS):
            if has_outlines and parts & PARTS != PARTS:
                data = self._reader.read(data.page_number, PARTS, self._reader.handle.deadline(), 0)
            if reasons := undrawn_text(data, None, data.image_cover((0, 0, data.width, data.height))):
                self._reasons[data.page_number] = reasons

    def warnings(self) -> list[PdfWarning]:
        return unread_warnings(self._reasons, self._pages_read, self._reader.handle.page_count)
