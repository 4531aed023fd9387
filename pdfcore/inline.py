"""The runs of a block or a cell as inline Markdown."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress

from pdfcore.delimiters import Span, settle_delimiters
from pdfcore.escaping import escape_label, escape_markdown, escape_paragraph, may_be_markup
from pdfcore.limits import LONGEST_ADDRESS
from pdfcore.runs import PLAIN_SCRIPTS, Run, text_of

_SAFE_SCHEME = re.compile(r"https?://|mailto:", re.IGNORECASE)
# Punctuation at the end of an address belongs to the sentence, and a bracket only to the address that opened it.
_BARE_URL = re.compile(r"(https?://(?:[!#-&*-;=?-Z_a-z~]|\([!#-&*-;=?-Z_a-z~]*\))+(?<![.,;:!?*]))")
_UNSAFE_IN_TARGET = re.compile(r"[\x00-\x20\x7f<>()\\`\"|]|&(?=#?\w+;)|\s")
_LONG_TEXT = 100  # characters, from which a look for signs pays
_BACKTICKS = re.compile(r"`+")
_AFTER_DELIMITER = frozenset(" .,;:)")
_TAGS = {"<sup>": "</sup>", "<sub>": "</sub>"}

# A stretch of text without white space at its ends: the space before it, the text, its marks from the outermost, and
# whether it is code, or the Markdown of a formula. A mark is what opens it, and for a link "[" and the address.
_Stretch = tuple[str, str, tuple[str, ...], bool | str]


def longest_backticks(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text))) if "`" in text else 0


def write_target(address: str) -> str:
    """Escapes an address for use as the destination of a link."""
    return _UNSAFE_IN_TARGET.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), address)


def safe_link(run: Run) -> str | None:
    """The run's address if it is one of the web or of mail. Others could run a script or open a file."""
    return run.link if run.link and len(run.link) <= LONGEST_ADDRESS and _SAFE_SCHEME.match(run.link) else None


@lru_cache(maxsize=16)  # one link may lie over many blocks
def write_destination(address: str) -> str:
    """What follows the label of a link or an image."""
    return "](" + write_target(address).replace("$", "\\$") + ")"


def _write_address(address: str) -> str:
    return f"[{escape_label(address)}{write_destination(address)}" if "$" in address else f"<{address}>"


def _write_piece(text: str, harmless: str = "") -> str:
    """Writes some of a paragraph's text, with its web addresses as links."""
    if "://" not in text:
        return escape_markdown(text, harmless)
    written = ""
    for index, piece in enumerate(_BARE_URL.split(text)):
        written = _with_link(written, _write_address(piece)) if index % 2 else written + escape_markdown(piece)
    return written


def _with_link(before: str, link: str) -> str:
    is_image = before.endswith("!") and link[0] == "["
    return f"{before[:-1]}\\!{link}" if is_image else before + link


def write_text(text: str, is_whole: bool = True) -> str:
    """Writes plain text. Unless it `is_whole`, other text will join it in one paragraph."""
    if "://" in text or not is_whole:
        return _write_piece(text)
    return escape_paragraph(text) if len(text) < _LONG_TEXT or may_be_markup(text) else text


def _write_code(text: str) -> str:
    text = text.replace("\n", " ")
    if "`" not in text:
        return f"`{text}`"
    fence = "`" * (longest_backticks(text) + 1)
    return f"{fence} {text} {fence}"


@cache
def _marks(bold: bool, italic: bool, strikeout: bool, superscript: bool, subscript: bool) -> tuple[str, ...]:
    flags = superscript, subscript and not superscript, strikeout, bold, italic
    return tuple(compress(("<sup>", "<sub>", "~~", "**", "*"), flags))


def _stretches(runs: Sequence[Run]) -> list[_Stretch]:
    """Parts the runs from their white space, which no mark may start or end with. The last stretch has no text."""
    stretches = []
    space = ""
    for run in runs:
        text, bold, italic, code, strikeout, superscript, subscript, link = run
        if not (core := text.strip()):
            space += text
            continue
        before, _, after = text.partition(core) if len(core) < len(text) else ("", "", "")
        marks = _marks(bold, italic, strikeout, superscript, subscript)
        if link and safe_link(run):
            marks = (f"[{link}", *marks)
        if superscript or subscript:
            core = core.translate(PLAIN_SCRIPTS)
        stretches.append((space + before, core, marks, code if type(run) is Run or not run.latex else f"${run.latex}$"))
        space = after
    stretches.append(("", "", (), False))
    return stretches


def _reach(stretches: list[_Stretch], start: int, mark: str, stop: int) -> int:
    """Returns the index of the first stretch from `start` on that lacks the mark, or else `stop`."""
    while start < stop and mark in stretches[start][2]:
        start += 1
    return start


class _RunWriter:
    """Writes stretches as nested marks. Neighbours share the marks that they have in common."""

    _FARTHEST = 50  # stretches that are looked at, to tell which of two marks lasts longer

    def __init__(self, stretches: list[_Stretch], harmless: str | None) -> None:
        self._stretches = stretches
        self._harmless = harmless  # the signs that need no escape; None if none does
        self._pieces = [" "]
        self._open: list[tuple[str, int]] = []  # each mark, with its place in the pieces
        self._spans: list[Span] = []
        self._in_link = False
        self._formula = ""  # the last that was written

    def write(self) -> str:
        pending, last_marks, was_code = "", tuple[str, ...](), False
        for index, (space, text, marks, is_code) in enumerate(self._stretches):
            formula = "" if isinstance(is_code, bool) else is_code
            if marks == last_marks and is_code == was_code and text and not formula:
                pending += space + text
                continue
            kept = self._kept(index, marks, last_marks) if self._open else 0
            if was_code or kept < len(self._open):
                self._add_text(pending, was_code)
                self._close(kept)
                pending = ""
            pending += space
            if is_code or kept < len(marks):
                self._add_text(pending, False)
                self._open_marks(index, marks)
                pending = ""
            if formula:
                self._add_formula(formula)
            else:
                pending += text
            last_marks, was_code = marks, is_code is True
        self._add_text(pending, False)
        self._pieces.append(" ")
        settle_delimiters(self._pieces, self._spans)
        return "".join(self._pieces[1:-1])

    def _kept(self, index: int, marks: tuple[str, ...], last_marks: tuple[str, ...]) -> int:
        """Returns how many of the open marks stay open. A mark that ends inside a link must not hold its start."""
        if not marks:
            return 0
        kept = next((depth for depth, (mark, _) in enumerate(self._open) if mark not in marks), len(self._open))
        if marks[0][0] == "[" and marks[0] != last_marks[0]:
            end = _reach(self._stretches, index, marks[0], len(self._stretches))
            ends_inside = (_reach(self._stretches, index, mark, end) < end for mark, _ in self._open[:kept])
            kept = next(compress(range(kept), ends_inside), kept)
        return kept

    def _add_text(self, text: str, is_code: bool) -> None:
        if is_code and self._in_link and "]" in text:  # at the start of a line, a code span could define a link
            self._pieces.append(f"<code>{escape_label(text)}</code>")
        elif is_code:
            self._pieces.append(_write_code(text))
        elif self._in_link and text:
            self._pieces.append(escape_label(text))
        elif text:
            if text[0].isdigit() and self._pieces[-1] is self._formula:  # or the formula's "$" would be a price's
                self._pieces.append("<!---->")
            self._pieces.append(text if self._harmless is None else _write_piece(text, self._harmless))

    def _add_formula(self, formula: str) -> None:
        if self._pieces[-1][-1] == "$":
            self._pieces.append("<!---->")
        self._pieces.append(formula)
        self._formula = formula

    def _open_marks(self, index: int, marks: tuple[str, ...]) -> None:
        """Opens the marks that are not open: a link first, and then the one that lasts longest."""
        new = [mark for mark in marks if mark not in dict(self._open)] if self._open else [*marks]
        if len(new) > 1:
            stop = min(index + self._FARTHEST, len(self._stretches))
            new.sort(key=lambda mark: (mark[0] != "[", -_reach(self._stretches, index, mark, stop)))
        for mark in new:
            if mark[0] == "[":
                self._in_link = True
                self._pieces[-1] = _with_link(self._pieces[-1], "[")[:-1]
            self._open.append((mark, len(self._pieces)))
            self._pieces.append("[" if mark[0] == "[" else mark)

    def _close(self, kept: int) -> None:
        pieces = self._pieces
        while len(self._open) > kept:
            mark, start = self._open.pop()
            if mark[0] == "[":
                self._in_link = False
                if pieces[start + 1 :] == [escape_label(address := mark[1:])] and _BARE_URL.fullmatch(address):
                    pieces[start:] = [_write_address(address)]
                else:
                    pieces.append(write_destination(address))
            elif mark in _TAGS:
                pieces.append(_TAGS[mark])
            else:
                self._spans.append((start, len(pieces)))
                pieces.append(mark)


def _lone_signs(text: str, runs: Sequence[Run]) -> str:
    """The delimiters that the text has only once, and that none of its styles or formulas is written with."""
    lone = {sign for sign in "*_~`" if text.count(sign) == 1}
    for run in runs if lone else ():
        lone.difference_update(compress("**`~", run[1:5]), run.latex or "")
    return "".join(lone)


def _write_apart(runs: Sequence[Run]) -> str | None:
    """Writes runs that need no escape and whose delimiters stand between spaces, as most do. None if these do not."""
    written = ""
    is_free, must_part = True, False  # a delimiter may open here; one has just closed
    styled = raised = False  # the last run that has text
    for run in runs:
        text, bold, italic, code, strikeout, superscript, subscript, link = run
        if code or strikeout or subscript or link or type(run) is not Run:
            return None
        if must_part and text[:1] not in _AFTER_DELIMITER:
            return None
        core = text.strip()
        if core and superscript:
            if raised or bold or italic:
                return None
            text = text.replace(core, f"<sup>{core.translate(PLAIN_SCRIPTS)}</sup>", 1)
        elif core and (bold or italic):
            if styled or not (is_free or text[0] == " "):
                return None
            delimiter = "*" * (2 * bold + italic)
            text = text.replace(core, f"{delimiter}{core}{delimiter}", 1)
        if core:
            styled, raised = bold or italic, superscript
        is_free, must_part = text[-1:] == " ", styled and text[-1:] != " " and not text.isspace()
        written += text
    return written


def write_runs(runs: Sequence[Run], is_whole: bool = True) -> str:
    """Writes runs as inline Markdown. Only addresses of the web and of mail become links."""
    text = text_of(runs)
    harmless = None
    if "://" in text or may_be_markup(text):
        harmless = _lone_signs(text, runs) if is_whole else ""
    elif (written := _write_apart(runs)) is not None:
        return written
    return _RunWriter(_stretches(runs), harmless).write()
