"""Takes the marks off a piece of our Markdown. It may start or end anywhere, so no mark needs its pair."""

import re
from collections.abc import Callable

from pdfcore._patterns import LazyPattern

_MARK = LazyPattern(
    r"""\\(?P<escaped>[!-/:-@\[-`{-~])
    | (?P<dollars>\$\$?) (?P<latex>(?:\\.|[^$\\])+) (?P=dollars) (?!\d)
    | <(?P<address>https?://[^\s<>]*)> | <(?=https?://)
    | &(?P<entity>amp|lt|gt|\#36);
    | (?:^|(?<=\s)) -\ \[(?P<task>[x\ ])\]
    | (?P<space>
        <!--.*?(?:-->|\Z) | \A[^<]*?--> | \A(?:\ ?\w+span="\d+")+> | <t[dh](?:\ \w+span="\d+")*\Z
        | !\[(?:\\.|[^\]\\])*\]\([^)]*\) | </?(?:br|table|tr|td|th)(?:\ \w+span="\d+")*>
        | ^[ |:-]*-{3,}[ |:-]*$ | \|(?:\ ?:?-{3,}:?\ ?\|)+ | \|
        | (?:^|(?<=\s)) (?:\#{1,6}|-) (?=\s) | ^\ *(?:\#{1,6}|-)\Z )
    | \]\((?:\\.|[^)\s])*\)? | </?(?:a|b|i|code|del|sup|sub)(?:\ href="[^"]*")?>
    | (?P<product>(?<=\d)\*(?=\d)) | [*`\[\]] | ~~""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "#36": "$"}


def _characters(latex: str) -> str:
    from pdfcore.tex import as_characters

    return as_characters(latex)


def without_marks(markdown: str, formula_text: Callable[[str], str | None] | None = None) -> str:
    """Returns the text. `formula_text` gives the characters of a formula that the document is known to have."""

    def text_of(mark: re.Match[str]) -> str:
        if latex := mark["latex"]:
            return (formula_text and formula_text(latex)) or _characters(latex)
        if mark["space"]:
            return "" if mark["space"] == "<!---->" else " "
        if mark["task"]:
            return "☑" if mark["task"] == "x" else "☐"
        return mark["escaped"] or mark["address"] or mark["product"] or _ENTITIES.get(mark["entity"], "")

    return _MARK.sub(text_of, markdown)
