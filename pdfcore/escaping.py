"""Keeps a document's text from being taken for markup, or for a spreadsheet's formula."""

import re

_MARKUP_SIGNS = "\\`*[]|~_<&"
# It starts with one set of characters, which lets the search skip plain text quickly.
_INLINE_MARKUP = re.compile(
    rf"""[{re.escape(_MARKUP_SIGNS)}] (?:
        (?<![_<&])
        | (?<=_) (?: (?<![^\W_]_) | (?![^\W_]) )  # between two letters it cannot start or end emphasis
        | (?<=<) (?= [^\s\d=] | [^\s<>]*@ )       # a tag or an autolink; a mail address may start with anything
        | (?<=&) (?=\#?\w+;)
    )""",
    re.VERBOSE,
)
_BLOCK_MARKUP = re.compile(r"\d{1,9}(?=[.)](?:\s|$))|(?=>|\#{1,6}(?:\s|$)|[-+](?:\s|$)|[-=:][-=:\s]*$)")
_FORMULA_STARTS = frozenset("=+-@＝＋－＠")
# A signed number, with a currency or a per cent sign, or dashes that stand for "none".
_HARMLESS = re.compile(r"[-+] ?[$€£¥]?[\d.,][\d.,' \u00a0\u202f]*(?:[eE][-+]?\d+)? ?[%‰$€£¥]?|-+|\+")


def may_be_markup(text: str) -> bool:
    """Whether any of the text may need :func:`escape_markdown`. On a paragraph it is quicker than a pattern."""
    return any(map(text.__contains__, _MARKUP_SIGNS))


def _with_backslash(found: re.Match[str]) -> str:
    return "\\" + found[0]


def escape_markdown(text: str) -> str:
    """Escapes text so that it reads the same after a Markdown parser, anywhere but at the start of a line."""
    return _INLINE_MARKUP.sub(_with_backslash, text)


def escape_line_start(line: str) -> str:
    """Keeps a line that :func:`escape_markdown` gave from starting a heading, list, quotation or rule."""
    if line[:1].isalpha():
        return line
    found = _BLOCK_MARKUP.match(line)
    return f"{found[0]}\\{line[found.end() :]}" if found else line


def escape_html(text: str) -> str:
    """Escapes the content of an element. The standard ``html`` module would load its table of entities."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def escape_formula(text: str) -> str:
    """Puts an apostrophe before what a spreadsheet would run. A negative number stays a number."""
    bare = text.strip()
    return f"'{text}" if bare[:1] in _FORMULA_STARTS and not _HARMLESS.fullmatch(bare) else text
