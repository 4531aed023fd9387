"""Measures a document's body text and margins on a sample of its pages.

The sample is the same whichever pages are asked for, so a page's blocks do not depend on the selection.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pdfcore.geometry import Color
from pdfcore.layout.blocks.dehyphenation import Joiner
from pdfcore.layout.blocks.furniture import Margins, find_margins
from pdfcore.layout.blocks.korean import has_hangul, is_hangul
from pdfcore.layout.blocks.margin_lines import WIDEST_LEADING
from pdfcore.layout.blocks.page_layout import PageLayout
from pdfcore.layout.lines import BOLD, CODE, FLOAT, ITALIC, Line

# Three consecutive pages show the headers of both left and right pages, and one of them twice.
SAMPLE_PLACES, PAGES_AT_PLACE = 6, 3
BODY_SHARE = 0.25  # the body's least share of the text; notes and listings may outweigh it, but they are smaller
SHORTEST_FULL_LINE = 25  # characters
WIDE_SCRIPTS = "\u2e80"  # the characters of East Asia start here, and half as many of them fill a line
FULL_LINE_ROOM = 4.0  # ems; the most that a wrapped line of Korean leaves empty
LITTLE_TEXT = 200  # characters; a title page has no more in its large type
DISPLAY_SIZE = 16.0  # points; only slides and posters have a larger body
TYPEWRITTEN_SHARE = 0.9  # if more of the text than this has a fixed pitch, it is typewritten prose and not code
USUAL_LEADING = 1.2  # ems between baselines
USUAL_SIZE = 10.0  # points, for a document that shows no text


class DocumentStats(NamedTuple):
    """The style of a document's body text, its running headers and footers, and its words."""

    # The style of the body text.
    size: float
    font: str
    color: Color | None
    flags: int  # which of BOLD, ITALIC and CODE the body has; these then mark nothing
    leading: float  # ems

    margins: Margins
    joiner: Joiner


def sample_pages(page_count: int) -> list[int]:
    """Returns the indexes of the sample: runs of consecutive pages, spread evenly over the document."""
    if page_count <= SAMPLE_PLACES * PAGES_AT_PLACE:
        return list(range(page_count))
    starts = [place * page_count // SAMPLE_PLACES for place in range(SAMPLE_PLACES)]
    return [start + offset for start in starts for offset in range(PAGES_AT_PLACE)]


def _body_size(weights: Counter[tuple[float, str, Color | None, int]]) -> float:
    """Returns the body's font size: the largest size that has a fair share of the text."""
    sizes: Counter[float] = Counter()
    for (size, *_), weight in weights.items():
        sizes[round(size, 1)] += weight
    if min(sizes) <= DISPLAY_SIZE:
        sizes = Counter(
            {size: weight for size, weight in sizes.items() if size <= DISPLAY_SIZE or weight >= LITTLE_TEXT}
        )
    enough = BODY_SHARE * sizes.total()
    return max((size for size, weight in sizes.items() if weight >= enough), default=sizes.most_common(1)[0][0])


def _leading(lines: Sequence[Line], size: float) -> float:
    """Returns the body's usual distance between baselines, in ems.

    Lines that start in lower case are preferred, because they are surely inside a paragraph.
    """
    pairs = Counter(
        [
            (round(10 * (line.baseline - above.baseline) / line.size), line.text[:1].islower())
            for above, line in pairwise(lines)
            if -0.3 < line.size - size < 0.3
            and line.text
            and len(above.text) >= (SHORTEST_FULL_LINE if above.text < WIDE_SCRIPTS else SHORTEST_FULL_LINE / 2)
        ]
    )
    steps = Counter(
        {step / 10: n for (step, goes_on), n in pairs.items() if goes_on and 9 < step <= 10 * WIDEST_LEADING}
    )
    steps = steps or Counter({step / 10: n for (step, _), n in pairs.items() if 9 < step < 19})
    return steps.most_common(1)[0][0] if steps else USUAL_LEADING


def _last_spaces(layouts: Sequence[PageLayout]) -> list[bool]:
    """Tells for each Korean line that reaches the edge of its column whether a space was drawn after it."""
    drawn = []
    for layout in layouts:
        for column in layout.columns:
            edge = max([line.right for line in column.lines], default=0.0)
            drawn += [
                layout.data.ends_in_space(column.flow[line.end - 1])
                for line in column.lines[:-1]
                if is_hangul(line.text[-1:]) and edge - line.right < FULL_LINE_ROOM * line.size
            ]
    return drawn


def document_stats(layouts: Sequence[PageLayout], page_count: int) -> DocumentStats:
    """Measures the sampled pages of a document that has `page_count` pages in all."""
    lines = [line for layout in layouts for column in layout.columns if not column.hidden for line in column.lines]
    weights: Counter[tuple[float, str, Color | None, int]] = Counter()
    for text, _, _, _, size, flags, _, font, color, _, _, _ in lines:
        if not flags & FLOAT:
            weights[size, font, color, flags & (BOLD | ITALIC | CODE)] += len(text)
    sample = "\n".join([line.text for line in lines])
    joiner = Joiner(sample, _last_spaces(layouts) if has_hangul(sample) else ())
    if weights.total() < LITTLE_TEXT:  # there is little but titles, so the tables give the body's size
        for floating in (floating for layout in layouts for floating in layout.floats.values() if floating.block.table):
            weights[floating.font_size, "", None, 0] += len(floating.block.text)
    if not weights.total():
        return DocumentStats(
            USUAL_SIZE, "", None, 0, USUAL_LEADING, find_margins(layouts, USUAL_SIZE, page_count), joiner
        )
    prose = Counter({style: weight for style, weight in weights.items() if not style[3] & CODE})
    if prose.total() > (1 - TYPEWRITTEN_SHARE) * weights.total():
        weights = prose
    size = _body_size(weights)
    _, font, color, flags = max(
        weights,
        key=lambda style: (
            abs(style[0] - size) < 0.1,
            not style[3] & BOLD and weights[style] > weights.total() / 10,
            weights[style],
        ),
    )
    return DocumentStats(
        size, font, color, flags, _leading(lines, size), find_margins(layouts, size, page_count), joiner
    )
