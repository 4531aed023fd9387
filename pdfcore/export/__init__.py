"""Whole documents as text, Markdown and chunks."""

from pdfcore.export.conversion import convert, to_markdown
from pdfcore.export.options import Options
from pdfcore.export.result import PageResult, Placement, Result, Stats
from pdfcore.export.text import to_text

__all__ = ["Options", "PageResult", "Placement", "Result", "Stats", "convert", "to_markdown", "to_text"]
