"""Makes the blocks of one page from its layout."""

from collections.abc import Sequence
from itertools import pairwise
from string import ascii_letters, digits
from typing import NamedTuple

from pdfcore.blocks import ASIDES, Alignment, Block, Run
from pdfcore.catalog.records import TOCEntry
from pdfcore.layout.blocks import roles, titles
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.continuation import continuation
from pdfcore.layout.blocks.dehyphenation import find_joint
from pdfcore.layout.blocks.furniture import find_furniture, on_only_page
from pdfcore.layout.blocks.headings import mark_headings, number_depth
from pdfcore.layout.blocks.levels import HeadingCue, Style
from pdfcore.layout.blocks.lists import nest_items
from pdfcore.layout.blocks.outline import mark_outlined
from pdfcore.layout.blocks.page_layout import PageLayout
from pdfcore.layout.blocks.paragraphs import group_paragraphs, room_after
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.layout.blocks.stats import DocumentStats
from pdfcore.layout.blocks.tags import Tags
from pdfcore.layout.lines import BOLD, FLOAT, ITALIC, RUN_FLAGS
from pdfcore.limits import Deadline

COLUMN_LINES = 4  # the fewest lines in each of two adjacent parts, for the page to have columns
CODE_LEADING = 1.2  # ems; the leading assumed for a listing that is too short to show its own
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


def group_page(
    layout: PageLayout,
    stats: DocumentStats,
    tags: Tags,
    toc: Sequence[TOCEntry],
    settings: BlockSettings,
    deadline: Deadline,
) -> list[BlockBuilder]:
    """Groups a page's lines into builders, and decides the kind of each.

    Headers come first and footers last, wherever the reading order had them.
    """
    heading_ratio = settings.heading_ratio
    margin_lines = find_furniture(layout, stats.margins, stats.size)
    sides = {id(part): line.side for line in margin_lines for part in line.parts}
    furniture: dict[str, list[BlockBuilder]] = {"header": [], "footer": []}
    builders: list[BlockBuilder] = []
    for column in layout.columns:
        lines = column.lines
        start, end = 0, len(lines)
        while start < end and id(lines[start]) in sides:
            start += 1
        while start < end and id(lines[end - 1]) in sides:
            end -= 1
        for line in lines[:start] + lines[end:]:
            side = sides[id(line)]
            furniture[side].append(BlockBuilder(side, line, column, line.right))
        if start < end:
            builders += group_paragraphs(column, lines[start:end], stats, settings.params, deadline)
    roles.mark_captions_and_notes(builders, stats)
    if heading_ratio:
        titles.join_labels(builders, heading_ratio * stats.size)
        titles.mark_ruled(builders, layout, deadline)
    if toc and heading_ratio:
        mark_outlined(builders, toc)
    if tags.roles:
        roles.mark_tagged(builders, layout.data.page_number, tags, with_headings=heading_ratio > 0)
    if heading_ratio:
        mark_headings(builders, layout.angle, stats, heading_ratio)
    nest_items(builders)
    return furniture["header"] + roles.with_notes_last(builders) + furniture["footer"]


def _has_columns(layout: PageLayout) -> bool:
    """Tells whether two tall parts of the page stand side by side."""
    tall = [
        column.lines for column in layout.columns if len(column.lines) >= COLUMN_LINES and column.angle == layout.angle
    ]
    return any(after[0].baseline < before[-1].baseline for before, after in pairwise(tall))


def _joint_codes(builder: BlockBuilder, stats: DocumentStats) -> str:
    """Returns one character for each line end inside the block, which tells the engine how to join the lines."""
    vocabulary = stats.vocabulary
    codes = [
        " " if (text := above.text)[-1] in _PLAIN_ENDS else _JOINT_CODES[find_joint(text, line.text, vocabulary)]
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
        round(line.size * 2) / 2, heading.is_ruled, line.flags & BOLD > 0, line.text.isupper(), not line.flags & ITALIC
    )


def _is_cut_off(before: BlockBuilder, builder: BlockBuilder) -> bool:
    """Tells whether `before` ends in a full line of the same size as `builder`, and so may continue in it."""
    last, first = before.lines[-1], builder.lines[0]
    return abs(last.size - first.size) < 0.05 * first.size and room_after(last, first, before.edge) <= 0


def make_blocks(
    layout: PageLayout, builders: Sequence[BlockBuilder], stats: DocumentStats, deadline: Deadline
) -> FoundBlocks:
    """Turns the builders into blocks, with their text, runs and alignment."""
    data = layout.data
    page_number = data.page_number
    found = blocks, flows, cues, _ = FoundBlocks([], [], [], len(layout.columns) > 1 and _has_columns(layout))
    run_flags = RUN_FLAGS & ~stats.flags
    column, left, right = None, 0.0, 0.0
    last_in_text = -1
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
        else:
            shown = run_flags
            if kind == "heading":
                shown &= ~(BOLD | first.flags)
                cues.append(HeadingCue(index, _style(builder), number_depth(first.text), builder.level))
            joints = _joint_codes(builder, stats) if len(lines) > 1 else ""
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
            is_parted = last_in_text >= 0 and (last_in_text < index - 1 or before.column is not column)
            if is_parted and before.column.angle == column.angle and _is_cut_off(before, builder):
                block = block._replace(continuation=continuation(blocks[last_in_text], block, stats.vocabulary))
            last_in_text = index
        blocks.append(block)
        flows.append(flow)
    if stats.margins.pages_compared == 1:
        blocks[:] = map(on_only_page, blocks)
    return found
