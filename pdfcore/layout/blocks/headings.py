"""Finds headings by their appearance. A trained model scores each short block among its neighbours."""

from collections.abc import Sequence

from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.entries import is_contents_entry
from pdfcore.layout.blocks.page_layout import PageLayout
from pdfcore.layout.blocks.stats import DocumentStats
from pdfcore.layout.lines import BOLD
from pdfcore.layout.params import HEADING_RATIO
from pdfcore.layout.patterns import CHAPTER_LABEL, HEADING_NUMBER, NOTE_LABEL, LazyPattern

IS_HEADING = -0.7  # log-odds; under 0, since the authors of tagged files leave many a heading unmarked
MOST_LINES = 4
SENTENCE_WORDS = 8  # with a full stop and in the size of the text, so many are a stressed sentence
SAME_SIZE = 0.05  # points

_WORD = LazyPattern(r"[^\W\d_]{2}")
_NO_TITLE = LazyPattern(r"[=@∑∫≤≥≈]|://|^[*†‡]\w|[,;]$")
_TITLE_WORDS = LazyPattern(r"(?:[^\W_]|[ .,:!?&'’“”-])+")


def number_depth(text: str) -> int:
    """Returns the depth of a heading's number: 1 for "3 Method" or "Chapter 3", 2 for "3.1 Data", 0 for none."""
    found = HEADING_NUMBER.match(text)
    if not found:
        return 1 if CHAPTER_LABEL.match(text) else 0
    if found["rest"]:
        return 1 + found["rest"].count(".")
    return 0 if found["first"] and found["first"].isalpha() else 1


def _may_be_heading(builder: BlockBuilder, angle: int, body_size: float) -> bool:
    """Tells whether the block has words, and is not surely something else."""
    if builder.column.angle != angle or builder.column.hidden or not _WORD.search(text := builder.text):
        return False
    if _NO_TITLE.search(text) or (text[0].islower() and text[-1] == ".") or NOTE_LABEL.match(text):
        return False
    is_sentence = text[-1] == "." and text.count(" ") >= SENTENCE_WORDS and text[0].isalpha()
    if is_sentence and builder.lines[0].size <= body_size + SAME_SIZE and not text.isupper():
        return False
    if builder.kind == "code":  # unlike code, a typewritten heading is large or centred
        line = builder.lines[0]
        left = min([other.left for other in builder.column.lines])
        is_centred = line.left - left > line.size > abs(line.left - left - (builder.edge - line.right))
        return (is_centred or line.size >= HEADING_RATIO * body_size) and _TITLE_WORDS.fullmatch(text) is not None
    is_bulleted = builder.marker and not builder.marker.strip("(")[0].isalnum()
    return builder.kind in ("paragraph", "list_item") and not is_bulleted and not is_contents_entry(builder.lines[-1])


def _by_user_ratio(builder: BlockBuilder, stats: DocumentStats, ratio: float) -> bool | None:
    """Returns the verdict on a size between the user's `heading_ratio` and the default, and None for any other."""
    line = builder.lines[0]
    if not min(ratio, HEADING_RATIO) * stats.size <= line.size + SAME_SIZE < max(ratio, HEADING_RATIO) * stats.size:
        return None
    if ratio < HEADING_RATIO:
        return (line.size > stats.size + SAME_SIZE and len(builder.lines) <= MOST_LINES) or None
    return None if line.flags & BOLD & ~stats.flags else False


def mark_headings(builders: Sequence[BlockBuilder], layout: PageLayout, stats: DocumentStats, ratio: float) -> None:
    """Marks the builders that look like headings. They must hold the lines that the page last measured, in order."""
    scores = layout.data.score_headings([builder.index for builder in builders], MOST_LINES)
    for builder, score in zip(builders, scores, strict=True):
        verdict = _by_user_ratio(builder, stats, ratio) if ratio != HEADING_RATIO else None
        if (score >= IS_HEADING if verdict is None else verdict) and _may_be_heading(builder, layout.angle, stats.size):
            builder.kind, builder.marker = "heading", ""
