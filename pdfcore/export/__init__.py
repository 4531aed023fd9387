"""Whole documents as text."""

from pdfcore.export.text import to_text

__all__ = ["to_text"]
