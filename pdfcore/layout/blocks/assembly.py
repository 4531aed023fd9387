"""Makes the blocks of one page from its layout."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from pdfcore._native._objects import PageData, first_of_kind, split_columns, title_style
from pdfcore.blocks import ASIDES, Block, Kind, Run
from pdfcore.catalog.records import TOCEntry
from pdfcore.layout.blocks import roles, titles
from pdfcore.layout.blocks.builders import BlockBuilder, Part
from pdfcore.layout.blocks.continuation import continuation
from pdfcore.layout.blocks.dehyphenation import Joiner
from pdfcore.layout.blocks.furniture import Recurs, find_furniture
from pdfcore.layout.blocks.headings import mark_headings
from pdfcore.layout.blocks.interruptions import without_interruptions
from pdfcore.layout.blocks.korean import is_hangul
from pdfcore.layout.blocks.levels import HeadingCue, Style, numbering
from pdfcore.layout.blocks.lists import mark_unusual_items, nest_items
from pdfcore.layout.blocks.outline import mark_outlined
from pdfcore.layout.blocks.page_layout import PageLayout
from pdfcore.layout.blocks.paragraphs import group_paragraphs, room_after
from pdfcore.layout.blocks.pseudocode import pseudocode_text
from pdfcore.layout.blocks.run_in_headings import split_run_in
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.layout.blocks.stats import DocumentStats
from pdfcore.layout.blocks.tags import Tags
from pdfcore.layout.lines import (
    FLOAT,
    MAY_OPEN_LABEL,
    MAY_OPEN_NUMBER,
    OPENS_INITIAL,
    OPENS_SYMBOL,
    RUN_FLAGS,
    Line,
)
from pdfcore.layout.order import number_flow
from pdfcore.layout.tables.joining import PageParts
from pdfcore.limits import Deadline

if TYPE_CHECKING:
    from pdfcore.layout.math.folding import Formulas

COLUMN_LINES = 4  # the fewest lines in each of two adjacent parts, for the page to have columns
NARROWEST_EMS, NARROWEST_PAGE_SHARE = 8.0, 0.25  # the only column of a page does not wrap its text at less than both
CODE_LEADING = 1.2  # ems; the leading assumed for a listing that is too short to show its own
SYLLABLE_ROOM = 2.0  # ems; enough for one more Korean syllable, and the stop that must stay with it
CENTRED_EMS, RIGHT_EMS = 2.0, 4.0  # the least indents of one line that is not flush left, and of several flush right
_JOINT_CODES = {"space": " ", "tight": "+", "hyphen": "-"}
_ALIGNMENTS, _MIRRORED = ("left", "center", "right", "justify"), ("right", "center", "left", "justify")
_BLOCK_SETTINGS = (COLUMN_LINES, 1.3 * CODE_LEADING, roles.FLUSH_EMS, CENTRED_EMS, RIGHT_EMS)
_MAY_BE_NUMBERED = MAY_OPEN_NUMBER | MAY_OPEN_LABEL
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


def _is_unwrapped(data: PageData, parts: list[Part]) -> bool:
    """Tells whether the page has only one stack of short lines, which look full because none is longer."""
    shown = None
    for column, lines in parts:
        if not column.hidden:
            if shown:
                return False
            shown = lines
    widest = NARROWEST_PAGE_SHARE * min(data.width, data.height)
    for line in shown or ():
        if not widest > line.right - line.left < NARROWEST_EMS * line.size:
            return False
    return bool(shown)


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
    data, angle, size, heading_ratio = layout.data, layout.angle, stats.size, settings.heading_ratio
    sides = find_furniture(layout, stats.margins, size, recurs, tags)
    parts, furniture = split_columns(layout.columns, sides)
    data.measure_lines(parts, angle, stats.font, stats.body)
    wraps = not _is_unwrapped(data, parts)
    builders, flags = group_paragraphs(data, parts, wraps, stats.join_settings, size, stats.flags)
    deadline.check()
    roles.mark_captions_and_notes(builders, stats)
    if heading_ratio and flags & MAY_OPEN_LABEL:
        titles.join_labels(builders, heading_ratio * size)
    if heading_ratio and (data.painted_paths or data.placed_words):
        titles.mark_ruled(builders, layout, deadline)
    if toc and heading_ratio:
        mark_outlined(builders, toc)
    if tags.roles:
        roles.mark_tagged(builders, data.page_number, tags, with_headings=heading_ratio > 0)
    if heading_ratio:
        mark_headings(builders, layout, stats, heading_ratio)
    if flags & (OPENS_SYMBOL | OPENS_INITIAL):
        mark_unusual_items(builders)
    if (first := first_of_kind(builders, "list_item")) is not None:
        nest_items(builders[first:])
    if first_of_kind(builders, "footnote") is not None:
        builders = roles.with_notes_last(builders)
    builders = without_interruptions(builders, angle)
    headers = []
    for column, line in furniture:
        builder = BlockBuilder(sides[line], [line], column, line.right)
        if builder.kind == "header":
            headers.append(builder)
        else:
            builders.append(builder)
    return headers + builders


def _has_columns(layout: PageLayout) -> bool:
    """Tells whether two tall parts of the page stand side by side."""
    foot = -inf  # of the last tall part
    for _, lines, angle, _, _ in layout.columns:
        if len(lines) >= COLUMN_LINES and angle == layout.angle:
            if lines[0].baseline < foot:
                return True
            foot = lines[-1].baseline
    return False


def _joint_code(
    data: PageData, joiner: Joiner, deadline: Deadline, builder: BlockBuilder, above: Line, line: Line
) -> str:
    """Returns the character that tells the engine how to join two lines."""
    deadline.check()
    text, has_space = above.text, None
    if is_hangul(text[-1]):  # a line that had room for more was not broken inside a word
        is_short = max(builder.first.right, line.right) - above.right > SYLLABLE_ROOM * above.size
        has_space = is_short or data.ends_in_space(builder.column.flow[above.end - 1])
    return _JOINT_CODES[joiner.joint(text, line.text, has_space)]


def _cue(heading: BlockBuilder, place: int) -> HeadingCue:
    depth, series = numbering(heading.first.text) if heading.flags & _MAY_BE_NUMBERED else (0, "")
    return _new(HeadingCue, (place, title_style(heading, Style), depth, heading.level, series))


def _steps_to_cut_text(builders: list[BlockBuilder], index: int) -> int:
    """Returns how far back the text stands that the builder at `index` may continue, or 0.

    That is the last block of the running text, if something parts the two and it ends in a full line of the same size.
    """
    builder = builders[index]
    for back in range(1, index + 1):
        before = builders[index - back]
        if not (before.kind in ASIDES or before.column.hidden or before.flags & FLOAT):
            if before.column is builder.column and before.index + len(before.lines) == builder.index:
                return 0
            last, size = before.lines[-1], builder.size
            is_alike = abs(last.size - size) < 0.05 * size and before.column.angle == builder.column.angle
            return back if is_alike and room_after(last, builder.first, before.edge) <= 0 else 0
    return 0


def _split_run_in(found: FoundBlocks, place: int, size: float) -> None:
    """Parts the paragraph at `place` from any heading that runs into it."""
    block = found.blocks[place]
    has_lead_in = len(block.runs) > 1 and (block.runs[0].bold or block.runs[0].italic) and not block.continuation
    if not has_lead_in or not (parts := split_run_in(found.data, block, found.flows[place])):
        return
    title = parts[0].text
    depth, series = numbering(title)
    found.cues.append(HeadingCue(place, Style(round(size * 2) / 2, stands_alone=False), depth, 0, series))
    found.run_ins.append((place, title.count(" ") + 1))
    found.blocks[place : place + 1] = parts
    found.flows.insert(place, [])


def make_blocks(
    layout: PageLayout, builders: list[BlockBuilder], stats: DocumentStats, with_headings: bool, deadline: Deadline
) -> FoundBlocks:
    """Turns the builders into blocks, with their text, runs and alignment."""
    deadline.check()
    data = layout.data
    alignments = _MIRRORED if data.right_to_left else _ALIGNMENTS
    joint_code = partial(_joint_code, data, stats.joiner, deadline)
    blocks, flows, unfinished = data.make_blocks(
        builders, RUN_FLAGS & ~stats.flags, joint_code, alignments, _BLOCK_SETTINGS, Block, Run
    )
    has_columns = len(layout.columns) > 1 and _has_columns(layout)
    cues: list[HeadingCue] = []
    run_ins: list[tuple[int, int]] = []
    found = _new(FoundBlocks, (blocks, flows, cues, has_columns, run_ins, layout.table_parts, data, layout.formulas))
    for index in unfinished:
        builder, place = builders[index], index + len(run_ins)
        if builder.flags & FLOAT:
            blocks[place], flows[place], _, _ = layout.floats[flows[place][0]]
        elif builder.kind == "heading":
            cues.append(_cue(builder, place))
        elif builder.kind == "code":
            blocks[place] = blocks[place]._replace(text=pseudocode_text(data, builder.column.flow, builder.lines))
        elif builder.kind == "paragraph" and not builder.column.hidden:
            if index and (back := _steps_to_cut_text(builders, index)):
                deadline.check()
                if joint := continuation(blocks[place - back], blocks[place], stats.joiner):
                    blocks[place] = blocks[place]._replace(continuation=joint)
            if builder.flags & _MAY_BE_NUMBERED and with_headings and blocks[place].runs:
                _split_run_in(found, place, builder.size)
    if layout.line_numbers or layout.watermarks:
        apart: list[tuple[Kind, list[int]]] = [("header", number_flow(column)) for column in layout.line_numbers]
        for kind, flow in apart + [("footer", flow) for flow in layout.watermarks]:
            text, bbox = data.block_text(flow)
            blocks.append(Block(kind, text, data.page_number, bbox))
            flows.append(flow)
    return found
