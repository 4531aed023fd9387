"""Cuts a line into chains of nodes that are spaced as the parts of one formula are."""

from collections.abc import Sequence
from itertools import pairwise

from pdfcore.layout.math.fonts import Face
from pdfcore.layout.math.italics import SHORT_WORDS
from pdfcore.layout.math.lines import CELL_GAP, TOUCHING, WIDEST_GAP, MathLine, Span
from pdfcore.layout.math.nodes import BINARY, Node
from pdfcore.layout.patterns import LazyPattern

# In ems.
THIN = 0.2  # TeX's thin space is a sixth of an em, and a space between words seldom less than a fifth
WIDEST_THIN = 0.33  # in a line whose words are far apart
LIST_GAP = 0.24  # after the comma of a list; the thin space of some fonts is wider than a sixth
ARGUMENT_GAP = 0.4  # between a slanted letter, such as f, and its bracket
SAME_GAP = 0.07  # the gaps on the two sides of an operator differ by an italic correction

THIN_SHARE = 0.8  # of the line's narrowest space between words
FARTHEST_CLOSER = 12  # nodes from a formula with an open bracket, for words between to be part of it
LONGEST_NAME = 3  # letters of an operator's name that has no brackets after it, such as "Tr"
LONGEST_LABEL = 3  # nodes of a list item's number, such as "(3)"

_LETTER_ORDINAL = LazyPattern(r"[a-z]|[ivx]{2,4}")
_ENDINGS = frozenset({"th", "st", "nd", "rd", "s"})  # as in "nth"


def is_word(node: Node) -> bool:
    """Whether prose may have the node between two spaces. A single bold letter is a vector."""
    if node.kind == "accent":
        return not node.is_sure and len(node.parts[0]) == 1 and is_word(node.parts[0][0])
    return node.kind in ("word", "italic", "prose") and not node.is_sure and not (node.is_bold and len(node.text) == 1)


def unpaired(row: Sequence[Node], start: int, end: int) -> tuple[list[int], list[int]]:
    """Returns the places of the opening and of the closing brackets that have no partner."""
    openers: list[int] = []
    closers = []
    for index in range(start, end):
        if row[index].kind == "opener":
            openers.append(index)
        elif row[index].kind == "closer" and openers:
            openers.pop()
        elif row[index].kind == "closer":
            closers.append(index)
    return openers, closers


class _Links:
    """Tells for each node of a line whether it may be in one formula with the node before it."""

    def __init__(self, line: MathLine) -> None:
        self._row, self._gaps = row, gaps = line.row, line.gaps
        self._widest = CELL_GAP if line.is_tabular else WIDEST_GAP
        spaces = [gaps[index] for index in range(1, len(row)) if row[index - 1].kind == row[index].kind == "word"]
        narrowest = min([space for space in spaces if space > THIN], default=0)
        self._thin = min(max(THIN_SHARE * narrowest, THIN), WIDEST_THIN)

    def is_linked(self, index: int) -> bool:
        before, node, gap = self._row[index - 1], self._row[index], self._gaps[index]
        if gap > self._widest or before.kind in ("other", "prose") or node.kind in ("other", "prose"):
            return False
        if Face.CODE in (before.face, node.face) or (index <= LONGEST_LABEL and self._follows_label(index)):
            return False
        if before.is_sure and node.is_sure and before.face != Face.SYMBOL:
            return True
        if before.kind == "punctuation" and not self._is_binary(index - 1):
            return self._follows_punctuation(index)
        if gap < TOUCHING:
            return not (before.kind == "variable" and node.kind == "word" and node.text in _ENDINGS and not node.sub)
        if self._is_binary(index - 1):
            return not is_word(node) or self._is_operand(index, index - 1)
        if self._is_binary(index):
            return not is_word(before) or self._is_operand(index - 1, index)
        if is_word(node):
            return gap < self._thin and self._is_name(index)
        if is_word(before):
            is_short = len(before.text) <= LONGEST_NAME and before.text.lower() not in SHORT_WORDS
            return gap < self._thin and (is_short or self._is_name(index - 1))
        return gap < self._thin or self._follows_space(index)

    def _follows_label(self, index: int) -> bool:
        """Whether the nodes before are the number of a list's item."""
        row = self._row
        ordinal, closer = row[index - 2], row[index - 1]
        is_ordinal = ordinal.kind == "number" or (
            closer.text == ")" and is_word(ordinal) and _LETTER_ORDINAL.fullmatch(ordinal.text) is not None
        )
        is_label = is_ordinal and (row[0].kind in ("number", "opener") or index == 2) and closer.text in (".", ")")
        return is_label and not closer.has_scripts and self._gaps[index] > THIN and not self._is_binary(index)

    def _follows_punctuation(self, index: int) -> bool:
        before, node, gap = self._row[index - 1], self._row[index], self._gaps[index]
        if is_word(node):
            return gap < TOUCHING and before.text != "."
        if before.is_sure or before.text == ".":
            return before.is_sure or gap < TOUCHING
        is_beside_dots = node.text in ("…", "⋯") or self._row[index - 2].text == "…"
        return is_beside_dots or not max(self._thin, LIST_GAP) <= gap <= CELL_GAP

    def _follows_space(self, index: int) -> bool:
        """Links two nodes that are no words, unless one is a count, or a bracket that starts a citation or a remark."""
        before, node, gap = self._row[index - 1], self._row[index], self._gaps[index]
        if before.kind in ("function", "large", "opener", "empty") or node.kind in ("closer", "function"):
            return True
        if node.kind == "opener":
            inner = self._row[min(index + 1, len(self._row) - 1)]
            is_argument = (
                gap < ARGUMENT_GAP and inner.kind == "variable" and before.kind != "number" and not before.has_scripts
            )
            return node.is_centred or is_argument or inner.text == "mod" or (gap > CELL_GAP and inner.is_sure)
        is_count = node.kind == "number" or (before.kind == "number" and not before.has_scripts)
        return not is_count or node.is_centred or before.is_centred or gap > CELL_GAP

    def _is_name(self, index: int) -> bool:
        """Whether a word has an index or an argument."""
        has_argument = self._gaps[index + 1] < TOUCHING and self._row[index + 1].kind == "opener"
        return has_argument or self._row[index].has_scripts

    def _is_binary(self, index: int) -> bool:
        node, gaps = self._row[index], self._gaps
        if node.kind == "bar":
            return min(gaps[index], gaps[index + 1]) > THIN
        return node.kind in BINARY or (node.text == ":" and gaps[index] > TOUCHING)

    def _is_operand(self, word: int, operator: int) -> bool:
        """Whether a word beside an operator is its operand. The operator then has the same space on both sides."""
        row, gaps = self._row, self._gaps
        if self._is_name(word) or (len(row[word].text) == 1 and row[word].text not in SHORT_WORDS):
            return True
        if row[operator].text == "mod":
            return False
        start = end = operator
        while gaps[start] < TOUCHING and self._is_binary(start - 1):  # as in ":="
            start -= 1
        while gaps[end + 1] < TOUCHING and row[end + 1].kind == "relation":
            end += 1
        other = row[min(end + 1, len(row) - 1)] if word < operator else row[start - 1]
        padding = TOUCHING if other.kind == "fraction" else 0
        return abs(gaps[start] - gaps[end + 1]) < SAME_GAP + padding and gaps[start] < CELL_GAP

    def through_closer(self, start: int, end: int) -> int:
        """Returns where a chain ends that goes on to the bracket which closes its own, as P(A wins) does."""
        row, gaps = self._row, self._gaps
        openers, _ = unpaired(row, start, end)
        if not openers or not any([node.is_sure or node.kind == "variable" for node in row[start:end]]):
            return end
        is_argument = row[openers[0]].is_sure or (openers[0] > start and gaps[openers[0]] < THIN)
        if not (is_argument or row[end - 1].text == ","):
            return end
        depth = len(openers)
        for index in range(end, min(end + FARTHEST_CLOSER, len(row))):
            node = row[index]
            if gaps[index] > self._widest or (not is_argument and is_word(node) and len(node.text) > 1):
                break
            depth += (node.kind == "opener") - (node.kind == "closer")
            if not depth:
                return index + 1
        return end


def find_chains(line: MathLine) -> list[Span]:
    links = _Links(line)
    cuts = [0, *(index for index in range(1, len(line.row)) if not links.is_linked(index)), len(line.row)]
    chains: list[Span] = []
    for start, end in pairwise(cuts):
        if chains and start < chains[-1][1]:
            chains[-1] = chains[-1][0], max(end, chains[-1][1])
        else:
            chains.append((start, links.through_closer(start, end) if end - start > 1 else end))
    return chains
