"""Lays a page out: finds its tables and figures, and puts the other text in lines and columns, in reading order."""

from typing import NamedTuple

from pdfcore._native._objects import PageData
from pdfcore._native.content import END_OF_BLOCK, END_OF_LINE
from pdfcore.blocks import Block, Figure, table_block
from pdfcore.layout.blocks.builders import Column, Float
from pdfcore.layout.blocks.figures import find_figures
from pdfcore.layout.blocks.margin_lines import MarginLine, find_margin_lines
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.layout.blocks.tags import Tags
from pdfcore.layout.columns import find_columns
from pdfcore.layout.lines import Line
from pdfcore.layout.order import arrange, directions, stacking
from pdfcore.layout.params import LayoutParams
from pdfcore.layout.source import PageSource
from pdfcore.layout.tables.finder import find_tables
from pdfcore.limits import Deadline, limit_error

SCAN_COVER = 0.5  # share of the page that pictures must cover for it to count as a scan
FIGURE_EM = 10.0  # points; the size of text that gaps beside a figure are measured in
# The limit on lines follows `max_glyphs`, as a line costs as much time as this many glyphs. A newspaper's page has a
# tenth of the lines that are always allowed.
GLYPHS_PER_LINE, FREE_LINES = 200, 10_000


class PageLayout(NamedTuple):
    """The geometry of one page, before its lines are grouped into blocks."""

    data: PageData
    columns: list[Column]
    floats: dict[int, Float]  # keyed by the item that stands in for each
    angle: int  # the angle of most of the text
    margin_lines: list[list[MarginLine]]


def _hidden_items(data: PageData) -> set[int]:
    """Returns the invisible items. On a scanned page there are none, as invisible text is its OCR layer."""
    hidden = data.hidden_items()
    if not hidden or not data.image_count:
        return set(hidden)
    if data.hidden_glyphs and data.image_cover((0, 0, data.width, data.height)) >= SCAN_COVER:
        return set()
    return set(hidden)


def _figures(
    data: PageData,
    angle: int,
    taken: set[int],
    tables: list[Float],
    tags: Tags,
    params: LayoutParams,
    deadline: Deadline,
) -> list[Float]:
    """Returns the page's figures, and adds the items of their labels to `taken`."""
    figures = []
    for box, inside, mcid in find_figures(data, [table.block.bbox for table in tables if table.block.bbox]):
        deadline.check()
        labels = set(inside) - taken
        taken |= labels
        flow: list[int] = []
        for _, items in directions(data) if labels else ():
            if own := [item for item in items if item in labels]:
                flow += arrange(data, own, params, deadline)
        text = data.text(flow).replace("\n\n", "\n")
        figure = Figure(tags.descriptions.get((data.page_number, mcid)))
        figures.append(Float(Block("figure", text, data.page_number, box, figure=figure), flow, angle, FIGURE_EM))
    return figures


def lay_out(data: PageData, source: PageSource, tags: Tags, settings: BlockSettings, deadline: Deadline) -> PageLayout:
    """Returns the layout of a page. Hidden text gets columns of its own, after the visible ones."""
    params = settings.params
    line_stacking = stacking(params.line_margin)
    found = directions(data) or [(0, [])]
    main_angle = found[0][0]
    hidden = _hidden_items(data)
    taken = set(hidden)
    floats = []
    for table in find_tables(data, deadline, settings.tables, source, keeps_all_text=True) if settings.tables else ():
        if hidden.isdisjoint(table.segments):
            taken.update(table.segments)
            block = table_block(table.table, data.page_number, table.table.bbox)
            # The user's own lines make an upright table, even on a page where no text is upright.
            angle = table.angle if any(angle == table.angle for angle, _ in found) else main_angle
            floats.append(Float(block, data.stack(table.segments, line_stacking), angle, table.font_size))
    floats += _figures(data, main_angle, taken, floats, tags, params, deadline)
    boxes = {
        data.add_box(floating.block.bbox, floating.angle, floating.font_size or FIGURE_EM): floating
        for floating in floats
        if floating.block.bbox
    }

    groups = [(angle, items, False) for angle, items in found]
    if taken or boxes:
        groups = [
            (
                angle,
                [item for item in items if item not in taken]
                + [item for item, floating in boxes.items() if floating.angle == angle],
                False,
            )
            for angle, items in found
        ]
        groups += [(angle, [item for item in items if item in hidden], True) for angle, items in found if hidden]
    columns = []
    max_glyphs = source.limits.max_glyphs
    lines_left = max(max_glyphs // GLYPHS_PER_LINE, FREE_LINES)
    for angle, items, is_hidden in groups:
        for part in find_columns(data, items, params.boxes_flow, deadline) if items else ():
            flow = data.stack(part, line_stacking)
            deadline.check()
            lines_left -= flow.count(END_OF_LINE) + flow.count(END_OF_BLOCK) if data.segment_count > FREE_LINES else 0
            if lines_left < 0:
                raise limit_error("max_glyphs", max_glyphs, "the page's text is scattered in too many lines")
            columns.append(Column(flow, data.block_lines(flow, Line), angle, is_hidden))
    return PageLayout(data, columns, boxes, main_angle, find_margin_lines(data, columns, main_angle))
