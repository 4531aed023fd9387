"""Whole documents as text, Markdown and chunks. Each writer loads on first use."""

from typing import TYPE_CHECKING

from pdfcore._lazy import lazy_names

__all__ = [
    "Chunk",
    "ChunkBox",
    "Chunker",
    "Options",
    "PageResult",
    "Placement",
    "Result",
    "Stats",
    "chunk",
    "classify",
    "convert",
    "estimate_tokens",
    "to_markdown",
    "to_text",
    "write_workbook",
]

if TYPE_CHECKING:
    from pdfcore.export.chunks import Chunk, ChunkBox, Chunker, chunk, estimate_tokens
    from pdfcore.export.classification import classify
    from pdfcore.export.conversion import convert, to_markdown
    from pdfcore.export.text import to_text
    from pdfcore.export.workbook import write_workbook
    from pdfcore.pipeline.options import Options
    from pdfcore.pipeline.result import PageResult, Placement, Result, Stats
else:
    __getattr__, __dir__ = lazy_names(
        globals(),
        {
            "pdfcore.export.chunks": ["Chunk", "ChunkBox", "Chunker", "chunk", "estimate_tokens"],
            "pdfcore.export.classification": ["classify"],
            "pdfcore.export.conversion": ["convert", "to_markdown"],
            "pdfcore.export.text": ["to_text"],
            "pdfcore.export.workbook": ["write_workbook"],
            "pdfcore.pipeline.options": ["Options"],
            "pdfcore.pipeline.result": ["PageResult", "Placement", "Result", "Stats"],
        },
    )
