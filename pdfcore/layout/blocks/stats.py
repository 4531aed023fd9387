"""What is usual in a document, learnt from a sample of its pages. The sample is the same whichever pages are read."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pdfcore.geometry import Color
from pdfcore.layout.blocks.dehyphenation import Vocabulary
from pdfcore.layout.blocks.furniture import Margins, find_margins
from pdfcore.layout.blocks.page_layout import PageLayout
from pdfcore.layout.lines import BOLD, CODE, FLOAT, ITALIC, Line

# Three pages in a row show the headers of both left and right pages, and one of them twice.
SAMPLE_PLACES, PAGES_AT_PLACE = 6, 3
BODY_SHARE = 0.25  # of the text; notes and listings may outweigh the body, but they are smaller
SHORTEST_FULL_LINE = 25  # characters
LITTLE_TEXT = 200  # characters; a title page has no more in its large type
DISPLAY_SIZE = 16.0  # points; only slides and posters have a larger body
TYPEWRITTEN_SHARE = 0.9  # of the text; more than this in a fixed pitch is not code
USUAL_LEADING, WIDEST_LEADING = 1.2, 2.6  # ems between baselines; the second is double spacing
USUAL_SIZE = 10.0  # points, for a document that shows no text


class DocumentStats(NamedTuple):
    # Of the body's text.
    size: float
    font: str
    color: Color | None
    flags: int  # those of BOLD, ITALIC and CODE that it has, and which therefore mean nothing
    leading: float  # ems

    margins: Margins
    vocabulary: Vocabulary


def sample_pages(page_count: int) -> list[int]:
    if page_count <= SAMPLE_PLACES * PAGES_AT_PLACE:
        return list(range(page_count))
    starts = [place * page_count // SAMPLE_PLACES for place in range(SAMPLE_PLACES)]
    return [start + offset for start in starts for offset in range(PAGES_AT_PLACE)]


def _body_size(weights: Counter[tuple[float, str, Color | None, int]]) -> float:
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
    """Lines that start with a small letter go on with a sentence, so they are the best witnesses."""
    pairs = Counter(
        [
            (round(10 * (line.baseline - above.baseline) / line.size), line.text[:1].islower())
            for above, line in pairwise(lines)
            if -0.3 < line.size - size < 0.3 and len(above.text) >= SHORTEST_FULL_LINE and line.text
        ]
    )
    steps = Counter(
        {step / 10: n for (step, goes_on), n in pairs.items() if goes_on and 9 < step <= 10 * WIDEST_LEADING}
    )
    steps = steps or Counter({step / 10: n for (step, _), n in pairs.items() if 9 < step < 19})
    return steps.most_common(1)[0][0] if steps else USUAL_LEADING


def document_stats(layouts: Sequence[PageLayout], page_count: int) -> DocumentStats:
    lines = [line for layout in layouts for column in layout.columns if not column.hidden for line in column.lines]
    weights: Counter[tuple[float, str, Color | None, int]] = Counter()
    for text, _, _, _, size, flags, _, font, color, _, _, _ in lines:
        if not flags & FLOAT:
            weights[size, font, color, flags & (BOLD | ITALIC | CODE)] += len(text)
    vocabulary = Vocabulary("\n".join([line.text for line in lines]))
    if weights.total() < LITTLE_TEXT:  # little but titles, so the tables show the body's size
        for floating in (floating for layout in layouts for floating in layout.floats.values() if floating.block.table):
            weights[floating.font_size, "", None, 0] += len(floating.block.text)
    if not weights.total():
        return DocumentStats(
            USUAL_SIZE, "", None, 0, USUAL_LEADING, find_margins(layouts, USUAL_SIZE, page_count), vocabulary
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
        size, font, color, flags, _leading(lines, size), find_margins(layouts, size, page_count), vocabulary
    )
