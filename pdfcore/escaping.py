"""Keeps a document's text from being taken for markup, or for a spreadsheet's formula."""

import re

_PAIRED_SIGNS = "*_~`<"
_MARKUP_SIGNS = _PAIRED_SIGNS + "\\$&]"
# It starts with one set of characters, which lets the search skip plain text quickly. The text may be a piece of a
# paragraph, so anything may stand beyond its ends.
_INLINE_MARKUP = re.compile(
    r"""[*_~`<\\$&\]] (?:
        (?<=[`$])
        | (?<=\]) \(                              # the address of a link
        | (?<=\*) \** | (?<=_) _* | (?<=~) ~*     # a run of delimiters
        | (?<=\\) (?![^\W_])
        | (?<=<) (?= [A-Za-z/!?] | [^\s<>@]*+@ | \Z )  # a tag or an autolink
        | (?<=&) (?=\#?\w+;)
    )""",
    re.VERBOSE,
)
# For each delimiter: a run that may open, and then one that may close. An underscore does neither inside a word.
_PAIRS = {
    "*": r"(?>.*?\*[^ *]).*?(?<![ *])\*",
    "~": r"(?>.*?~[^ ~]).*?(?<![ ~])~",
    "_": r"(?>.*?(?<!\w)_++[^ ]).*?(?<![ _])_++(?!\w)",
    "`": r"(?>.*?`[^`]).*?`",
    "<": r"(?>.*?<).*?>|(?:.*?[\r\n])??[^\S\r\n]*+<",  # at the start of a line, a tag needs no end
}
_BLOCK_MARKUP = re.compile(
    r"""\d{1,9} (?=[.)](?:\s|$))
    | (?= > | \#{1,6}(?:\s|$) | [-+*](?:\s|$) | [-=:|][-=:|\s]*$
        | \[ (?: [ xX]\] | (?:\\.|[^\]\\])* (?:\]:|$) )  # a task's box, or the definition of a link
    )""",
    re.VERBOSE,
)
_RULE_OR_FENCE = re.compile(r"(?:\*\s*){3,}$|(?:_\s*){3,}$|~{3,}|`{3,}+(?=[^`]*$)")
_HTML_SIGN = re.compile("[&<>$]")
_FORMULA_STARTS = frozenset("=+-@＝＋－＠")
# A signed number, with a currency or a per cent sign, or dashes that stand for "none".
_HARMLESS = re.compile(r"[-+] ?[$€£¥]?[\d.,][\d.,' \u00a0\u202f]*(?:[eE][-+]?\d+)? ?[%‰$€£¥]?|-+|\+")


def may_be_markup(text: str) -> bool:
    """Whether any of the text may need :func:`escape_markdown`. On a paragraph it is quicker than a pattern."""
    return any(map(text.__contains__, _MARKUP_SIGNS))


def unpaired_signs(paragraph: str) -> str:
    """The signs that are markup only in pairs, and have none in this whole paragraph of plain text."""
    return "".join(
        [sign for sign in _PAIRED_SIGNS if sign in paragraph and not re.match(_PAIRS[sign], paragraph, re.DOTALL)]
    )


def _escaped(signs: str) -> str:
    return "".join([sign if sign.isspace() else "\\" + sign for sign in signs])


def escape_markdown(text: str, harmless: str = "") -> str:
    """Escapes text so that it reads the same after a Markdown parser, anywhere but at the start of a line or in a cell.

    The signs in `harmless` are left as they are. A dollar sign is always escaped, as renderers differ on what opens a
    formula.
    """

    def escape(found: re.Match[str]) -> str:
        signs, (start, end) = found[0], found.span()
        if signs[0] in harmless:
            return signs
        if signs == "](":
            return "]\\("
        if signs[0] in "*_~" and start and end < len(text):
            around = text[start - 1] + text[end]
            if around == "  " or (signs[0] == "_" and around.isalnum()):
                return signs
        return _escaped(signs)

    return _INLINE_MARKUP.sub(escape, text)


def escape_paragraph(text: str) -> str:
    """Escapes the whole text of a paragraph or a cell, in which a sign without its pair is no markup."""
    if not (found := _INLINE_MARKUP.search(text)):
        return text
    if found[0] == "$" and not _INLINE_MARKUP.search(text, found.end()):  # a price
        return text.replace("$", "\\$")
    return escape_markdown(text, unpaired_signs(text))


def escape_label(text: str) -> str:
    """Escapes text that stands between the brackets of a link or an image, and puts it on one line."""
    return re.sub(r"[\[\]]", r"\\\g<0>", escape_markdown(re.sub(r"[\r\n]", " ", text), "]"))


def escape_line_start(line: str) -> str:
    """Keeps a line of inline Markdown from starting a heading, list, quotation, rule, fence or table."""
    if line[:1].isalpha():
        return line
    if found := _RULE_OR_FENCE.match(line):
        return _escaped(found[0]) + line[found.end() :]
    found = _BLOCK_MARKUP.match(line)
    return f"{found[0]}\\{line[found.end() :]}" if found else line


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
