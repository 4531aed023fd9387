"""What reading a source gives, before it is written."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pdfcore.blocks import Block
from pdfcore.errors import PdfWarning
from pdfcore.layout.blocks.levels import HeadingCue
from pdfcore.ocr.verdict import PageVerdict
from pdfcore.pipeline.source_map import PackedWords
from pdfcore.provenance import NATIVE, Provenance
from pdfcore.records import FontCoverage


class PageContent(NamedTuple):
    """One page, slide or sheet. It does not depend on which other pages are read, so workers may share a document."""

    page_number: int
    blocks: Sequence[Block]
    words: PackedWords | None = None
    cues: Sequence[HeadingCue] = ()
    """One for each heading, if their levels are still to be settled against those of other pages."""
    has_columns: bool = False
    cmap_gaps: Sequence[FontCoverage] = ()
    verdict: PageVerdict | None = None
    """``None`` for formats that have no scans."""
    provenance: Provenance = NATIVE

    @property
    def needs_ocr(self) -> bool:
        return self.verdict is not None and self.verdict.needs_ocr


class Content(NamedTuple):
    pages: Sequence[PageContent]
    metadata: Mapping[str, Any]
    warnings: Sequence[PdfWarning] = ()
