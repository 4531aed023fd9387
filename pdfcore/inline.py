"""The runs of a block or a cell as inline Markdown."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter

from pdfcore.escaping import escape_markdown, may_be_markup
from pdfcore.runs import PLAIN_SCRIPTS, Run

_SAFE_SCHEME = re.compile(r"https?://|mailto:", re.IGNORECASE)
# Punctuation at the end of an address belongs to the sentence, and a bracket only to the address that opened it.
_BARE_URL = re.compile(r"(https?://(?:[!#-&*-;=?-Z_a-z~]|\([!#-&*-;=?-Z_a-z~]*\))+(?<![.,;:!?*]))")
_UNSAFE_IN_TARGET = re.compile(r"[\x00-\x20\x7f<>()\\`\"|]|&(?=#?\w+;)|\s")
_TEXT, _LINK = attrgetter("text"), attrgetter("link")
_LONG_TEXT = 100  # characters, from which a look for signs pays
_BACKTICKS = re.compile(r"`+")
# Beside these, a delimiter opens or closes whatever stands on its other side.
_BOUNDARIES = frozenset(" \n\t.,;:!?()/'\"-“”‘’–—")
_DELIMITERS = ("", "**", "*", "***")
_TAGS = (("", ""), ("<b>", "</b>"), ("<i>", "</i>"), ("<b><i>", "</i></b>"))


def longest_backticks(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text))) if "`" in text else 0


def write_target(address: str) -> str:
    """Escapes an address for use as the destination of a link."""
    return _UNSAFE_IN_TARGET.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), address)


def safe_link(run: Run) -> str | None:
    """The run's address if it is one of the web or of mail. Others could run a script or open a file."""
    return run.link if run.link and _SAFE_SCHEME.match(run.link) else None


def write_text(text: str) -> str:
    """Plain text, with its web addresses as links."""
    if "://" not in text:
        return escape_markdown(text) if len(text) < _LONG_TEXT or may_be_markup(text) else text
    pieces = _BARE_URL.split(text)
    return "".join([f"<{piece}>" if index % 2 else escape_markdown(piece) for index, piece in enumerate(pieces)])


def _write_code(text: str) -> str:
    text = text.replace("\n", " ")
    if "`" not in text:
        return f"`{text}`"
    fence = "`" * (longest_backticks(text) + 1)
    return f"{fence} {text} {fence}"


def _is_free(inner: str, outer: str) -> bool:
    """Whether a delimiter between these characters flanks the inner one, as CommonMark requires."""
    return not outer or outer in _BOUNDARIES or (inner.isalnum() and outer.isalnum())


def _write_styles(runs: Sequence[Run], write_plain: Callable[[str], str]) -> str:
    written = ""
    plain = ""  # gathered, since whether a character is markup may depend on the next run
    last = len(runs) - 1
    for index, (text, bold, italic, code, strikeout, superscript, subscript, _) in enumerate(runs):
        if not (code or italic or bold or superscript or subscript or strikeout) or not (core := text.strip()):
            plain += text
            continue
        space_after = ""
        if len(core) < len(text):
            space_before, _, space_after = text.partition(core)
            plain += space_before
        written += write_plain(plain)
        if superscript or subscript:
            core = core.translate(PLAIN_SCRIPTS)
        if code:
            core = f"<!---->{_write_code(core)}" if written[-1:] == "`" else _write_code(core)
        else:
            core = write_plain(core)
        if strikeout or bold or italic:
            before, after = written[-1:], space_after[:1]
            if not after and index < last:
                following = runs[index + 1]
                after = "*" if any(following[1:7]) and following.text[:1] != " " else following.text[:1] or "*"
            if superscript or subscript:
                before = after = "*" if not core.isalnum() else "a"
            emphasis = bold + 2 * italic
            if _is_free(core[0], before) and _is_free(core[-1], after) and not (strikeout and emphasis):
                delimiter = _DELIMITERS[emphasis] or "~~"
                core = f"{delimiter}{core}{delimiter}"
            else:
                opening, closing = _TAGS[emphasis]
                core = f"{opening}<del>{core}</del>{closing}" if strikeout else f"{opening}{core}{closing}"
        if superscript or subscript:
            core = f"<sup>{core}</sup>" if superscript else f"<sub>{core}</sub>"
        written += core
        plain = space_after
    return written + write_plain(plain)


def write_runs(runs: Sequence[Run]) -> str:
    """Writes runs as inline Markdown. Only addresses of the web and of mail become links."""
    if not any(map(_LINK, runs)):
        text = "".join(map(_TEXT, runs))
        return _write_styles(runs, write_text if "://" in text or may_be_markup(text) else str)
    written = ""
    for link, group in groupby(runs, key=safe_link):
        members = list(group)
        label = _write_styles(members, write_text if link is None else escape_markdown)
        core = label.strip()
        if link is None or not core:
            written += label
            continue
        space_before, _, space_after = label.partition(core)
        written += space_before
        if written.endswith("!"):  # which would make the link an image
            written = written[:-1] + "\\!"
        is_bare = "".join(run.text for run in members).strip() == link and _BARE_URL.fullmatch(link)
        written += (f"<{link}>" if is_bare else f"[{core}]({write_target(link)})") + space_after
    return written
