"""Whole documents as text, Markdown and chunks."""

from pdfcore.export.chunks import Chunk, ChunkBox, Chunker, chunk, estimate_tokens
from pdfcore.export.classification import classify
from pdfcore.export.conversion import convert, to_markdown
from pdfcore.export.text import to_text
from pdfcore.pipeline.options import Options
from pdfcore.pipeline.result import PageResult, Placement, Result, Stats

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
]
