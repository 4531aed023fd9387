"""Writes the nodes of a formula as a line of plain text, such as x² + (a+b)/c. Two numbers never become one."""

from collections.abc import Sequence
from unicodedata import normalize

from pdfcore import tex
from pdfcore.layout.math.nodes import Node, main_node
from pdfcore.runs import SCRIPT_SIGNS, SUBSCRIPTS, SUPERSCRIPTS

SPACE = 0.15  # ems

_SCRIPTS = {
    sign: str.maketrans(SCRIPT_SIGNS + "−", scripts + scripts[SCRIPT_SIGNS.index("-")])
    for sign, scripts in (("^", SUPERSCRIPTS), ("_", SUBSCRIPTS))
}
_FACTORS = ("variable", "number", "opener", "fence", "fraction", "root", "function", "large", "accent")
_MARKS = frozenset("′″‴†‡∗*")


def _grouped(row: Sequence[Node]) -> str:
    text = write_linear(row)
    is_one = len(row) == 1 and row[0].kind != "fraction" and (row[0].kind != "variable" or len(row[0].text) == 1)
    return text if (is_one and "^" not in text and "_" not in text) or not text else f"({text})"


def _script(sign: str, rows: Sequence[Sequence[Node]]) -> str:
    if len(rows) > 1:
        return f"{sign}({', '.join(map(write_linear, rows))})"
    text = write_linear(rows[0])
    if all([ord(letter) in _SCRIPTS[sign] for letter in text]):
        return text.translate(_SCRIPTS[sign])
    return text if sign == "^" and _MARKS.issuperset(text) else sign + _grouped(rows[0])


def _base(node: Node) -> str:
    if node.kind == "fraction":
        return "/".join(map(_grouped, node.parts))
    if node.kind == "root":
        return (_script("^", node.parts[1:]) if node.parts[1] else "") + "√" + _grouped(node.parts[0])
    if node.kind == "accent":
        mark = tex.COMBINING.get(node.text, "")
        return (
            normalize("NFC", _grouped(node.parts[0]).replace("ı", "i") + mark) if mark else write_linear(node.parts[0])
        )
    if node.kind == "fence":
        cells = list(map(write_linear, node.parts))
        rows = [", ".join(cells[start : start + node.columns]) for start in range(0, len(cells), node.columns)]
        return node.text + "; ".join(rows) + node.closer
    return node.text


def _would_fuse(before: Node, written: str, text: str) -> bool:
    """Whether `text` would seem to go on with the index, the term or the number before it."""
    if not (text[:1].isalnum() and written[-1:].isalnum() and written[-1:] not in SUPERSCRIPTS + SUBSCRIPTS):
        return False
    return before.has_scripts or before.kind in ("fraction", "root") or (written[-1].isdigit() and text[0].isdigit())


def write_linear(row: Sequence[Node]) -> str:
    pieces: list[str] = []
    size = main_node(row).size if row else 0
    for index, node in enumerate(row):
        before, after, text = row[index - 1], row[index + 1 : index + 2], _base(node)
        if node.kind == "fraction" and (node.has_scripts or (after and after[0].kind in _FACTORS)):
            text = f"({text})"
        text += (_script("_", node.sub) if node.sub else "") + (_script("^", node.sup) if node.sup else "")
        if index and (node.left - before.right > SPACE * size or _would_fuse(before, pieces[-1], text)):
            pieces.append(" ")
        pieces.append(text)
    return "".join(pieces)
