"""Finds headings by their surroundings: between two rules, or under a label such as "Chapter 3"."""

from pdfcore._native._objects import builders_with, free_standing
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.page_layout import PageLayout
from pdfcore.layout.lines import FLOAT, MAY_OPEN_LABEL
from pdfcore.layout.params import DEFAULT_SETTINGS
from pdfcore.layout.patterns import CHAPTER_OR_PART_LABEL, may_open_division
from pdfcore.layout.tables.upright_page import UprightPage
from pdfcore.limits import Deadline

MOST_RULED_LINES = 3
WHITE_EMS = 3.0  # the least step above and below a title; only such lines are worth the search for rules
RULE_EMS = 2.2  # the greatest distance from a baseline to its rule
RULE_SHARE = 0.9  # a rule's least share of the column's width; shorter rules belong to a form or a fraction


def join_labels(builders: list[BlockBuilder], least_size: float) -> None:
    """Merges a label such as "Chapter 3" with the large title under it."""
    for index in builders_with(builders, MAY_OPEN_LABEL)[::-1]:
        if index + 1 == len(builders) or (title := builders[index + 1]).size < least_size:
            continue
        label = builders[index]
        if title.flags & FLOAT or label.column is not title.column or label.size > title.size:
            continue
        if may_open_division(text := label.text) and CHAPTER_OR_PART_LABEL.fullmatch(text):
            label.lines += builders.pop(index + 1).lines


def mark_ruled(builders: list[BlockBuilder], layout: PageLayout, deadline: Deadline) -> None:
    """Marks a short paragraph between two horizontal rules as a heading. A closed box is a note, and is left alone."""
    free = []
    for builder in free_standing(builders, MOST_RULED_LINES, WHITE_EMS):
        if builder.kind == "paragraph" and not builder.column.hidden and builder.column.angle == layout.angle:
            free.append(builder)
    if free:
        _mark_between_rules(free, layout, deadline)


def _mark_between_rules(free: list[BlockBuilder], layout: PageLayout, deadline: Deadline) -> None:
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
        if is_ruled:
            builder.kind, builder.is_ruled = "heading", True
