"""The verdicts on a document's pages, and what they add up to."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pdfcore.ocr.verdict import ENCODING_REASONS, ILLUSTRATION_SHARE, PageVerdict, Reason

__all__ = ["Classification", "PageVerdict"]

PdfType = Literal["text_based", "scanned", "image_based", "mixed"]


class Classification(NamedTuple):
    """What a document is made of, and which of its pages need OCR."""

    pdf_type: PdfType
    confidence: float
    """The mean of its pages'."""
    page_count: int
    title: str | None
    pages_needing_ocr: list[int]
    ocr_reasons: dict[int, list[Reason]]
    """For each page that needs OCR."""
    has_encoding_issues: bool
    """Some page needs OCR because its fonts do not say, or say wrongly, what their glyphs mean."""
    pages: tuple[PageVerdict, ...] = ()
    """The verdict on every page that was looked at."""


def summarize(verdicts: Sequence[PageVerdict], page_count: int, title: str | None) -> Classification:
    needy = [verdict for verdict in verdicts if verdict.needs_ocr]
    filled = sum(not verdict.is_blank for verdict in verdicts)
    pdf_type: PdfType
    if len(needy) <= ILLUSTRATION_SHARE * filled:
        pdf_type = "text_based"
    elif len(needy) < filled:
        pdf_type = "mixed"
    else:
        scans = sum(verdict.reasons[0] in ("scanned", "poor_ocr_layer") for verdict in needy)
        pdf_type = "scanned" if 2 * scans >= len(needy) else "image_based"
    return Classification(
        pdf_type,
        round(sum(verdict.confidence for verdict in verdicts) / len(verdicts), 3) if verdicts else 1.0,
        page_count,
        title,
        [verdict.page_number for verdict in needy],
        {verdict.page_number: list(verdict.reasons) for verdict in needy},
        any(ENCODING_REASONS.intersection(verdict.reasons) for verdict in needy),
        tuple(verdicts),
    )
