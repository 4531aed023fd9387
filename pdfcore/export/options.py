"""The switches that `to_markdown`, `convert` and their kin share."""

import os
from typing import NamedTuple, TypedDict

from pdfcore.analysis.settings import Settings


class Options(NamedTuple):
    """Pass these by name to :func:`convert` and :func:`to_markdown`."""

    heading_ratio: float = Settings().heading_ratio
    """How much larger than the body a line must be to be a heading by its size alone; 0 finds no headings."""
    tables: bool = True
    """Whether tables are looked for. Without it their text is read as paragraphs."""
    furniture: bool = False
    """Whether running headers, footers and page numbers are written."""
    hidden_text: bool = False
    """Whether text that the page does not show is written. The OCR layer of a scan always is."""
    page_separators: bool = False
    """Whether ``---`` stands between pages."""
    paged: bool = False
    """Whether LibreOffice lays out Office files, which gives them pages and word boxes."""
    figures: bool = True
    """Whether figures are marked."""
    image_folder: str | os.PathLike[str] | None = None
    """Where the pictures of figures are written. Without it a figure is a comment."""

    def validate(self) -> None:
        """Raises :class:`ValueError` for a value out of range."""
        if not (self.heading_ratio == 0 or self.heading_ratio >= 1):
            raise ValueError(f"heading_ratio must be 0, or 1 or more, not {self.heading_ratio!r}")


class OptionArguments(TypedDict, total=False):
    """The fields of :class:`Options`, for type checkers."""

    heading_ratio: float
    tables: bool
    furniture: bool
    hidden_text: bool
    page_separators: bool
    paged: bool
    figures: bool
    image_folder: str | os.PathLike[str] | None
