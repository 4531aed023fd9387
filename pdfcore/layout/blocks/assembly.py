"""Makes the blocks of one page from its sheet."""

from collections.abc import Sequence
from itertools import pairwise
from string import ascii_letters, digits
from typing import NamedTuple

from pdfcore.blocks import ASIDES, Alignment, Block, Run
from pdfcore.catalog.records import TOCEntry
from pdfcore.layout.blocks import roles, titles
from pdfcore.layout.blocks.builders import BOLD, INSET, ITALIC, RUN_LOOKS, Draft
from pdfcore.layout.blocks.continuation import continuation
from pdfcore.layout.blocks.dehyphenation import find_joint
from pdfcore.layout.blocks.furniture import find_furniture, on_only_page
from pdfcore.layout.blocks.headings import mark_headings, number_depth
from pdfcore.layout.blocks.levels import HeadingCue, Style
from pdfcore.layout.blocks.lists import nest_items
from pdfcore.layout.blocks.outline import mark_outlined
from pdfcore.layout.blocks.page_layout import Sheet
from pdfcore.layout.blocks.paragraphs import group_rows, room_after
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.layout.blocks.stats import Survey
from pdfcore.layout.blocks.tags import Tags
from pdfcore.limits import Deadline

COLUMN_ROWS = 4  # in each of two parts that stand side by side, for the page to have columns
CODE_LEADING = 1.2  # ems, in a listing too short to show its own
_JOINT_CODES = {"space": " ", "tight": "+", "hyphen": "-"}
_PLAIN_ENDS = frozenset(ascii_letters + digits + ",;)")  # of a line that a space follows, whatever comes next
_MIRRORED: dict[Alignment, Alignment] = {"left": "right", "right": "left"}
_new = tuple.__new__  # four times as quick as calling a record's class


class FoundBlocks(NamedTuple):
    blocks: list[Block]
    flows: list[list[int]]  # the items of each block
    cues: list[HeadingCue]
    has_columns: bool


def draft_page(
    sheet: Sheet, survey: Survey, tags: Tags, toc: Sequence[TOCEntry], settings: BlockSettings, deadline: Deadline
) -> list[Draft]:
    """Headers come first and footers last, wherever the order of reading met them."""
    heading_ratio = settings.heading_ratio
    lines = find_furniture(sheet, survey.margins, survey.size)
    sides = {id(row): line.side for line in lines for row in line.rows}
    furniture: dict[str, list[Draft]] = {"header": [], "footer": []}
    drafts: list[Draft] = []
    for column in sheet.columns:
        rows = column.rows
        start, end = 0, len(rows)
        while start < end and id(rows[start]) in sides:
            start += 1
        while start < end and id(rows[end - 1]) in sides:
            end -= 1
        for row in rows[:start] + rows[end:]:
            side = sides[id(row)]
            furniture[side].append(Draft(side, row, column, row.right))
        if start < end:
            drafts += group_rows(column, rows[start:end], survey, settings.params, deadline)
    roles.mark_captions_and_notes(drafts, survey)
    if heading_ratio:
        titles.join_labels(drafts, heading_ratio * survey.size)
        titles.mark_ruled(drafts, sheet, deadline)
    if toc and heading_ratio:
        mark_outlined(drafts, toc)
    if tags.roles:
        roles.mark_tagged(drafts, sheet.data.page_number, tags, with_headings=heading_ratio > 0)
    if heading_ratio:
        mark_headings(drafts, sheet.angle, survey, heading_ratio)
    nest_items(drafts)
    return furniture["header"] + roles.with_notes_last(drafts) + furniture["footer"]


def _has_columns(sheet: Sheet) -> bool:
    tall = [column.rows for column in sheet.columns if len(column.rows) >= COLUMN_ROWS and column.angle == sheet.angle]
    return any(after[0].baseline < before[-1].baseline for before, after in pairwise(tall))


def _joints(draft: Draft, survey: Survey) -> str:
    vocabulary = survey.vocabulary
    codes = [
        " " if (line := above.text)[-1] in _PLAIN_ENDS else _JOINT_CODES[find_joint(line, row.text, vocabulary)]
        for above, row in pairwise(draft.rows)
    ]
    for index in draft.breaks if draft.kind != "heading" else ():
        codes[index - 1] = "\n"
    return "".join(codes)


def _leading(draft: Draft) -> float:
    size = draft.rows[0].size
    steps = [row.baseline - above.baseline for above, row in pairwise(draft.rows)]
    return min(max(min(steps, default=size), size), 1.3 * CODE_LEADING * size)


def _style(heading: Draft) -> Style:
    first, last = heading.rows[0], heading.rows[-1]
    row = last if last.size > first.size else first  # a label may stand above the title
    return Style(
        round(row.size * 2) / 2, heading.is_ruled, row.look & BOLD > 0, row.text.isupper(), not row.look & ITALIC
    )


def _is_cut_off(before: Draft, draft: Draft) -> bool:
    """Whether `before` fills its last line, in the size of the draft."""
    last, first = before.rows[-1], draft.rows[0]
    return abs(last.size - first.size) < 0.05 * first.size and room_after(last, first, before.edge) <= 0


def make_blocks(sheet: Sheet, drafts: Sequence[Draft], survey: Survey, deadline: Deadline) -> FoundBlocks:
    data = sheet.data
    page_number = data.page_number
    found = blocks, flows, cues, _ = FoundBlocks([], [], [], len(sheet.columns) > 1 and _has_columns(sheet))
    looks = RUN_LOOKS & ~survey.look
    column, left, right = None, 0.0, 0.0
    last_in_text = -1
    for index, draft in enumerate(drafts):
        deadline.check()
        kind, rows, marker = draft.kind, draft.rows, draft.marker
        first = rows[0]
        if draft.column is not column:
            column = draft.column
            left, right = min([row.left for row in column.rows]), max([row.right for row in column.rows])
            if len(column.rows) < COLUMN_ROWS and not column.angle:  # too few to show their margins
                left, right = (-data.width, 0.0) if data.right_to_left else (0.0, data.width)
                margin = min(first.left - left, right - first.right)
                left, right = left + margin, right - margin
        flow = column.flow[first.start : rows[-1].end]
        if first.look & INSET:
            inset = sheet.insets[flow[0]]
            blocks.append(inset.block)
            flows.append(inset.flow)
            continue
        alignment: Alignment = "left"
        runs: tuple[Run, ...] = ()
        if kind == "code":
            text, bbox = data.listing(flow, _leading(draft))
        else:
            shown = looks
            if kind == "heading":
                shown &= ~(BOLD | first.look)
                cues.append(HeadingCue(index, _style(draft), number_depth(first.text), draft.level))
            joints = _joints(draft, survey) if len(rows) > 1 else ""
            text, bbox, runs = data.prose(flow, joints, len(marker.encode()) if marker else 0, shown, Run)
            if not marker:
                alignment = roles.alignment(draft, left, right)
        if data.right_to_left:
            alignment = _MIRRORED.get(alignment, alignment)
        fields = (
            kind,
            text,
            page_number,
            bbox,
            draft.level,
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
            before = drafts[last_in_text]
            is_parted = last_in_text >= 0 and (last_in_text < index - 1 or before.column is not column)
            if is_parted and before.column.angle == column.angle and _is_cut_off(before, draft):
                block = block._replace(continuation=continuation(blocks[last_in_text], block, survey.vocabulary))
            last_in_text = index
        blocks.append(block)
        flows.append(flow)
    if survey.margins.pages_compared == 1:
        blocks[:] = map(on_only_page, blocks)
    return found
