"""What several workers have read of one PDF, as one reader would have it."""

from collections.abc import Iterable, Sequence

from pdfcore.errors import PdfWarning
from pdfcore.pipeline.content import Content


def join_contents(parts: Sequence[Content]) -> Content:
    pages = [page for part in parts for page in part.pages]
    warnings = dict.fromkeys(warning for part in parts for warning in part.warnings)
    return parts[0]._replace(pages=pages, warnings=in_page_order(warnings))


def in_page_order(warnings: Iterable[PdfWarning]) -> list[PdfWarning]:
    """Those of the whole document come first. The order in which pages were read must not show."""
    return sorted(warnings, key=lambda warning: -1 if warning.page_number is None else warning.page_number)
