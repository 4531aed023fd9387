"""Tells variables from prose where both are set in the italics of the text, as with Times."""

from pdfcore.layout.math.lines import TOUCHING, MathLine
from pdfcore.layout.math.nodes import BINARY, Node

LONGEST_PRODUCT = 2  # letters; a longer run of italics is a word, unless something shows otherwise
NEAR = 0.35  # ems; a thin space and an italic correction

_SHORT_WORDS = "a A I an as at be by do et al if in is it no of on or so to up we"
SHORT_WORDS = frozenset(f"{_SHORT_WORDS} and for the let all has are was but not any its set per".split())
_MICRO = ("µ", "μ", "𝜇")
_UNITS = frozenset({"m", "s", "g", "l", "L", "M", "A", "V", "W", "F", "H", "J", "T", "mol", "Hz", "Pa", "rad", "Sv"})


def _is_italic_word(node: Node | None) -> bool:
    if node is None or node.kind != "italic":
        return False
    return len(node.text) > LONGEST_PRODUCT or (len(node.text) > 1 and node.text in SHORT_WORDS)


def _is_in_abbreviation(line: MathLine, index: int) -> bool:
    """Whether a letter is part of "e.g." or "don't", or an initial."""
    row = line.row
    before, after = row[index - 1].text if index else "", row[index + 1 : index + 3]
    has_stop = bool(after) and after[0].text == "." and line.gaps[index + 1] < TOUCHING
    return before in ("’", "'") or (has_stop and (before == "." or after[-1].kind == "italic"))


def _is_variable(line: MathLine, index: int) -> bool:
    row, node = line.row, line.row[index]
    before, after = row[index - 1] if index else None, row[index + 1] if index + 1 < len(row) else None
    beside = [(other, line.gaps[place]) for other, place in ((before, index), (after, index + 1)) if other]
    has_argument = after is not None and after.kind == "opener" and line.gaps[index + 1] < TOUCHING
    is_used = node.has_scripts or has_argument or any([other.is_sure and gap < TOUCHING for other, gap in beside])
    is_operand = any([other.kind in BINARY for other, _ in beside])
    if _is_italic_word(before) or _is_italic_word(after):
        return bool(node.sub) if _is_italic_word(node) else is_used or (is_operand and node.text not in SHORT_WORDS)
    if len(node.text) == 1:
        return not _is_in_abbreviation(line, index)
    is_factor = any(
        [gap < NEAR and (other.is_sure or other.parts or other.kind in ("function", "closer")) for other, gap in beside]
    )
    return is_used or is_operand or (is_factor and node.text not in SHORT_WORDS and len(node.text) <= LONGEST_PRODUCT)


def settle_italics(line: MathLine, variable_fonts: frozenset[int]) -> None:
    """Makes variables of the italic letters that are no prose, and a word of the micro sign of a unit."""
    row = line.row
    variables = [
        node
        for index, node in enumerate(row)
        if node.kind == "italic" and node.font in variable_fonts and _is_variable(line, index)
    ]
    for node in variables:
        node.kind = "variable"
    for index, node in enumerate(row[:-1]):
        unit = row[index + 1]
        if node.text in _MICRO and unit.kind == "word" and unit.text in _UNITS and line.gaps[index + 1] < TOUCHING:
            node.kind, node.is_sure = "word", False
