"""What reading a source gives, before it is written."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pdfcore.errors import PdfWarning
from pdfcore.ocr.verdict import PageVerdict
from pdfcore.provenance import NATIVE, Provenance
from pdfcore.records import FontCoverage

if TYPE_CHECKING:
    from pdfcore.blocks import Block
    from pdfcore.layout.blocks.levels import HeadingCue
    from pdfcore.layout.tables.joining import PageParts
    from pdfcore.pipeline.source_map import PackedWords


class PageContent(NamedTuple):
    """One page, slide or sheet. It does not depend on which other pages are read, so workers may share a document."""

    page_number: int
    blocks: "Sequence[Block]"
    text: str = ""
    """The plain text, if that was asked for in place of blocks."""
    words: "PackedWords | None" = None
    cues: "Sequence[HeadingCue]" = ()
    """One for each heading, if their levels are still to be settled against those of other pages."""
    has_columns: bool = False
    cmap_gaps: Sequence[FontCoverage] = ()
    verdict: PageVerdict | None = None
    """``None`` for formats that have no scans."""
    provenance: Provenance = NATIVE
    table_parts: "PageParts | None" = None
    """What tells whether its tables run on from the page before, or to the next."""

    @property
    def needs_ocr(self) -> bool:
        return self.verdict is not None and self.verdict.needs_ocr


class Content(NamedTuple):
    """The pages that were read. `metadata` has at least the document's `page_count`."""

    pages: Sequence[PageContent]
    metadata: Mapping[str, Any]
    warnings: Sequence[PdfWarning] = ()

    @property
    def text(self) -> str:
        """The plain text, with a blank line between pages."""
        return "\n\n".join([page.text for page in self.pages if page.text])
