"""Decides which of the text that looks like furniture is so.

In a long document it must repeat. In a short one its looks are enough, unless it says something that a reader needs: an
amount, an invoice's number, how to reach the sender, or a note.
"""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from pdfcore._patterns import LazyPattern
from pdfcore.layout.blocks.builders import Side
from pdfcore.layout.blocks.counts import counted
from pdfcore.layout.blocks.page_layout import FEWEST_COMPARED, PageLayout
from pdfcore.layout.lines import Line
from pdfcore.layout.patterns import CAPTION_OR_NOTE, PAGE_NUMBER

SURE = 1.5  # log-odds from which a line is furniture although the other pages of a short document lack it
REPEATED_SHARE = 1 / 6  # of the sample's pages; one chapter of a long document has no more
LARGEST_REPEATED = 1.25  # times the body's size; a larger line that repeats is the title of several slides
NOTE_STEP = 1.9  # ems between the baselines of one note or letterhead
SENTENCE_WORDS = 6  # in lower case; a title or a list of sections has fewer

_MONEY = LazyPattern(r"[$€£¥₹] ?\d|\d ?[$€£]")
_FIELD = LazyPattern(r"(?:date|datum|due|ref\w*|to|from|name)\W*:", re.IGNORECASE)
_FACT = LazyPattern(
    r"\b(?:(?:total|balance|amount|due)\b(?:\W*\d|.{0,30}\d[.,]\d\d\b)"
    r"|(?:invoice|rechnung|factur|order|account|customer|receipt|claim)\w*\W+(?:n\w*\W+)?(?!20\d\d\b)\S{0,12}\d{3})",
    re.IGNORECASE,
)
_NOTICE = LazyPattern(
    r"©|\(c\) ?\d{4}|copyright|rights reserved|confidential|\bdoi\b|licen[cs]e|downloaded|permission"
    r"|journal|proceedings",
    re.IGNORECASE,
)
_LONG_NUMBER = LazyPattern(r"^(?:[^\W\d]+ ){1,3}(?!19|20)\d{4,}$")  # after a name, and no year
_BANK_OR_TAX = LazyPattern(
    r"\b(?:(?:IBAN|BIC|SWIFT|VAT|TVA|BTW|IVA|USt|SIRE[NT]|KvK|HRB|ABN|GSTIN)\b|(?i:bank\w*:|sort code))"
)
_CONTACT_WORD = LazyPattern(r"\b(?:tel|telefon|phone|fax)\b", re.IGNORECASE)
# A mail address or a telephone number. The search skips quickly to the one set of characters that they all start with.
_CONTACT_DATA = LazyPattern(
    r"[@+\d](?:(?<=\w@)\w|(?<=\+)\d\d? ?\(?\d|(?<=\b\d)\d{1,4}(?:[ .-]\d{2,4}){3}\b|(?<=\d)\d\d\)?[ -]\d{3}[ -]\d{4})"
)
_NOTE_MARK = LazyPattern(r"[*†‡]|\d{1,2}[.)] \w")


class EdgeEvidence(NamedTuple):
    """What the sample of a document says about the text at its edges."""

    repeated: frozenset[str]
    page_count: int


def read_edges(layouts: Sequence[PageLayout], page_count: int) -> EdgeEvidence:
    if len(layouts) < 2:
        return EdgeEvidence(frozenset(), page_count)
    texts: list[str] = []
    for layout in layouts:
        texts += {line.text for column in layout.columns if column.edge_text for line in column.lines}
    enough = max(2, REPEATED_SHARE * len(layouts))
    return EdgeEvidence(frozenset([text for text, count in counted(texts).items() if count >= enough]), page_count)


def _carries_fact(text: str) -> bool:
    """Tells whether a line states an amount, a date with its label, or the number of an invoice or an account."""
    if _MONEY.search(text) or _FIELD.match(text) or _FACT.search(text):
        return True
    return _LONG_NUMBER.match(text) is not None and not _NOTICE.search(text)


def _is_letterhead(text: str) -> bool:
    """Tells whether small print says how to reach or pay the sender, as the foot of a letter or an invoice does."""
    if _BANK_OR_TAX.search(text):
        return True
    return bool(_CONTACT_DATA.search(text) or _CONTACT_WORD.search(text)) and not _NOTICE.search(text)


def _reads_as_note(text: str, is_small: bool) -> bool:
    """Tells whether text is a footnote or says something in sentences. A publisher's small print does not count."""
    words = sum(map(str.isalpha, filter(str.islower, text.split())))
    is_prose = words >= SENTENCE_WORDS and ("." in text or "," in text)
    if "©" in text or not (is_prose or (words > 2 and _NOTE_MARK.match(text)) or CAPTION_OR_NOTE.match(text)):
        return False
    return not (is_small and _NOTICE.search(text))


def _clusters(lines: list[tuple[Line, float]]) -> Iterator[list[tuple[Line, float]]]:
    """Groups the scored lines of one edge that stand close above or beside each other."""
    if len(lines) == 1:
        yield lines
        return
    lines = sorted(lines, key=lambda scored: scored[0].baseline)
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or lines[end][0].baseline - lines[end - 1][0].baseline > NOTE_STEP * lines[end][0].size:
            yield lines[start:end]
            start = end


def _furniture_in(
    cluster: list[tuple[Line, float]], evidence: EdgeEvidence, body_size: float, known: Container[Line]
) -> list[Line]:
    is_short = evidence.page_count < FEWEST_COMPARED
    repeated, single = [], []
    for line, score in cluster:
        if line in known or PAGE_NUMBER.fullmatch(line.text):  # a lone number has rules of its own
            continue
        if line.text in evidence.repeated:
            if line.size <= LARGEST_REPEATED * body_size and (is_short or score >= SURE):
                repeated.append(line)
        elif is_short and (evidence.page_count == 1 or score >= SURE):
            single.append(line)
    if not (repeated or single):
        return []
    text = " ".join([line.text for line, _ in cluster])
    if _is_letterhead(text):
        return []
    if not single or _reads_as_note(text, cluster[0][0].size < body_size):
        return repeated
    return repeated + [line for line in single if not _carries_fact(line.text)]


def edge_furniture(
    layout: PageLayout, evidence: EdgeEvidence, body_size: float, known: Container[Line]
) -> list[tuple[Side, Line]]:
    """Returns the furniture among the page's lines that look like it, other than the `known`."""
    edges: dict[tuple[int, int, Side], list[tuple[Line, float]]] = {}
    for flow, lines, angle, _, edge in layout.columns:
        if edge:
            scored = edges.setdefault((id(edge), angle, edge.side), [])
            for line in lines:
                scored.append((line, max(map(edge.scores.__getitem__, flow[line.start : line.end]))))
    return [
        (side, line)
        for (_, _, side), scored in edges.items()
        for cluster in _clusters(scored)
        for line in _furniture_in(cluster, evidence, body_size, known)
    ]
