"""Titles that their setting gives away, and not their type: between two rules, or under a label such as "Chapter 3"."""

import re
from collections.abc import Sequence

from pdfcore.layout.blocks.builders import INSET, Draft
from pdfcore.layout.blocks.page_layout import Sheet
from pdfcore.layout.tables import upright_page as tables
from pdfcore.layout.tables.settings import DEFAULT_SETTINGS
from pdfcore.limits import Deadline

MOST_RULED_ROWS = 3
WHITE_EMS = 3.0  # between baselines, above and below; only such lines are worth the search for rules
RULE_EMS = 2.2  # from a baseline to its rule
RULE_SHARE = 0.9  # of the width of the column's text; shorter rules belong to a form or a fraction

_LABEL = re.compile(
    r"(?i:chapter|part|appendix|annex|kapitel|teil|anhang|chapitre|partie|annexe|capítulo|capitolo|parte)"
    r" +(?:\d+|[A-Z]|[IVXL]+)[.:]?|第 ?\d+ ?[章部]"
)


def join_labels(drafts: list[Draft], least_size: float) -> None:
    """A label and the large title under it are one heading."""
    for index in reversed(range(1, len(drafts))):
        title = drafts[index]
        if title.rows[0].size < least_size or title.rows[0].look & INSET:
            continue
        label = drafts[index - 1]
        if label.column is title.column and _LABEL.fullmatch(label.text) and label.rows[0].size <= title.rows[0].size:
            label.rows += drafts.pop(index).rows


def _stands_free(drafts: Sequence[Draft], index: int) -> bool:
    draft = drafts[index]
    first, last = draft.rows[0], draft.rows[-1]
    white = WHITE_EMS * first.size
    if index + 1 < len(drafts) and 0 <= drafts[index + 1].rows[0].baseline - last.baseline < white:
        return False
    if index and 0 <= first.baseline - drafts[index - 1].rows[-1].baseline < white:
        return False
    return draft.kind == "paragraph" and not draft.column.hidden


def mark_ruled(drafts: Sequence[Draft], sheet: Sheet, deadline: Deadline) -> None:
    """A box with sides holds a note, and not a title."""
    free = [
        draft
        for index, draft in enumerate(drafts)
        if len(draft.rows) <= MOST_RULED_ROWS
        and draft.rows[-1].text[-1:] not in ".,;:。"
        and _stands_free(drafts, index)
    ]
    if not free:
        return
    groups = tables.Sheet(sheet.data, sheet.angle, DEFAULT_SETTINGS, deadline, set()).rule_groups()
    rules = [rule for group in groups if not group.verticals for rule in group.horizontals]
    for draft in free if len(rules) > 1 else ():
        deadline.check()
        first, last = draft.rows[0], draft.rows[-1]
        width = RULE_SHARE * (draft.edge - first.left)
        heights = [y for y, start, end in rules if start - first.size < first.left < end and end - start >= width]
        reach = RULE_EMS * first.size
        is_ruled = any(0 < first.baseline - y < reach for y in heights)
        is_ruled = is_ruled and any(0 < y - last.baseline < reach for y in heights)
        if is_ruled and draft.column.angle == sheet.angle:
            draft.kind, draft.is_ruled = "heading", True
