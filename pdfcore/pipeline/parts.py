"""Joins what several workers have read of one PDF, so that it equals what one reader gives."""

from collections.abc import Sequence

from pdfcore.ocr.unread import ocr_warnings
from pdfcore.pipeline.content import Content
from pdfcore.pipeline.pages import in_page_order


def join_parts(parts: Sequence[Content]) -> Content:
    """The warnings of OCR are made anew, since what counts as a loss depends on all the pages."""
    pages = [page for part in parts for page in part.pages]
    reports = {page.page_number: (page.verdict, page.provenance) for page in pages if page.verdict}
    of_ocr = ocr_warnings(reports.values(), len(reports), parts[0].metadata["page_count"])
    codes = {warning.code for warning in of_ocr}
    others = dict.fromkeys(warning for part in parts for warning in part.warnings if warning.code not in codes)
    return Content(pages, parts[0].metadata, of_ocr + in_page_order(others))
