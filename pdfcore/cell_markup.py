"""The runs of a table's cell as Markdown and as HTML."""

import re
from collections.abc import Callable, Sequence
from itertools import compress, groupby

from pdfcore._native._objects import find_words
from pdfcore._patterns import LazyPattern
from pdfcore.escaping import escape_html, escape_markdown, escape_paragraph
from pdfcore.inline import safe_link, write_runs, write_target
from pdfcore.runs import PLAIN_SCRIPTS, Run, merged, text_of

# The signs without which a cell's line needs no escape, and what stands before and after bold text.
MARKDOWN_MARKUP = "*_~`<\\$&]|", "**", "**"
HTML_MARKUP = "&<>$", "<b>", "</b>"

_SIGN = LazyPattern(f"[{re.escape(MARKDOWN_MARKUP[0])}\n]")
_TAGS = ("b", "i", "code", "del", "sup", "sub")  # in the order of a run's fields
_PIPES = LazyPattern(r"(\\)?\|(?=(\w)?)")
_BOLD = Run("", bold=True)[1:]
_PLAIN = Run("")[1:-1]
_new = tuple.__new__  # four times as quick as calling a record's class


def respaced(runs: Sequence[Run], text: str) -> Sequence[Run]:
    """The runs with the white space of `text`, which differs from theirs in nothing else."""
    if len(runs) == 1:
        return [_with_text(runs[0], text)]
    pieces: list[Run] = []
    end = 0
    for run in runs:
        if not (place := find_words(text, run.text, end)):
            continue
        if gap := text[end : place[0]]:
            is_inside = pieces and pieces[-1][1:] == run[1:]
            pieces.append(_new(Run, (gap, *run[1:]) if is_inside else (gap, *_PLAIN, _shared_link(pieces, run))))
        end = place[1]
        pieces.append(_with_text(run, text[place[0] : end]))
    return merged([*pieces, Run(text[end:])]) or [Run(text)]


def _with_text(run: Run, text: str) -> Run:
    if text == run.text:
        return run
    return _new(Run, (text, *run[1:])) if type(run) is Run else run._replace(text=text)


def _shared_link(before: Sequence[Run], run: Run) -> str | None:
    return run.link if before and before[-1].link == run.link else None


def without_bold(runs: Sequence[Run]) -> tuple[Run, ...]:
    if len(runs) == 1 and not any(runs[0][2:]) and not runs[0].latex:
        return ()
    return merged([run._replace(bold=False) if run.bold else run for run in runs])


def _bold_text(runs: Sequence[Run]) -> str:
    """The text of a cell that is bold and nothing else, as most with a style are; otherwise empty."""
    text = runs[0].text
    return text if len(runs) == 1 and runs[0][1:] == _BOLD and text == text.strip() and not runs[0].latex else ""


def _in_cell(markdown: str) -> str:
    return markdown.replace("|", "\\|").replace("\n", "<br>")


def text_as_markdown(text: str) -> str:
    """Writes plain text for a pipe table."""
    if not _SIGN.search(text):
        return text
    return _in_cell(escape_markdown(text) if "\n" in text else escape_paragraph(text))


def runs_as_markdown(runs: Sequence[Run]) -> str:
    """Writes runs for a pipe table. Parsers differ on a pipe or a line's end in code, so such code is plain text."""
    if text := _bold_text(runs):
        return _in_cell(f"**{escape_markdown(text)}**") if _SIGN.search(text) else f"**{text}**"
    return _in_cell(write_runs([_for_pipes(run) if run.code or run.latex else run for run in runs]))


def latex_in_cell(latex: str) -> str:
    """The same LaTeX for a table: without the pipes that would end a cell, and with short signs, as in α ≤ 1."""
    from pdfcore.tex import with_characters

    return _PIPES.sub(
        lambda found: (r"\Vert" if found[1] else r"\vert") + (" " if found[2] else ""), with_characters(latex)
    )


def _for_pipes(run: Run) -> Run:
    if run.latex:
        return run._replace(latex=latex_in_cell(run.latex))  # type: ignore[call-arg]  # see `FormulaRun`
    return run._replace(code=False) if "|" in run.text or "\n" in run.text else run


def runs_as_html(runs: Sequence[Run], escape: Callable[[str], str]) -> str:
    """Writes runs as the content of an element. Only addresses of the web and of mail become links."""
    if text := _bold_text(runs):
        return f"<b>{escape(text)}</b>".replace("\n", "<br>")
    written = ""
    for link, group in groupby(runs, key=safe_link):
        members = list(group)
        label = "".join([_tagged(run, escape) for run in members])
        is_blank = text_of(members).isspace()
        written += f'<a href="{escape(write_target(link))}">{label}</a>' if link and not is_blank else label
    return written.replace("\n", "<br>")


def _tagged(run: Run, escape: Callable[[str], str]) -> str:
    text = escape(run.text.translate(PLAIN_SCRIPTS) if run.superscript or run.subscript else run.text)
    if run.latex:
        text = f"${escape_html(latex_in_cell(run.latex))}$"
    if not (core := text.strip()):
        return text
    before, _, after = text.partition(core)
    for tag in compress(_TAGS, run[1:7]):
        core = f"<{tag}>{core}</{tag}>"
    return before + core + after
