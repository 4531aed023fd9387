"""Makes the blocks of one page from its layout."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import inf
from string import ascii_letters, digits
from typing import TYPE_CHECKING, NamedTuple

from pdfcore._native._objects import PageData
from pdfcore.blocks import ASIDES, Alignment, Block, Kind, Run
from pdfcore.catalog.records import TOCEntry
from pdfcore.layout.blocks import roles, titles
from pdfcore.layout.blocks.builders import BlockBuilder, Column
from pdfcore.layout.blocks.continuation import continuation
from pdfcore.layout.blocks.furniture import Recurs, find_furniture
from pdfcore.layout.blocks.headings import mark_headings, number_depth
from pdfcore.layout.blocks.interruptions import without_interruptions
from pdfcore.layout.blocks.korean import is_hangul
from pdfcore.layout.blocks.levels import HeadingCue, Style, series
from pdfcore.layout.blocks.lists import mark_unusual_items, nest_items
from pdfcore.layout.blocks.outline import mark_outlined
from pdfcore.layout.blocks.page_layout import PageLayout
from pdfcore.layout.blocks.paragraphs import group_paragraphs, room_after
from pdfcore.layout.blocks.pseudocode import pseudocode_text
from pdfcore.layout.blocks.run_in_headings import split_run_in
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.layout.blocks.stats import DocumentStats
from pdfcore.layout.blocks.tags import Tags
from pdfcore.layout.lines import BOLD, FLOAT, ITALIC, RUN_FLAGS, Line
from pdfcore.layout.order import number_flow
from pdfcore.layout.params import DEFAULT_PARAMS, LayoutParams
from pdfcore.layout.tables.joining import PageParts
from pdfcore.limits import Deadline

if TYPE_CHECKING:
    from pdfcore.layout.math.folding import Formulas

NORMAL_WEIGHT, BOLD_WEIGHT = 400, 700
COLUMN_LINES = 4  # the fewest lines in each of two adjacent parts, for the page to have columns
NARROWEST_EMS, NARROWEST_PAGE_SHARE = 8.0, 0.25  # the only column of a page does not wrap its text at less than both
CODE_LEADING = 1.2  # ems; the leading assumed for a listing that is too short to show its own
SYLLABLE_ROOM = 2.0  # ems; enough for one more Korean syllable, and the stop that must stay with it
_JOINT_CODES = {"space": " ", "tight": "+", "hyphen": "-"}
# A line that ends in one of these is always joined to the next by a space.
_PLAIN_ENDS = frozenset(ascii_letters + digits + ",;)")
_MIRRORED: dict[Alignment, Alignment] = {"left": "right", "right": "left"}
_new = tuple.__new__  # four times as quick as calling a record's class


class FoundBlocks(NamedTuple):
    """The blocks of one page, and what later steps need to know about them."""

    blocks: list[Block]
    flows: list[list[int]]  # the items of each block
    cues: list[HeadingCue]
    has_columns: bool
    run_ins: list[tuple[int, int]]  # each heading without items, and how many words of the next block's it has
    table_parts: PageParts
    data: PageData  # whose items the flows have
    formulas: "Formulas | None"


def _is_unwrapped(data: PageData, parts: list[tuple[Column, list[Line]]]) -> bool:
    """Tells whether the page has only one stack of short lines, which look full because none is longer."""
    shown = [lines for column, lines in parts if not column.hidden]
    widest = NARROWEST_PAGE_SHARE * min(data.width, data.height)
    return len(shown) == 1 and all(line.right - line.left < min(widest, NARROWEST_EMS * line.size) for line in shown[0])


def _group_lines(
    layout: PageLayout,
    parts: list[tuple[Column, list[Line]]],
    stats: DocumentStats,
    params: LayoutParams,
    deadline: Deadline,
) -> list[BlockBuilder]:
    """Has the model score the lines of the page's parts, and groups them."""
    flows = [column.flow[lines[0].start : lines[-1].end] for column, lines in parts]
    extra_step = params.line_margin - DEFAULT_PARAMS.line_margin
    weight = BOLD_WEIGHT if stats.flags & BOLD else NORMAL_WEIGHT
    body = stats.size, stats.font, weight, stats.color or (0, 0, 0), stats.flags, stats.leading, extra_step
    scores = layout.data.score_joins(flows, layout.angle, body)
    if _is_unwrapped(layout.data, parts):
        scores = [-inf] * len(scores)
    builders: list[BlockBuilder] = []
    first = 0
    for column, lines in parts:
        builders += group_paragraphs(column, lines, scores, first, stats, params, deadline)
        first += len(lines)
    return builders


def group_page(
    layout: PageLayout,
    stats: DocumentStats,
    tags: Tags,
    toc: Sequence[TOCEntry],
    settings: BlockSettings,
    deadline: Deadline,
    recurs: Recurs,
) -> list[BlockBuilder]:
    """Groups a page's lines into builders, and decides the kind of each.

    Headers come first and footers last, wherever the reading order had them.
    """
    heading_ratio = settings.heading_ratio
    sides = find_furniture(layout, stats.margins, stats.size, recurs, tags)
    furniture: dict[str, list[BlockBuilder]] = {"header": [], "footer": []}
    parts: list[tuple[Column, list[Line]]] = []
    for column in layout.columns:
        for side, group in groupby(column.lines, lambda line: sides.get(id(line))) if sides else [(None, column.lines)]:
            if side:
                furniture[side] += [BlockBuilder(side, line, column, line.right) for line in group]
            else:
                parts.append((column, list(group)))
    builders = _group_lines(layout, parts, stats, settings.params, deadline)
    roles.mark_captions_and_notes(builders, stats)
    if heading_ratio:
        titles.join_labels(builders, heading_ratio * stats.size)
        titles.mark_ruled(builders, layout, deadline)
    if toc and heading_ratio:
        mark_outlined(builders, toc)
    if tags.roles:
        roles.mark_tagged(builders, layout.data.page_number, tags, with_headings=heading_ratio > 0)
    if heading_ratio:
        mark_headings(builders, layout, stats, heading_ratio)
    mark_unusual_items(builders)
    nest_items(builders)
    return (
        furniture["header"] + without_interruptions(roles.with_notes_last(builders), layout.angle) + furniture["footer"]
    )


def _has_columns(layout: PageLayout) -> bool:
    """Tells whether two tall parts of the page stand side by side."""
    tall = [
        column.lines for column in layout.columns if len(column.lines) >= COLUMN_LINES and column.angle == layout.angle
    ]
    return any(after[0].baseline < before[-1].baseline for before, after in pairwise(tall))


def _joint_code(data: PageData, builder: BlockBuilder, above: Line, line: Line, stats: DocumentStats) -> str:
    has_space = None
    if is_hangul(above.text[-1]):  # a line that had room for more was not broken inside a word
        is_short = max(builder.lines[0].right, line.right) - above.right > SYLLABLE_ROOM * above.size
        has_space = is_short or data.ends_in_space(builder.column.flow[above.end - 1])
    return _JOINT_CODES[stats.joiner.joint(above.text, line.text, has_space)]


def _joint_codes(data: PageData, builder: BlockBuilder, stats: DocumentStats) -> str:
    """Returns one character for each line end inside the block, which tells the engine how to join the lines."""
    codes = [
        " " if above.text[-1] in _PLAIN_ENDS else _joint_code(data, builder, above, line, stats)
        for above, line in pairwise(builder.lines)
    ]
    for index in builder.breaks if builder.kind != "heading" else ():
        codes[index - 1] = "\n"
    return "".join(codes)


def _leading(builder: BlockBuilder) -> float:
    """Returns the distance between the baselines of a listing, by which its blank lines are counted."""
    size = builder.lines[0].size
    steps = [line.baseline - above.baseline for above, line in pairwise(builder.lines)]
    return min(max(min(steps, default=size), size), 1.3 * CODE_LEADING * size)


def _style(heading: BlockBuilder) -> Style:
    first, last = heading.lines[0], heading.lines[-1]
    line = last if last.size > first.size else first  # a label may stand above the title
    return Style(
        round(line.size * 2) / 2,
        True,
        heading.is_ruled,
        line.flags & BOLD > 0,
        line.text.isupper(),
        not line.flags & ITALIC,
    )


def _is_cut_off(before: BlockBuilder, builder: BlockBuilder) -> bool:
    """Tells whether `before` ends in a full line of the same size as `builder`, and so may continue in it."""
    last, first = before.lines[-1], builder.lines[0]
    return abs(last.size - first.size) < 0.05 * first.size and room_after(last, first, before.edge) <= 0


def make_blocks(
    layout: PageLayout, builders: Sequence[BlockBuilder], stats: DocumentStats, with_headings: bool, deadline: Deadline
) -> FoundBlocks:
    """Turns the builders into blocks, with their text, runs and alignment."""
    data = layout.data
    page_number = data.page_number
    has_columns = len(layout.columns) > 1 and _has_columns(layout)
    found = blocks, flows, cues, *_ = FoundBlocks(
        [], [], [], has_columns, [], layout.table_parts, data, layout.formulas
    )
    run_flags = RUN_FLAGS & ~stats.flags
    column, left, right = None, 0.0, 0.0
    last_in_text, last_block = -1, None
    for index, builder in enumerate(builders):
        deadline.check()
        kind, lines, marker = builder.kind, builder.lines, builder.marker
        first = lines[0]
        if builder.column is not column:
            column = builder.column
            left, right = min([line.left for line in column.lines]), max([line.right for line in column.lines])
            if len(column.lines) < COLUMN_LINES and not column.angle:  # too few lines to show the margins
                left, right = (-data.width, 0.0) if data.right_to_left else (0.0, data.width)
                margin = min(first.left - left, right - first.right)
                left, right = left + margin, right - margin
        flow = column.flow[first.start : lines[-1].end]
        if first.flags & FLOAT:
            floating = layout.floats[flow[0]]
            blocks.append(floating.block)
            flows.append(floating.flow)
            continue
        alignment: Alignment = "left"
        runs: tuple[Run, ...] = ()
        if kind == "code":
            text, bbox = data.code_text(flow, _leading(builder))
            if builder.is_pseudocode:
                text = pseudocode_text(data, column.flow, lines)
        else:
            shown = run_flags
            if kind == "heading":
                shown &= ~(BOLD | first.flags)
                cues.append(
                    HeadingCue(
                        len(blocks), _style(builder), number_depth(first.text), builder.level, series(first.text)
                    )
                )
            joints = _joint_codes(data, builder, stats) if len(lines) > 1 else ""
            text, bbox, runs = data.block_text(flow, joints, len(marker.encode()) if marker else 0, shown, Run)
            if not marker:
                alignment = roles.alignment(builder, left, right)
        if data.right_to_left:
            alignment = _MIRRORED.get(alignment, alignment)
        fields = (
            kind,
            text,
            page_number,
            bbox,
            builder.level,
            alignment,
            runs,
            marker.rstrip(),
            None,
            None,
            column.hidden,
            None,
            None,
        )
        block = _new(Block, fields)
        if kind not in ASIDES and not column.hidden:
            before = builders[last_in_text]
            is_parted = before.index + len(before.lines) != builder.index or before.column is not column
            if is_parted and last_block and before.column.angle == column.angle and _is_cut_off(before, builder):
                block = block._replace(continuation=continuation(last_block, block, stats.joiner))
            has_lead_in = (
                len(runs) > 1 and (runs[0].bold or runs[0].italic) and kind == "paragraph" and not block.continuation
            )
            if has_lead_in and with_headings and (parts := split_run_in(data, block, flow)):
                heading, block = parts
                style = Style(round(first.size * 2) / 2, stands_alone=False)
                cues.append(HeadingCue(len(blocks), style, number_depth(heading.text), 0, series(heading.text)))
                found.run_ins.append((len(blocks), heading.text.count(" ") + 1))
                blocks.append(heading)
                flows.append([])
            last_in_text, last_block = index, block
        blocks.append(block)
        flows.append(flow)
    apart: list[tuple[Kind, list[int]]] = [("header", number_flow(column)) for column in layout.line_numbers]
    for kind, flow in apart + [("footer", flow) for flow in layout.watermarks]:
        text, bbox, _ = data.block_text(flow, "", 0, 0, Run)
        blocks.append(Block(kind, text, page_number, bbox))
        flows.append(flow)
    return found
