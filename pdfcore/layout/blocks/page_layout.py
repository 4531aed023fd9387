"""Lays a page out: finds its tables and figures, and puts the other text in lines and columns, in reading order."""

from collections.abc import Sequence
from operator import itemgetter
from sys import maxsize
from typing import TYPE_CHECKING, NamedTuple

from pdfcore._native._objects import PageData, lines_with
from pdfcore._native.content import HIDDEN, WATERMARK
from pdfcore.blocks import Block, Figure, table_block
from pdfcore.geometry import BBox
from pdfcore.layout.blocks.builders import Column, EdgeText, Float
from pdfcore.layout.blocks.figures import find_figures
from pdfcore.layout.blocks.margin_lines import MarginLine, find_margin_lines
from pdfcore.layout.blocks.page_edges import find_edge_text
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.layout.blocks.side_headings import separate_headings
from pdfcore.layout.blocks.tags import Tags
from pdfcore.layout.line_numbers import NumberColumn, find_line_numbers, items_of
from pdfcore.layout.lines import DISPLAY, OPENS_ASTRAL, Line
from pdfcore.layout.order import directions, order_settings, stacking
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

_LENGTH = itemgetter(0)

_Direction = tuple[int, int, int, int]  # its length in bytes, its angle, and the range of its items
_Group = tuple[int, int, list[int], int, bool, EdgeText | None]  # see `PageData.block_columns`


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


def _outside_edges(tables: list[FoundTable], at_edges: set[int]) -> list[FoundTable]:
    """Leaves out the tables that hold only what looks like furniture."""
    return [table for table in tables if not (table.segments and at_edges.issuperset(table.segments))]


def _with_formulas(tables: list[FoundTable], formulas: "Formulas") -> list[FoundTable]:
    return [table._replace(table=formulas.in_table(table.table)) for table in tables]


def _outside_tables(line_numbers: list[NumberColumn], taken: set[int]) -> list[NumberColumn]:
    """Leaves out the numbers that a table has taken, as one from the user's own lines may."""
    return [column for column in line_numbers if taken.isdisjoint(column.items)]


def _table_floats(data: PageData, tables: list[FoundTable], found: list[_Direction], line_margin: float) -> list[Float]:
    floats = []
    angles = [angle for _, angle, _, _ in found]
    for table in tables:
        block = table_block(table.table, data.page_number, table.table.bbox)
        # The user's own lines make an upright table, even on a page where no text is upright.
        angle = table.angle if table.angle in angles else angles[0]
        floats.append(_new(Float, (block, data.stack(table.segments, stacking(line_margin)), angle, table.font_size)))
    return floats


def _figure_float(data: PageData, box: BBox, flow: list[int], description: str | None, angle: int) -> Float:
    text = data.text(flow).replace("\n\n", "\n") if flow else ""
    return _new(
        Float, (Block("figure", text, data.page_number, box, figure=Figure(description)), flow, angle, FIGURE_EM)
    )


def _edge_groups(edges: list[EdgeText], found: list[_Direction], taken: set[int]) -> tuple[list[_Group], list[_Group]]:
    """Returns the text of each edge in each direction: that of the headers, and that of the footers."""
    heads: list[_Group] = []
    feet: list[_Group] = []
    for edge in edges:
        side, scores = edge
        for _, angle, first, end in found:
            own = []
            for item in scores:
                if first <= item < end and item not in taken:
                    own.append(item)
            (heads if side == "header" else feet).append((0, 0, own, angle, False, edge))
    return heads, feet


def _add_boxes(data: PageData, floats: list[Float]) -> tuple[dict[int, Float], dict[int, list[int]]]:
    """Adds an item for each float to the page. Returns the floats by those items, and the items by their angle."""
    boxes = {}
    by_angle: dict[int, list[int]] = {}
    for floating in floats:
        block, _, angle, size = floating
        if block.bbox:
            item = data.add_box(block.bbox, angle, size or FIGURE_EM)
            boxes[item] = floating
            by_angle.setdefault(angle, []).append(item)
    return boxes, by_angle


def _columns(
    data: PageData, groups: list[_Group], taken: set[int], params: LayoutParams, max_glyphs: int
) -> list[Column]:
    most_lines = maxsize
    if data.segment_count > FREE_LINES:
        most_lines = int(min(max(max_glyphs // GLYPHS_PER_LINE, FREE_LINES), maxsize))
    columns = data.block_columns(groups, taken, order_settings(params), most_lines, Column, Line)
    if columns is None:
        raise limit_error("max_glyphs", max_glyphs, "the page's text is scattered in too many lines")
    return columns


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
    found = data.directions() or [(0, 0, 0, 0)]
    if len(found) > 1:
        found.sort(key=_LENGTH, reverse=True)
    main_angle = found[0][1]
    alone = formulas.alone if formulas else {}
    apart = items_of(line_numbers) if line_numbers else set()
    edges = find_edge_text(data, main_angle, apart | alone.keys() if alone else apart)
    at_edges: set[int] = set()
    for edge in edges:
        at_edges.update(edge.scores)
    # Where other pages will decide, a row that only looks like furniture is left in its table.
    if edges and source.page_count < FEWEST_COMPARED:
        apart |= at_edges
    if alone:
        apart.update([item for item, formula in alone.items() if formula.is_display])
    tables: list[FoundTable] = []
    if settings.tables:
        tables = find_tables(data, deadline, settings.tables, source, keeps_all_text=True, apart=apart)
    if tables and at_edges:
        tables = _outside_edges(tables, at_edges)
    if formulas:
        tables = _with_formulas(tables, formulas)
    taken: set[int] = set()
    for table in tables:
        taken.update(table.segments)
    groups, feet = _edge_groups(edges, found, taken) if edges else ([], [])
    if line_numbers:
        line_numbers = _outside_tables(line_numbers, taken)
        taken |= items_of(line_numbers)
    taken |= at_edges
    floats = _table_floats(data, tables, found, params.line_margin) if tables else []
    if data.image_count or data.painted_paths:
        table_boxes = [table.table.bbox for table in tables if table.table.bbox] if tables else []
        for box, flow, mcid in find_figures(data, table_boxes, taken, params, deadline):
            floats.append(_figure_float(data, box, flow, tags.descriptions.get((data.page_number, mcid)), main_angle))
    boxes, by_angle = _add_boxes(data, floats) if floats else ({}, {})
    for _, angle, first, end in found:
        groups.append((first, end, by_angle.get(angle, []), angle, False, None))
    groups += feet
    watermarks = []
    if data.body_count < data.segment_count:
        groups += [(0, 0, items, angle, True, None) for angle, items in directions(data, HIDDEN)]
        for _, items in directions(data, WATERMARK):
            watermarks.append(data.stack(items, stacking(params.line_margin)))
    deadline.check()
    columns = separate_headings(data, _columns(data, groups, taken, params, source.limits.max_glyphs))
    if formulas:
        _mark_displays(columns, formulas)
    margin_lines = find_margin_lines(data, columns, main_angle)
    parts = page_parts(data, tables)
    return _new(PageLayout, (data, columns, boxes, main_angle, margin_lines, line_numbers, watermarks, parts, formulas))
