"""Finds the formulas of a page."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from pdfcore import tex
from pdfcore._native._objects import PageData
from pdfcore._native.content import Symbol
from pdfcore.geometry import BBox
from pdfcore.layout.math.bars import read_bars
from pdfcore.layout.math.baselines import read_rows, without_overlaps
from pdfcore.layout.math.displays import alignment, group_rows, leading_of, mark_displays
from pdfcore.layout.math.fonts import Face
from pdfcore.layout.math.italics import settle_italics
from pdfcore.layout.math.latex import write_latex
from pdfcore.layout.math.lexer import make_nodes
from pdfcore.layout.math.linear import write_linear
from pdfcore.layout.math.lines import MathLine, mark_tables, mark_tabular, number_text
from pdfcore.layout.math.nodes import ASCENT, DESCENT, Node, main_node, walk
from pdfcore.layout.math.order import in_reading_order
from pdfcore.layout.math.spans import find_spans
from pdfcore.layout.math.strokes import joined_strokes, read_roots
from pdfcore.layout.patterns import LazyPattern
from pdfcore.limits import Deadline

UNKNOWN_SHARE = 0.2  # of its characters; a formula with more that its fonts do not explain is left as it is
STRIKE = (0.1, 0.5)  # ems above the baseline, between which a rule runs through the letters
RULE_SLACK = 1.0  # points
LONGEST_LINE = 600  # nodes
FEWEST_VARIABLES = 3  # Latin letters in a font of mathematics, from which the page's other italics are prose
_TOP = attrgetter("top")
_HAS_MATH_ITALICS = LazyPattern(r"(?i)^(cm|lm|sf|ec)")  # Computer Modern and its kin


class Formula(NamedTuple):
    text: str
    latex: str
    number: str = ""  # without its parentheses
    is_display: bool = False
    goes_on: bool = False  # with the formula that ends the line before


class FoundFormula(NamedTuple):
    formula: Formula
    glyphs: list[tuple[int, int]]  # the start and end of each stretch of them
    box: BBox
    baseline: float
    size: float
    font: int  # that of the text around it
    bars: Sequence[BBox] = ()


def _variable_fonts(sure: Sequence[Node], names: Sequence[str]) -> frozenset[int]:
    """Returns the text fonts whose italics may be variables: none, if the page has a font for those."""
    letters = [node for node in sure if node.kind == "variable" and node.face < Face.CALLIGRAPHIC]
    if sum([node.text[0] not in tex.LETTERS for node in letters]) >= FEWEST_VARIABLES:
        return frozenset()
    return frozenset([font for font, name in enumerate(names) if not _HAS_MATH_ITALICS.match(name)])


def _placed(formula: Formula, nodes: Sequence[Node], line: MathLine, like: Node) -> FoundFormula:
    inner = list(walk(nodes))
    top = min([node.top if node.is_centred else min(node.top, node.y - ASCENT * node.size) for node in inner])
    bottom = max([node.bottom if node.is_centred else max(node.bottom, node.y + DESCENT * node.size) for node in inner])
    box = BBox(min([node.left for node in nodes]), top, max([node.right for node in nodes]), bottom)
    first, end = min([node.first for node in nodes]), max([node.end for node in nodes])
    return FoundFormula(formula, [(first, end)], box, line.baseline, like.size, like.font)


def _display(rows: list[MathLine], body: Node) -> FoundFormula:
    if len(rows) == 1:
        latex = write_latex(rows[0].row)
    elif (cuts := alignment(rows)) is None:
        latex = tex.environment("gathered", [[write_latex(line.row)] for line in rows])
    else:
        cells = [map(write_latex, (line.row[:cut], line.row[cut:])) for line, cut in zip(rows, cuts, strict=True)]
        latex = tex.environment("aligned", cells)
    number = number_text(rows[-1].number)
    text = " ".join(filter(None, [*(write_linear(line.row) for line in rows), number]))
    nodes = [node for line in rows for node in (*line.row, *line.number)]
    return _placed(Formula(text, latex, number[1:-1], True), nodes, rows[len(rows) // 2], body)


def _inline(line: MathLine, goes_on: bool, body: Node) -> Iterator[FoundFormula]:
    words = [node for node in line.words if node.face != Face.CODE]
    for start, end in line.spans:
        nodes = line.row[start:end]
        formula = Formula(write_linear(nodes), write_latex(nodes), goes_on=goes_on and not start)
        like = min(words, key=lambda word: abs(word.middle - nodes[0].left), default=None)
        found = _placed(formula, nodes, line, like or body)
        yield found if like or main_node(nodes).is_centred else found._replace(size=main_node(nodes).size)


def _is_plain(node: Node) -> bool:
    """Whether the node is no reason to look for a formula in its line."""
    return not (node.is_sure or node.parts or node.is_bold or node.kind in ("variable", "italic", "relation"))


def _is_cut(line: MathLine) -> bool:
    """Whether the line ends in the middle of a formula."""
    return bool(line.spans) and line.spans[-1][1] == len(line.row) and line.row[-1].kind in ("relation", "operator")


def _body(lines: Sequence[MathLine]) -> Node:
    """Returns a node with the font and size of most of the page's text."""
    nodes = [node for line in lines for node in line.row]
    words = [node for node in nodes if node.kind in ("word", "prose") and node.face != Face.CODE] or nodes
    widths: Counter[tuple[int, float]] = Counter()
    for node in words:
        widths[node.font, node.size] += node.end - node.first
    return max(words, key=lambda node: widths[node.font, node.size])


def _find_in_lines(
    lines: Sequence[MathLine], nodes: Sequence[Node], page: PageData, deadline: Deadline
) -> list[FoundFormula]:
    """`nodes` are those of the lines, as the lexer made them."""
    sure = [node for node in nodes if node.is_sure and node.face != Face.SYMBOL]
    variable_fonts = _variable_fonts(sure, page.fonts())
    goes_on = [False]
    for line in lines:
        deadline.check()
        if len(line.row) <= LONGEST_LINE and (goes_on[-1] or not all(map(_is_plain, line.row))):
            settle_italics(line, variable_fonts)
            line.spans = find_spans(line, bool(sure), goes_on[-1])
        goes_on.append(_is_cut(line) and not line.is_tabular)
    leading, body = leading_of(lines), _body(lines)
    mark_displays(lines, leading, page.width)
    found = [_display(rows, body) for rows in group_rows(lines, leading)]
    for line, is_rest in zip(lines, goes_on, strict=False):
        deadline.check()
        found += _inline(line, is_rest, body) if line.spans and not line.is_display else ()
    return found


def _is_whole(found: FoundFormula, unread: Sequence[int], shapes: Sequence[Symbol]) -> bool:
    """Whether all of a formula was read. If not, it is left as its characters.

    Its fonts must explain most of its glyphs, no drawn sign may be in it, and no hidden or turned text, whose glyphs
    start at `unread`, may have been drawn in the middle of it.
    """
    text, box = found.formula.text, found.box
    return (
        text.count("\ufffd") <= UNKNOWN_SHARE * len(text.replace(" ", ""))
        and all([bisect(unread, first) == bisect(unread, end - 1) for first, end in found.glyphs])
        and not any([box.overlap(_box(shape)) > _box(shape).width * _box(shape).height / 2 for shape in shapes])
    )


def find_formulas(
    page: PageData, faces: Sequence[Face], deadline: Deadline, ruled_tables: Callable[[Sequence[BBox]], Sequence[BBox]]
) -> list[FoundFormula]:
    """Returns the formulas of a page that was read for its symbols, in the order of drawing.

    `ruled_tables` is given the page's other rules, if it has any, and returns the boxes of the tables that have some.
    """
    symbols = page.symbols(Symbol)
    glyphs, others = [one for one in symbols if one.text], [one for one in symbols if not one.text]
    unread = [one.first for one in others if one.end]
    bars = [one for one in others if not (one.end or one.is_stroke)]
    shapes = read_roots(glyphs, bars, joined_strokes([one for one in others if one.is_stroke]))
    bars.sort(key=_TOP)
    order = in_reading_order(glyphs, bars, faces, deadline)
    if not (lexed := make_nodes(order.symbols, faces)):
        return []
    nodes, used = read_bars(lexed, bars, deadline)
    lines = [MathLine(row) for row in without_overlaps(read_rows(nodes))]
    mark_tabular(lines)
    rules = [_box(bar) for bar in bars if bar not in used]
    if len(rules) > 1 and any([line.wide_gaps and not line.number for line in lines]):
        mark_tables(lines, rules, ruled_tables(rules))
    found = [
        one._replace(glyphs=order.drawn_ranges(*one.glyphs[0])) for one in _find_in_lines(lines, lexed, page, deadline)
    ]
    whole = sorted([one for one in found if _is_whole(one, unread, shapes)], key=lambda one: one.glyphs)
    return [with_bars for one in whole if (with_bars := _with_bars(one, bars, used))]


def _with_bars(found: FoundFormula, bars: Sequence[Symbol], used: Container[Symbol]) -> FoundFormula | None:
    """Gives a formula the rules inside it, of `bars` sorted from the top. None if one strikes out only a part of it."""
    left, top, right, bottom = found.box
    own = []
    for bar in bars[bisect(bars, top - RULE_SLACK, key=_TOP) : bisect(bars, bottom + RULE_SLACK, key=_TOP)]:
        if bar in used or not STRIKE[0] < (found.baseline - bar.top) / found.size < STRIKE[1]:
            own += [_box(bar)] if left - RULE_SLACK <= bar.left and bar.right <= right + RULE_SLACK else []
        elif RULE_SLACK < min(right, bar.right) - max(left, bar.left) < right - left - 2 * RULE_SLACK:
            return None
    return found._replace(bars=own)


def _box(bar: Symbol) -> BBox:
    return BBox(bar.left, bar.top, bar.right, bar.bottom)
