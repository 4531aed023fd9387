"""Makes one node of a pair of tall brackets and what is between them, and of a brace with its cases."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from pdfcore.layout.math.nodes import LEVEL_MIDDLE, SCRIPT_RATIO, Node, Row, RowReader, around, is_level, main_node

# In ems.
SHORTEST_FENCE = 1.1
CELL_GAP = 0.45  # at least, between the columns of a matrix; Typst has half an em. Twice that if there is one row
SAME_ROW = 0.3
OVERHANG = 0.6  # of a row's baseline beyond its bracket

STRETCHED = 1.5  # times the size of the text inside, from which a bracket's font size says nothing
MOST_OPEN = 24  # brackets
MOST_CELLS = 2500
REST_OF_LINE = 20  # nodes that are looked at, to tell where cases end


def _is_tall(node: Node, beside: Node) -> bool:
    return node.bottom - node.top > SHORTEST_FENCE * min(node.size, beside.size / SCRIPT_RATIO**2)


def _is_inside(node: Node, opener: Node) -> bool:
    slack = OVERHANG * opener.size
    return node.left > opener.left and opener.top - slack < node.y < opener.bottom + slack


def _are_partners(opener: Node, node: Node) -> bool:
    is_alike = max(abs(opener.top - node.top), abs(opener.bottom - node.bottom)) < LEVEL_MIDDLE * node.size
    return is_alike and (node.kind == "closer" or (node.kind == "bar" and opener.text == node.text))


def _grid(rows: list[Row], is_cases: bool) -> list[list[Row]]:
    """Returns the cells of a matrix, row by row. Producers draw it by rows or by columns."""
    lines: list[tuple[Node, Row]] = []
    for main, row in sorted([(main_node(row), row) for row in rows], key=lambda pair: pair[0].baseline):
        if lines and abs(main.rise(lines[-1][0])) < SAME_ROW:
            lines[-1][1].extend(row)
        else:
            lines.append((main, [*row]))
    for _, row in lines:
        row.sort(key=lambda node: node.left)
    least_gap = CELL_GAP * max([main.size for main, _ in lines]) * (1 if len(lines) > 1 else 2)
    nodes = sorted([node for _, row in lines for node in row], key=lambda node: node.left)
    cuts, right = [], nodes[0].right  # a column ends where no row has ink for a stretch
    for node in nodes:
        if node.left - right > least_gap:
            cuts.append(node.left)
        right = max(right, node.right)
    is_list = len(lines) == 1 and any([node.kind in ("relation", "punctuation") for node in nodes])
    cuts = [] if is_list or len(cuts) * len(lines) > MOST_CELLS else cuts[:1] if is_cases else cuts
    edges = list(pairwise([-inf, *cuts, inf]))
    return [[[node for node in row if start <= node.left < end] for start, end in edges] for _, row in lines]


def _fence(opener: Node, rows: list[Row], closer: Node | None) -> Node:
    inner = [node for row in rows for node in row]
    fence = around("fence", opener.text, [opener, *inner, closer or opener], opener)
    fence.closer = closer.text if closer else ""
    size = main_node(inner).size
    if opener.size > STRETCHED * size and opener.bottom - opener.top < STRETCHED * opener.size:
        fence.size = size
    cells = _grid(rows, is_cases=not closer)
    fence.columns = len(cells[0])
    fence.parts, fence.is_parsed = [cell for row in cells for cell in row], True
    return fence


def _end_of_cases(opener: Node, nodes: list[Node]) -> int:
    """Returns where the line goes on after the last row, at the height of the brace's middle."""
    right = opener.right
    for index, (before, node) in enumerate(pairwise(nodes), 1):
        right = max(right, before.right)
        is_back = before.y > node.y + SAME_ROW * node.size and is_level(node, opener)
        rest = nodes[index : index + REST_OF_LINE] if is_back else ()
        if rest and all([later.left >= right and abs(later.rise(opener)) < 1 for later in rest]):
            return index
    return len(nodes)


class _Pairing:
    """The nodes so far, among which some brackets wait for their partners."""

    def __init__(self, read_rows: RowReader) -> None:
        self.done: list[Node] = []
        self.opened: list[int] = []  # places in `done`
        self._read_rows = read_rows

    def close_alone(self) -> None:
        """Ends the last bracket that is open. It makes a fence if there are several rows beside it."""
        start = self.opened.pop()
        opener, *nodes = self.done[start:]
        large = [node for node in nodes if node.size > SCRIPT_RATIO * opener.size and node.kind != "prose"]
        if opener.kind != "bar" and len(nodes) > 1 and any([abs(node.rise(opener)) > SAME_ROW for node in large]):
            end = _end_of_cases(opener, nodes)
            self.done[start:] = [_fence(opener, self._read_rows(nodes[:end]), None), *nodes[end:]]

    def close_with(self, closer: Node) -> bool:
        """Makes a fence that ends with this node, if it has a partner."""
        start = next((place for place in reversed(self.opened) if _are_partners(self.done[place], closer)), None)
        if start is None:
            return False
        while self.opened[-1] != start:
            self.close_alone()
        self.opened.pop()
        opener, *nodes = self.done[start:]
        self.done[start:] = [_fence(opener, self._read_rows(nodes), closer)] if nodes else [opener, closer]
        return True


def with_fences(nodes: Sequence[Node], read_rows: RowReader) -> list[Node]:
    pairing = _Pairing(read_rows)
    done, opened = pairing.done, pairing.opened
    for node, following in pairwise([*nodes, nodes[-1]]):
        while opened and not _is_inside(node, done[opened[-1]]):
            pairing.close_alone()
        if node.is_centred and node.kind in ("opener", "closer", "bar"):
            if pairing.close_with(node):
                continue
            if node.kind != "closer" and len(opened) < MOST_OPEN and _is_tall(node, following):
                opened.append(len(done))
        done.append(node)
    while opened:
        pairing.close_alone()
    return done
