"""Words that keep their blanks, or that are split at other characters too."""

import re
from bisect import bisect_right

from pdfcore._native._objects import PageData
from pdfcore._patterns import LazyPattern
from pdfcore.layout.lines import one_on_each_line
from pdfcore.records import Word

_WORD = LazyPattern(r"[^ \n]+")


def cut_words(data: PageData, flow: list[int], keep_blanks: bool, split_at: str) -> list[Word]:
    """Returns the words of a page that was read with its words and characters. No word crosses a wide gap."""
    flow = one_on_each_line(flow)
    text = data.text(flow)
    signs = re.escape("".join(split_at.split()))
    part = f"[^ \n{signs}]+"
    pattern = f"{part}(?: {part})*" if keep_blanks and " " not in split_at else part
    ranges = [found.span() for found in re.finditer(f"{pattern}|[{signs}]" if signs else pattern, text)]
    plain, starts = data.words(flow, Word), [found.start() for found in _WORD.finditer(text)]
    return [
        Word(text[start:end], boxes[0], *plain[bisect_right(starts, start) - 1][2:])
        for (start, end), boxes in zip(ranges, data.line_boxes(flow, ranges), strict=True)
    ]
