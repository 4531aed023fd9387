"""Where the text of a converted page came from."""

from typing import Literal, NamedTuple

from pdfcore.errors import PdfWarning


class Timings(NamedTuple):
    """Seconds spent on the OCR of one page; all 0 for a page that had none."""

    render: float = 0.0
    ocr: float = 0.0
    """In the engine, or in the fallback."""
    assembly: float = 0.0
    """Straightening the picture, measuring its lines and merging their words with the page's."""


class Provenance(NamedTuple):
    """How one page was read."""

    source: Literal["native", "ocr", "fused"] = "native"
    """``fused`` is the page's own text together with words from OCR."""
    engine: str | None = None
    model: str | None = None
    dpi: float | None = None
    confidence: float | None = None
    """The mean over the characters from OCR, from 0 to 1; ``None`` if there are none."""
    timings: Timings = Timings()
    warnings: tuple[PdfWarning, ...] = ()
    fallback_recommended: bool = False
    """The page needs OCR and had none, or OCR failed, or it is unsure: a heavier tool may do better."""


NATIVE = Provenance()
