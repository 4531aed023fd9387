"""Finds rules that are typed as text: lines of dashes, underscores or the like."""

from pdfcore._native._objects import split_typed_rules
from pdfcore.geometry import BBox
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT
from pdfcore.layout.tables.upright_page import Phrase, Rule

SHORTEST = 4  # characters; fewer dashes stand for a value that is missing
_STROKES = "-=_+|–—─━═┼"


def take_typed_rules(phrases: list[Phrase], box: BBox) -> tuple[list[Phrase], list[Rule]]:
    """Separates the typed rules from the other phrases, and returns both.

    A rule that starts in the first column and passes the middle counts as running across the table, even if it has
    gaps.
    """
    if not (parts := split_typed_rules(phrases, CROSS_COLUMN_SHIFT, _STROKES, SHORTEST)):
        return phrases, []
    text, lines = parts
    rules = []
    for line in lines:
        if line[0].left < box.x0 + line[0].size and line[-1].right > box.center()[0]:
            rules.append(Rule(line[0].middle, box.x0, box.x1))
        else:
            rules += [Rule(line[0].middle, phrase.left, phrase.right) for phrase in line]
    return (text, rules) if text else (phrases, [])
