"""Finds the formulas in a line: the chains with something that prose, prices, units and footnote marks have not."""

from collections.abc import Sequence
from itertools import pairwise

from pdfcore.layout.math.chains import find_chains, is_word, unpaired
from pdfcore.layout.math.lines import MathLine, Span
from pdfcore.layout.math.nodes import BINARY, Node, walk

_STRUCTURES = ("fraction", "root", "fence", "large")
_MARKS = frozenset("∗*⋆†‡§¶∘◦•,")  # of footnotes and degrees
_BULLETS = ("•", "◦")


def _starts_in_prose(row: Sequence[Node], start: int, end: int) -> bool:
    """Whether the first node of a chain belongs to the sentence."""
    first = row[start]
    if first.kind == "punctuation" or (not start and first.text in _BULLETS):
        return True
    if is_word(first):
        is_last_word = start + 1 < end and row[start + 1].kind in ("punctuation", "closer")
        return is_last_word and len(first.text) > 1 and not first.has_scripts
    if first.kind == "opener":  # at the end of a line, the formula may go on
        return not first.is_sure and end < len(row) and start in unpaired(row, start, end)[0]
    return first.kind == "closer" and not first.is_sure


def _ends_in_prose(row: Sequence[Node], start: int, end: int) -> bool:
    last = row[end - 1]
    if last.kind == "closer":
        return not (last.is_sure or last.has_scripts) and end - 1 in unpaired(row, start, end)[1]
    return (last.kind == "punctuation" and not last.sub) or (last.kind == "opener" and end < len(row))


def _trimmed(row: Sequence[Node], start: int, end: int, goes_on: bool) -> Span:
    """Leaves out the punctuation and brackets of the sentence. A formula that goes on closes brackets of its own."""
    while start < end:
        if _starts_in_prose(row, start, end):
            start += 1
        elif _ends_in_prose(row, start, end) and not (goes_on and row[end - 1].kind == "closer"):
            end -= 1
        else:
            break
    return start, end


def _is_variable(node: Node) -> bool:
    return node.kind == "variable" or (node.kind == "accent" and (node.is_sure or node.parts[0][0].kind == "italic"))


def _is_sure(nodes: Sequence[Node]) -> bool:
    return any([node.is_sure and node.text not in _MARKS for node in walk(nodes)])


def _operators(nodes: Sequence[Node]) -> list[Node]:
    """The operators and relations that stand between two operands."""
    inner = pairwise(nodes[:-1])
    return [node for before, node in inner if node.kind in BINARY and before.kind not in ("opener", *BINARY)]


def _has_structure(nodes: Sequence[Node], is_tabular: bool) -> bool:
    structures = [node for node in nodes if node.kind in _STRUCTURES]
    if len(nodes) == 1 and nodes[0].kind == "large":
        return bool(nodes[0].sub)
    if _is_sure(nodes):
        return any([node.is_sure or node.kind == "fraction" for node in structures])
    fractions = [node for node in structures if node.kind == "fraction"]
    return bool(fractions) and not is_tabular and (len(nodes) > 1 or fractions[0].parts[0][0].kind != "word")


def _has_telling_script(node: Node, is_tabular: bool) -> bool:
    """Whether it has a variable in an index, or is a power of a number. A raised letter after a word is a mark."""
    scripts = [one for row in (*node.sub, *node.sup) for one in row]
    has_variable = any([one.kind == "variable" for one in walk(scripts)])
    if node.kind == "number":
        return not is_tabular and (has_variable or _is_sure(scripts))
    takes_marks = node.kind in ("word", "italic", "empty", "punctuation") and len(node.text) != 1
    return has_variable and (bool(node.sub) or not takes_marks)


def _is_expression(nodes: Sequence[Node], is_tabular: bool) -> bool:
    """Whether operators join function names, vectors or numbers. The numbers of a table stay text."""
    operators, is_sure = _operators(nodes), _is_sure(nodes)
    if len(nodes) == 1 or not (is_sure or any([node.kind == "relation" for node in operators])):
        return False
    if any([node.kind in ("variable", "function") for node in nodes]):
        return True
    if any([node.kind == "word" and not is_word(node) and node.is_bold for node in nodes]):
        return not is_tabular and bool(operators or nodes[0].has_scripts)
    has_words = any([is_word(node) and len(node.text) > 1 and not node.sub for node in nodes])
    return is_sure and not is_tabular and len(operators) > has_words


def _is_formula(nodes: Sequence[Node], is_tabular: bool) -> bool:
    return (
        any([_is_variable(node) and (node.is_sure or node.text.isascii()) for node in nodes])
        or _has_structure(nodes, is_tabular)
        or any([_has_telling_script(node, is_tabular) for node in nodes if node.has_scripts])
        or _is_expression(nodes, is_tabular)
    )


def _is_formula_by_symbols(nodes: Sequence[Node]) -> bool:
    """The stricter test for a page that has only a symbol font, which prose takes a Greek letter or a sign from."""
    has_letters = any([node.kind in ("variable", "italic") for node in walk(nodes)])
    is_equation = bool(_operators(nodes)) and any(map(_is_variable, nodes))
    return has_letters and _is_sure(nodes) and (is_equation or any([node.kind in _STRUCTURES for node in nodes]))


def find_spans(line: MathLine, has_math_font: bool, goes_on: bool) -> list[Span]:
    """Returns the formulas of a line. With `goes_on`, the line before ended in the middle of one."""
    row, spans = line.row, []
    for start, end in find_chains(line):
        if end - start == 1 and is_word(row[start]) and not row[start].has_scripts:
            continue
        is_rest = goes_on and not start
        start, end = _trimmed(row, start, end, is_rest)
        nodes = row[start:end]
        if not nodes:
            continue
        is_formula = _is_formula(nodes, line.is_tabular) if has_math_font else _is_formula_by_symbols(nodes)
        if is_formula or (is_rest and not start and not all(map(is_word, nodes))):
            spans.append((start, end))
    return spans
