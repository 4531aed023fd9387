"""The one place where a page that is being converted becomes PageData."""

from typing import Any, NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.export.options import Options
from pdfcore.page import Page


class PageInput(NamedTuple):
    data: PageData
    needs_ocr: bool = False
    provenance: Any = None


def read_page(page: Page, parts: int, options: Options) -> PageInput:
    """Called once for each page that was asked for, though not in their order."""
    return PageInput(page._read(parts))
