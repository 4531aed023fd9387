"""What several workers have read of one PDF, as one reader would have it."""

from collections.abc import Sequence

from pdfcore.export.content import Content


def join_contents(parts: Sequence[Content]) -> Content:
    pages = [page for part in parts for page in part.pages]
    warnings = dict.fromkeys(warning for part in parts for warning in part.warnings)
    return parts[0]._replace(pages=pages, warnings=list(warnings))
