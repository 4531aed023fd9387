"""Writes the nodes of a formula as LaTeX."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pdfcore import tex
from pdfcore.layout.math.fonts import Face
from pdfcore.layout.math.nodes import BINARY, Node, main_node

# In ems.
THIN_SPACE = 0.1  # at least
WORD_SPACE = 0.2
NAME_SPACE = 0.22  # between two names, as in a function that is applied without brackets
QUAD = 0.85
PLAIN_BRACKET = 1.15  # a lower one has not grown

_ALPHABETS = {Face.CALLIGRAPHIC: r"\mathcal", Face.BLACKBOARD: r"\mathbb", Face.FRAKTUR: r"\mathfrak"}
_ARROWS = {"⟶": r"\xrightarrow", "⟵": r"\xleftarrow"}
_TAKES_OPERAND = ("relation", "operator", "opener", "punctuation", "large")
_OPERANDS = ("variable", "number")
_SPLIT_NAME = re.compile(r"(\\mathrm\{[A-Za-z]+)\}\\mathrm\{")  # as small capitals are
_RAISED = {"′": "'", "″": "''", "‴": "'''", "°": r"^{\circ}"}  # signs that stand on the baseline and look raised
_SHORT_WORDS = frozenset({"a", "A", "I"})


def _rows(rows: Sequence[Sequence[Node]]) -> str:
    written = [write_latex(row, is_compact=True) for row in rows]
    return written[0] if len(written) == 1 else r"\substack{" + r" \\ ".join(written) + "}"


def _letters(node: Node) -> str:
    if node.face in _ALPHABETS and node.text.isascii():
        return tex.characters(node.text, _ALPHABETS[node.face])
    if node.kind == "word" or (node.kind == "number" and node.is_bold):
        if not node.text.isascii():
            return tex.text(node.text)
        faces = {Face.SANS: r"\mathsf", Face.CODE: r"\mathtt"}
        return tex.characters(node.text, r"\mathbf" if node.is_bold else faces.get(node.face, r"\mathrm"))
    return tex.characters(node.text, r"\boldsymbol" if node.is_bold else "")


def _fence(node: Node) -> str:
    cells = [write_latex(part) for part in node.parts]
    rows = [cells[start : start + node.columns] for start in range(0, len(cells), node.columns)]
    pair = (node.text + node.closer).replace("∣", "|")
    if len(cells) == 1 and node.bottom - node.top < PLAIN_BRACKET * main_node(node.parts[0]).size:
        return tex.joined([tex.characters(node.text), cells[0], tex.characters(node.closer)])
    if len(cells) == 1:
        return tex.fenced(node.text, cells[0], node.closer)
    if pair == "()" and len(cells) == len(rows) == 2:
        return rf"\binom{{{cells[0]}}}{{{cells[1]}}}"
    if kind := "cases" if pair == "{" else tex.MATRICES.get(pair):
        return tex.environment(kind, rows)
    return tex.fenced(node.text, tex.environment("matrix", rows), node.closer)


def _base(node: Node, is_compact: bool) -> str:
    kind = node.kind
    if kind in ("variable", "word", "italic", "number"):
        return _letters(node)
    if kind in ("prose", "other"):
        return tex.text(node.text) if kind == "prose" else tex.characters(node.text)
    if node.text == "mod":
        return r"\bmod"
    if kind == "function":
        star = "*" if node.has_limits else ""
        return "\\" + node.text if node.text in tex.FUNCTIONS else rf"\operatorname{star}{{{node.text}}}"
    if kind == "fence":
        return _fence(node)
    if not node.parts:
        is_negated = node.text[1:] == tex.NEGATION
        return tex.joined([r"\not", tex.characters(node.text[0])]) if is_negated else tex.characters(node.text)
    parts = [write_latex(part, is_compact) for part in node.parts]
    if kind == "fraction":
        return rf"\frac{{{parts[0]}}}{{{parts[1]}}}"
    if kind == "root":
        return tex.root(*parts)
    return f"{node.text}{{{parts[0]}}}"


def _with_scripts(node: Node, base: str) -> str:
    sub, sup = node.sub and _rows(node.sub), node.sup and _rows(node.sup)
    if node.has_limits and node.text in _ARROWS:
        return _ARROWS[node.text] + (f"[{{{sub}}}]" if sub else "") + f"{{{sup or ''}}}"
    if node.has_limits and node.kind not in ("large", "function") and "brace" not in node.text:
        base = rf"\overset{{{sup}}}{{{base}}}" if sup else base
        return rf"\underset{{{sub}}}{{{base}}}" if sub else base
    if not base or node.text == "'" or node.text in _RAISED:
        base = f"{{{base}}}"
    if node.has_limits and node.text in tex.INTEGRALS:
        base += r"\limits"
    if len(node.sup) == 1 and all([one.text == "′" and not one.has_scripts for one in node.sup[0]]):
        base, sup = base + "'" * len(node.sup[0]), ""
    return base + (f"_{tex.grouped(sub)}" if sub else "") + (f"^{tex.grouped(sup)}" if sup else "")


def _is_text(node: Node) -> bool:
    is_word = node.kind in ("word", "italic") and not node.has_scripts
    return is_word and (len(node.text) > 1 or (node.text in _SHORT_WORDS and not node.is_bold))


class _RowWriter:
    """Writes the nodes of one row, with the spaces that their gaps stand for."""

    def __init__(self, row: Sequence[Node], is_compact: bool) -> None:
        size = main_node(row).size
        self._row = row
        self._gaps = [0.0, *((node.left - before.right) / size for before, node in pairwise(row)), 0.0]
        self._is_compact = is_compact

    def write(self) -> str:
        pieces: list[str] = []
        index = 0
        while index < len(self._row):
            end = self._end_of_phrase(index)
            latex = self._phrase(index, end) if end > index else self._node(index)
            pieces += self._space_before(index, pieces[-1] if pieces else "", latex), latex
            index = max(end, index + 1)
        return _SPLIT_NAME.sub(r"\1", tex.trimmed(tex.joined(pieces)))

    def _end_of_phrase(self, start: int) -> int:
        """Returns where the words end that start at `start`, or `start` if they are a name and no phrase."""
        row, gaps, end = self._row, self._gaps, start
        while end < len(row) and _is_text(row[end]) and (end == start or gaps[end] < QUAD):
            end += 1
        if end != start + 1:
            return end
        is_spaced = gaps[start] > WORD_SPACE and row[start - 1].kind not in BINARY
        is_spaced = is_spaced or (gaps[end] > WORD_SPACE and row[end].kind not in BINARY)
        return end if is_spaced and len(row[start].text) > 1 else start

    def _phrase(self, start: int, end: int) -> str:
        gaps = self._gaps
        words = [" " * (gaps[index] > THIN_SPACE) + self._row[index].text for index in range(start + 1, end)]
        before, after = (" " * (WORD_SPACE < gaps[index] < QUAD) for index in (start, end))
        return tex.text(before + self._row[start].text + "".join(words) + after)

    def _node(self, index: int) -> str:
        node = self._row[index]
        latex = _base(node, self._is_compact)
        is_after_base = index and self._gaps[index] < WORD_SPACE and not (self._row[index - 1].sup or node.has_scripts)
        if node.text in _RAISED and is_after_base and self._row[index - 1].text not in _RAISED:
            return _RAISED[node.text]
        if self._is_mid(index):
            return r"\mid" if latex == "|" else r"\parallel"
        if latex.startswith(r"\mathrm") and len(node.text) > 1 and self._has_argument(index):
            latex = latex.replace(r"\mathrm", r"\operatorname", 1)
        return _with_scripts(node, latex) if node.has_scripts else latex

    def _has_argument(self, index: int) -> bool:
        kind = self._row[index + 1].kind if index + 1 < len(self._row) else None
        return kind in ("opener", "fence") or (kind == "variable" and self._gaps[index + 1] > THIN_SPACE)

    def _is_mid(self, index: int) -> bool:
        node = self._row[index]
        return node.kind == "bar" and not node.has_scripts and min(self._gaps[index : index + 2]) > WORD_SPACE

    def _is_binary(self, index: int) -> bool:
        node = self._row[index]
        if node.kind == "operator":
            return index > 0 and self._row[index - 1].kind not in _TAKES_OPERAND
        return node.kind == "relation" or self._is_mid(index) or (node.text == ":" and self._gaps[index] > WORD_SPACE)

    def _is_in_number(self, index: int) -> bool:
        """Whether digits after a comma go on with those before it: they touch it, or are a group such as 000."""
        text = self._row[index].text
        return self._gaps[index] < THIN_SPACE or (text[0] == "0" and text[1:2].isdigit())

    def _space_before(self, index: int, written: str, latex: str) -> str:
        """A space of the formula, or one that only makes the LaTeX easier to read."""
        if not index:
            return ""
        node, before, gap = self._row[index], self._row[index - 1], self._gaps[index]
        if gap > QUAD and "relation" not in (node.kind, before.kind):
            return r" \qquad " if gap > 2 * QUAD else r" \quad "
        if node.kind in _OPERANDS and before.kind in _OPERANDS:
            if gap > NAME_SPACE and max(len(node.text), len(before.text)) > 2:
                return r"\;"
            are_numbers = node.kind == before.kind == "number" and not before.has_scripts
            if are_numbers and (gap > THIN_SPACE or before.y != node.y):  # or two numbers would be one
                return r"\,"
        if before.text == "," and node.kind == self._row[index - 2].kind == "number" and self._is_in_number(index):
            return ""
        if before.has_scripts and latex[:1].isalnum() and written[-1:].isalnum():
            return " "
        if self._is_compact or (
            node.kind == "relation" and before.kind in (node.kind, "punctuation") and gap < THIN_SPACE
        ):  # as in ":="
            return ""
        return " " * (self._is_binary(index) or self._is_binary(index - 1) or before.text in (",", ";"))


def write_latex(row: Sequence[Node], is_compact: bool = False) -> str:
    """Writes a row. With `is_compact`, as in an index, operators get no spaces."""
    return _RowWriter(row, is_compact).write() if row else ""
