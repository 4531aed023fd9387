"""The runs of a block or a cell as inline Markdown, which csrc/python/inline.c writes."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from pdfcore._native import _objects
from pdfcore._native._objects import write_destination as write_destination
from pdfcore._native._objects import write_target as write_target
from pdfcore._patterns import LazyPattern
from pdfcore.limits import LONGEST_ADDRESS
from pdfcore.runs import Run

_SAFE_SCHEME = LazyPattern(r"https?://|mailto:", re.IGNORECASE)
_BACKTICKS = LazyPattern(r"`+")


def longest_backticks(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text))) if "`" in text else 0


def safe_link(run: Run) -> str | None:
    """The run's address if it is one of the web or of mail. Others could run a script or open a file."""
    return run.link if run.link and len(run.link) <= LONGEST_ADDRESS and _SAFE_SCHEME.match(run.link) else None


write_runs: Callable[[Sequence[Run]], str] = partial(_objects.write_runs, Run, safe_link)
"""Writes runs without the white space at their end. Only addresses of the web and of mail become links."""
write_heading: Callable[[str, Sequence[Run], int], str] = partial(_objects.write_heading, Run, safe_link)
"""Writes a block's runs, or its text if it has none, as a heading of some level. Without words there is none."""
write_prose: Callable[[str, Sequence[Run], str, bool], str] = partial(_objects.write_prose, Run, safe_link)
"""Writes them as lines that start no other block, with hard breaks and an indentation between them.

The last argument tells whether the text is whole. If not, other text will join it in one paragraph.
"""
