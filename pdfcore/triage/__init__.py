"""Tells which pages need OCR, without rendering a page or decoding an image."""

from pdfcore.triage.classification import Classification
from pdfcore.triage.verdict import PageVerdict

__all__ = ["Classification", "PageVerdict"]
