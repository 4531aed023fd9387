"""Finds headings by their appearance. A trained model scores each short block among its neighbours."""

from math import inf

from pdfcore._native._objects import worded_as_titles
from pdfcore._patterns import LazyPattern
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.entries import is_contents_entry
from pdfcore.layout.blocks.page_layout import PageLayout
from pdfcore.layout.blocks.stats import DocumentStats
from pdfcore.layout.lines import BOLD, MAY_OPEN_LABEL
from pdfcore.layout.params import HEADING_RATIO
from pdfcore.layout.patterns import NOTE_LABEL

IS_HEADING = -0.7  # log-odds; under 0, since the authors of tagged files leave many a heading unmarked
MOST_LINES = 4
SENTENCE_WORDS = 8  # with a full stop and in the size of the text, so many are a stressed sentence
SAME_SIZE = 0.05  # points

_TITLE_WORDS = LazyPattern(r"(?:[^\W_]|[ .,:!?&'’“”-])+")


def _may_be_heading(builder: BlockBuilder, angle: int, body_size: float) -> bool:
    """Tells whether a block that is worded as a title is not surely something else."""
    _, _, own_angle, is_hidden, _ = builder.column
    if own_angle != angle or is_hidden:
        return False
    if builder.flags & MAY_OPEN_LABEL and ":" in (text := builder.text) and NOTE_LABEL.match(text):
        return False
    if builder.kind == "code":  # unlike code, a typewritten heading is large or centred
        line = builder.first
        left = min([other.left for other in builder.column.lines])
        is_centred = line.left - left > line.size > abs(line.left - left - (builder.edge - line.right))
        return (is_centred or line.size >= HEADING_RATIO * body_size) and _TITLE_WORDS.fullmatch(
            builder.text
        ) is not None
    return builder.kind in ("paragraph", "list_item") and not is_contents_entry(builder.lines[-1])


def _by_user_ratio(builder: BlockBuilder, stats: DocumentStats, ratio: float) -> bool | None:
    """Returns the verdict on a size between the user's `heading_ratio` and the default, and None for any other."""
    line = builder.first
    if not min(ratio, HEADING_RATIO) * stats.size <= line.size + SAME_SIZE < max(ratio, HEADING_RATIO) * stats.size:
        return None
    if ratio < HEADING_RATIO:
        return line.size > stats.size + SAME_SIZE or None
    return None if line.flags & BOLD & ~stats.flags else False


def mark_headings(builders: list[BlockBuilder], layout: PageLayout, stats: DocumentStats, ratio: float) -> None:
    """Marks the builders that look like headings. They must hold the lines that the page last measured, in order."""
    titles = worded_as_titles(builders, MOST_LINES, SENTENCE_WORDS, stats.size + SAME_SIZE)
    if not titles:
        return
    is_usual = ratio == HEADING_RATIO
    for index, score in layout.data.score_headings(builders, titles, MOST_LINES, IS_HEADING if is_usual else -inf):
        builder = builders[index]
        verdict = None if is_usual else _by_user_ratio(builder, stats, ratio)
        if (score >= IS_HEADING if verdict is None else verdict) and _may_be_heading(builder, layout.angle, stats.size):
            builder.kind, builder.marker = "heading", ""
