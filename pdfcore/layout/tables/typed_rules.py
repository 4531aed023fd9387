"""Finds rules that are typed as text: lines of dashes, underscores or the like."""

import re

from pdfcore.geometry import BBox
from pdfcore.layout.tables.upright_page import Phrase, Rule, phrases_by_line

SHORTEST = 4  # characters; fewer dashes stand for a value that is missing
_STROKES = "-=_+|–—─━═┼"
_TYPED = re.compile(f"[{_STROKES} ]+")


def is_typed_rule(line: list[Phrase]) -> bool:
    return all(_TYPED.fullmatch(p.text) for p in line) and any(len(p.text) >= SHORTEST for p in line)


def take_typed_rules(phrases: list[Phrase], box: BBox) -> tuple[list[Phrase], list[Rule]]:
    """Separates the typed rules from the other phrases, and returns both.

    A rule that starts in the first column and passes the middle counts as running across the table, even if it has
    gaps.
    """
    if not any([phrase.text[0] in _STROKES and is_typed_rule([phrase]) for phrase in phrases]):
        return phrases, []
    text: list[Phrase] = []
    rules = []
    for line in phrases_by_line(phrases):
        if not is_typed_rule(line):
            text += line
        elif line[0].left < box.x0 + line[0].size and line[-1].right > box.center()[0]:
            rules.append(Rule(line[0].middle, box.x0, box.x1))
        else:
            rules += [Rule(line[0].middle, phrase.left, phrase.right) for phrase in line]
    return (text, rules) if text else (phrases, [])
