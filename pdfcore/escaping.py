"""Keeps a document's text from being taken for markup, or for a spreadsheet's formula."""

# Those for Markdown are described in csrc/python/escaping.h.
from pdfcore._native._objects import escape_label as escape_label
from pdfcore._native._objects import escape_line_start as escape_line_start
from pdfcore._native._objects import escape_markdown as escape_markdown
from pdfcore._native._objects import escape_paragraph as escape_paragraph
from pdfcore._patterns import LazyPattern

_HTML_SIGN = LazyPattern("[&<>$]")
_FORMULA_STARTS = frozenset("=+-@＝＋－＠")
# A signed number, with a currency or a per cent sign, or dashes that stand for "none".
_HARMLESS = LazyPattern(r"[-+] ?[$€£¥]?[\d.,][\d.,' \u00a0\u202f]*(?:[eE][-+]?\d+)? ?[%‰$€£¥]?|-+|\+")


def escape_html(text: str) -> str:
    """Escapes the content of an element. The standard ``html`` module would load its table of entities."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def escape_html_block(text: str) -> str:
    """The same for HTML inside Markdown, where a dollar sign may open a formula and a backslash escapes nothing."""
    return escape_html(text).replace("$", "&#36;") if _HTML_SIGN.search(text) else text


def escape_formula(text: str) -> str:
    """Puts an apostrophe before what a spreadsheet would run. A negative number stays a number."""
    bare = text.strip()
    return f"'{text}" if bare[:1] in _FORMULA_STARTS and not _HARMLESS.fullmatch(bare) else text
