"""Lays a page out: finds its tables and figures, and puts the other text in lines and columns, in reading order."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

from pdfcore._native._objects import PageData, lines_with
from pdfcore._native.content import END_OF_BLOCK, END_OF_LINE, HIDDEN, WATERMARK
from pdfcore.blocks import Block, Figure, table_block
from pdfcore.layout.blocks.builders import Column, EdgeText, Float
from pdfcore.layout.blocks.figures import find_figures
from pdfcore.layout.blocks.margin_lines import MarginLine, find_margin_lines
from pdfcore.layout.blocks.page_edges import find_edge_text
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.layout.blocks.side_headings import separate_headings
from pdfcore.layout.blocks.tags import Tags
from pdfcore.layout.columns import find_columns
from pdfcore.layout.line_numbers import NumberColumn, find_line_numbers, items_of
from pdfcore.layout.lines import DISPLAY, OPENS_ASTRAL, Line
from pdfcore.layout.order import arrange, directions, stacking
from pdfcore.layout.params import LayoutParams
from pdfcore.layout.source import PageSource
from pdfcore.layout.tables.finder import FoundTable, find_tables
from pdfcore.layout.tables.joining import PageParts, page_parts
from pdfcore.limits import Deadline, limit_error

if TYPE_CHECKING:
    from pdfcore.layout.math.folding import Formulas

FEWEST_COMPARED = 4  # pages; with fewer, a line may be furniture without repeating
FIGURE_EM = 10.0  # points; the size of text that gaps beside a figure are measured in
# The limit on lines follows `max_glyphs`, as a line costs as much time as this many glyphs. A newspaper's page has a
# tenth of the lines that are always allowed.
GLYPHS_PER_LINE, FREE_LINES = 200, 10_000
_new = tuple.__new__  # four times as quick as calling a record's class

_Group = tuple[int, list[int], bool, EdgeText | None]  # the angle, the items, and the last two fields of their columns


class PageLayout(NamedTuple):
    """The geometry of one page, before its lines are grouped into blocks."""

    data: PageData
    columns: list[Column]
    floats: dict[int, Float]  # keyed by the item that stands in for each
    angle: int  # the angle of most of the text
    margin_lines: list[list[MarginLine]]
    line_numbers: list[NumberColumn]
    watermarks: list[list[int]]  # a flow for each angle
    table_parts: PageParts
    formulas: "Formulas | None"  # those whose stand-ins `data` has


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

    def arranged(inside: list[int]) -> list[int]:
        deadline.check()
        labels = set(inside) - taken
        flow: list[int] = []
        for _, items in directions(data) if labels else ():
            if own := list(filter(labels.__contains__, items)):
                flow += arrange(data, own, params, deadline)
        return flow

    figures = []
    for box, flow, mcid in find_figures(data, [table.block.bbox for table in tables if table.block.bbox], arranged):
        taken.update(flow)
        text = data.text(flow).replace("\n\n", "\n") if flow else ""
        figure = Figure(tags.descriptions.get((data.page_number, mcid)))
        figures.append(Float(Block("figure", text, data.page_number, box, figure=figure), flow, angle, FIGURE_EM))
    return figures


def _tables(
    data: PageData,
    source: PageSource,
    settings: BlockSettings,
    deadline: Deadline,
    apart: set[int],
    may_be_apart: set[int],
) -> list[FoundTable]:
    """Returns the tables without the items `apart`, and less those that hold only items that `may_be_apart`."""
    if not settings.tables:
        return []
    found = find_tables(data, deadline, settings.tables, source, keeps_all_text=True, apart=apart)
    if not (found and may_be_apart):
        return found
    return [table for table in found if not (table.segments and may_be_apart.issuperset(table.segments))]


def _columns(
    data: PageData, groups: list[_Group], params: LayoutParams, max_glyphs: int, deadline: Deadline
) -> list[Column]:
    deadline.check()
    columns = []
    line_stacking = stacking(params.line_margin)
    lines_left = max(max_glyphs // GLYPHS_PER_LINE, FREE_LINES)
    for angle, items, is_hidden, edge_text in groups:
        if not items:
            continue
        for part in find_columns(data, items, params.boxes_flow, deadline) if len(items) > 1 else [items]:
            flow = data.stack(part, line_stacking)
            if data.segment_count > FREE_LINES:
                deadline.check()
                lines_left -= flow.count(END_OF_LINE) + flow.count(END_OF_BLOCK)
            if lines_left < 0:
                raise limit_error("max_glyphs", max_glyphs, "the page's text is scattered in too many lines")
            columns.append(_new(Column, (flow, data.block_lines(flow, Line), angle, is_hidden, edge_text)))
    return columns


def _edge_groups(
    edges: list[EdgeText], found: list[tuple[int, list[int]]], taken: set[int]
) -> tuple[list[_Group], list[_Group]]:
    """Returns the text of each edge in each direction: that of the headers, and that of the footers."""
    heads: list[_Group] = []
    feet: list[_Group] = []
    for edge in edges:
        for angle, items in found:
            own = [item for item in edge.scores if items[0] <= item <= items[-1] and item not in taken]
            (heads if edge.side == "header" else feet).append((angle, own, False, edge))
    return heads, feet


def _mark_displays(columns: list[Column], formulas: "Formulas") -> None:
    for column in columns:
        for index in lines_with(column.lines, OPENS_ASTRAL):  # as a stand-in does
            if formulas.is_display(column.lines[index].text):
                column.lines[index].flags |= DISPLAY


def lay_out(
    data: PageData,
    source: PageSource,
    tags: Tags,
    settings: BlockSettings,
    deadline: Deadline,
    known_numbers: Sequence[NumberColumn] = (),
    formulas: "Formulas | None" = None,
) -> PageLayout:
    """Returns the layout of a page. Hidden text, and what looks like furniture, get columns of their own.

    `known_numbers` are the line numbers of other pages.
    """
    line_numbers = find_line_numbers(data, known_numbers)
    params = settings.params
    line_stacking = stacking(params.line_margin)
    found = directions(data) or [(0, [])]
    main_angle = found[0][0]
    alone = formulas.alone if formulas else {}
    apart = items_of(line_numbers)
    edges = find_edge_text(data, main_angle, apart | alone.keys() if alone else apart)
    at_edges: set[int] = set()
    for edge in edges:
        at_edges.update(edge.scores)
    # Where other pages will decide, a row that only looks like furniture is left in its table.
    if source.page_count < FEWEST_COMPARED:
        apart |= at_edges
    if alone:
        apart.update(item for item, formula in alone.items() if formula.is_display)
    tables = _tables(data, source, settings, deadline, apart, at_edges)
    if formulas:
        tables = [table._replace(table=formulas.in_table(table.table)) for table in tables]
    taken: set[int] = set()
    for table in tables:
        taken.update(table.segments)
    heads, feet = _edge_groups(edges, found, taken)
    if line_numbers:
        line_numbers = [
            column for column in line_numbers if taken.isdisjoint(column.items)
        ]  # the user's lines take any
        taken |= items_of(line_numbers)
    taken |= at_edges
    floats = []
    for table in tables:
        block = table_block(table.table, data.page_number, table.table.bbox)
        # The user's own lines make an upright table, even on a page where no text is upright.
        angle = table.angle if any(angle == table.angle for angle, _ in found) else main_angle
        floats.append(Float(block, data.stack(table.segments, line_stacking), angle, table.font_size))
    if data.image_count or data.painted_paths:
        floats += _figures(data, main_angle, taken, floats, tags, params, deadline)
    boxes = {}
    for floating in floats:
        if floating.block.bbox:
            boxes[data.add_box(floating.block.bbox, floating.angle, floating.font_size or FIGURE_EM)] = floating
    groups = heads
    for angle, items in found:
        own = list(filterfalse(taken.__contains__, items)) if taken else items
        if boxes:
            own = own + [item for item, floating in boxes.items() if floating.angle == angle]
        groups.append((angle, own, False, None))
    groups += feet
    watermarks = []
    if data.body_count < data.segment_count:
        groups += [(angle, items, True, None) for angle, items in directions(data, HIDDEN)]
        watermarks = [data.stack(items, line_stacking) for _, items in directions(data, WATERMARK)]
    columns = separate_headings(data, _columns(data, groups, params, source.limits.max_glyphs, deadline))
    if formulas:
        _mark_displays(columns, formulas)
    margin_lines = find_margin_lines(data, columns, main_angle)
    parts = page_parts(data, tables)
    return _new(PageLayout, (data, columns, boxes, main_angle, margin_lines, line_numbers, watermarks, parts, formulas))
