"""Finds headings by their surroundings: between two rules, or under a label such as "Chapter 3"."""

from pdfcore._native._objects import builders_with, free_standing
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.page_layout import PageLayout
from pdfcore.layout.lines import FLOAT, MAY_OPEN_LABEL
from pdfcore.layout.params import DEFAULT_SETTINGS
from pdfcore.layout.patterns import CHAPTER_OR_PART_LABEL
from pdfcore.layout.tables.upright_page import UprightPage
from pdfcore.limits import Deadline

MOST_RULED_LINES = 3
WHITE_EMS = 3.0  # the least step above and below a title; only such lines are worth the search for rules
RULE_EMS = 2.2  # the greatest distance from a baseline to its rule
RULE_SHARE = 0.9  # a rule's least share of the column's width; shorter rules belong to a form or a fraction


def join_labels(builders: list[BlockBuilder], least_size: float) -> None:
    """Merges a label such as "Chapter 3" with the large title under it."""
    for index in reversed(builders_with(builders[:-1], MAY_OPEN_LABEL)):
        label, title = builders[index], builders[index + 1]
        if title.size < least_size or title.flags & FLOAT or label.column is not title.column:
            continue
        if label.size <= title.size and CHAPTER_OR_PART_LABEL.fullmatch(label.text):
            label.lines += builders.pop(index + 1).lines


def mark_ruled(builders: list[BlockBuilder], layout: PageLayout, deadline: Deadline) -> None:
    """Marks a short paragraph between two horizontal rules as a heading. A closed box is a note, and is left alone."""
    if not (layout.data.painted_paths or layout.data.placed_words):
        return
    free = [
        builder
        for builder in free_standing(builders, MOST_RULED_LINES, WHITE_EMS)
        if builder.kind == "paragraph" and not builder.column.hidden
    ]
    if not free:
        return
    groups = UprightPage(layout.data, layout.angle, DEFAULT_SETTINGS, deadline, set()).rule_groups()
    rules = [rule for group in groups if not group.verticals for rule in group.horizontals]
    for builder in free if len(rules) > 1 else ():
        deadline.check()
        first, last = builder.lines[0], builder.lines[-1]
        width = RULE_SHARE * (builder.edge - first.left)
        heights = [y for y, start, end in rules if start - first.size < first.left < end and end - start >= width]
        if not heights:
            continue
        reach = RULE_EMS * first.size
        is_ruled = any(0 < first.baseline - y < reach for y in heights)
        is_ruled = is_ruled and any(0 < y - last.baseline < reach for y in heights)
        if is_ruled and builder.column.angle == layout.angle:
            builder.kind, builder.is_ruled = "heading", True
