"""Measures a document's body text and margins on a sample of its pages.

The sample is the same whichever pages are asked for, so a page's blocks do not depend on the selection.
"""

from collections.abc import Sequence
from struct import pack

from pdfcore._native._objects import count_steps, lines_text, weigh_styles
from pdfcore.geometry import Color
from pdfcore.layout.blocks.counts import commonest
from pdfcore.layout.blocks.dehyphenation import Joiner
from pdfcore.layout.blocks.furniture import Margins, find_margins
from pdfcore.layout.blocks.korean import has_hangul, is_hangul
from pdfcore.layout.blocks.margin_lines import WIDEST_LEADING
from pdfcore.layout.blocks.page_layout import PageLayout
from pdfcore.layout.blocks.paragraphs import join_settings
from pdfcore.layout.lines import BOLD, CODE, ITALIC, Line
from pdfcore.layout.params import DEFAULT_PARAMS, LayoutParams

# Three consecutive pages show the headers of both left and right pages, and one of them twice.
SAMPLE_PLACES, PAGES_AT_PLACE = 6, 3
BODY_SHARE = 0.25  # the body's least share of the text; notes and listings may outweigh it, but they are smaller
SHORTEST_FULL_LINE = 25  # characters; half as many in the scripts of East Asia
SAME_SIZE = 0.3  # points
FULL_LINE_ROOM = 4.0  # ems; the most that a wrapped line of Korean leaves empty
LITTLE_TEXT = 200  # characters; a title page has no more in its large type
DISPLAY_SIZE = 16.0  # points; only slides and posters have a larger body
TYPEWRITTEN_SHARE = 0.9  # if more of the text than this has a fixed pitch, it is typewritten prose and not code
USUAL_LEADING = 1.2  # ems between baselines
USUAL_SIZE = 10.0  # points, for a document that shows no text
NORMAL_WEIGHT, BOLD_WEIGHT = 400, 700
# Steps between baselines, in tenths of an em. A longer one counts only inside a sentence.
LEAST_STEP, MOST_STEP = 10, 18

_STEP_SETTINGS = (SAME_SIZE, SHORTEST_FULL_LINE, LEAST_STEP, int(10 * WIDEST_LEADING))

_Style = tuple[float, str, Color | None, int]  # the size, font, colour and flags


def model_body(style: _Style, leading: float, extra_step: float) -> bytes:
    """Packs the body text for the model. `extra_step` is how far the user's `line_margin` is over its default."""
    size, _, color, flags = style
    weight = BOLD_WEIGHT if flags & BOLD else NORMAL_WEIGHT
    return pack("6f2H", size, leading, extra_step, *(color or (0, 0, 0)), weight, flags)


class DocumentStats:
    """The style of a document's body text, its running headers and footers, and its words."""

    __slots__ = ("body", "flags", "font", "join_settings", "joiner", "margins", "size")

    def __init__(self, style: _Style, leading: float, params: LayoutParams, margins: Margins, joiner: Joiner) -> None:
        self.size, self.font, _, self.flags = style  # those of BOLD, ITALIC and CODE that the body has mark nothing
        extra_step = params.line_margin - DEFAULT_PARAMS.line_margin
        self.body = model_body(style, leading, extra_step)
        self.join_settings = join_settings(leading, extra_step, self.flags)
        self.margins = margins
        self.joiner = joiner


def sample_pages(page_count: int) -> list[int]:
    """Returns the indexes of the sample: runs of consecutive pages, spread evenly over the document."""
    if page_count <= SAMPLE_PLACES * PAGES_AT_PLACE:
        return list(range(page_count))
    starts = [place * page_count // SAMPLE_PLACES for place in range(SAMPLE_PLACES)]
    return [start + offset for start in starts for offset in range(PAGES_AT_PLACE)]


def _body_size(weights: dict[_Style, int]) -> float:
    """Returns the body's font size: the largest size that has a fair share of the text."""
    sizes: dict[float, int] = {}
    for (size, _, _, _), weight in weights.items():
        rounded = size if size in sizes or size.is_integer() else round(size, 1)
        sizes[rounded] = sizes.get(rounded, 0) + weight
    ascending = sorted(sizes)
    if ascending[0] <= DISPLAY_SIZE < ascending[-1]:
        for size in ascending:
            if size > DISPLAY_SIZE and sizes[size] < LITTLE_TEXT:
                del sizes[size]
    enough = BODY_SHARE * sum(sizes.values())
    for size in ascending[::-1]:
        if size in sizes and sizes[size] >= enough:
            return size
    return commonest(sizes)


def _body_style(weights: dict[_Style, int], size: float) -> _Style:
    """Returns the commonest style in the body's size. One that is not bold is preferred, unless it is rare."""
    rare = sum(weights.values()) / 10
    usual = commonest(weights)
    if -0.1 < usual[0] - size < 0.1 and weights[usual] > rare and not usual[3] & BOLD:
        return usual
    sized = {style: weight for style, weight in weights.items() if -0.1 < style[0] - size < 0.1} or weights
    return commonest({style: n for style, n in sized.items() if n > rare and not style[3] & BOLD} or sized)


def _leading(lines: list[Line], size: float) -> float:
    """Returns the body's usual distance between baselines, in ems.

    Lines that start in lower case are preferred, because they are surely inside a paragraph.
    """
    counts = count_steps(lines, size, _STEP_SETTINGS)
    steps = {step: n for step, goes_on, n in counts if goes_on}
    steps = steps or {step: n for step, _, n in counts if step <= MOST_STEP}
    return commonest(steps) / 10 if steps else USUAL_LEADING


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


def document_stats(
    layouts: Sequence[PageLayout], page_count: int, params: LayoutParams = DEFAULT_PARAMS
) -> DocumentStats:
    """Measures the sampled pages of a document that has `page_count` pages in all."""
    lines: list[Line] = []
    for layout in layouts:
        for _, own, _, is_hidden, _ in layout.columns:
            if not is_hidden:
                lines += own
    weights = weigh_styles(lines, BOLD | ITALIC | CODE)
    sample = lines_text(lines)
    joiner = Joiner(sample, _last_spaces(layouts) if has_hangul(sample) else ())
    if (total := sum(weights.values())) < LITTLE_TEXT:  # there is little but titles, so the tables give the body's size
        for floating in (floating for layout in layouts for floating in layout.floats.values() if floating.block.table):
            style = floating.font_size, "", None, 0
            weights[style] = weights.get(style, 0) + len(floating.block.text)
        total = sum(weights.values())
    if not total:
        margins = find_margins(layouts, USUAL_SIZE, page_count)
        return DocumentStats((USUAL_SIZE, "", None, 0), USUAL_LEADING, params, margins, joiner)
    code = [style for style in weights if style[3] & CODE]
    if code and total - sum(map(weights.__getitem__, code)) > (1 - TYPEWRITTEN_SHARE) * total:
        for each in code:
            del weights[each]
    size = _body_size(weights)
    _, font, color, flags = _body_style(weights, size)
    margins = find_margins(layouts, size, page_count)
    return DocumentStats((size, font, color, flags), _leading(lines, size), params, margins, joiner)
