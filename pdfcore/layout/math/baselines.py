"""The layout pass: puts nodes on their baselines, and gives them their indices and exponents."""

from collections.abc import Sequence
from functools import partial

from pdfcore import tex
from pdfcore.layout.math.fences import with_fences
from pdfcore.layout.math.limits import with_limits
from pdfcore.layout.math.nodes import LEVEL, SCRIPT_RATIO, Node, Row, RowReader, is_level, main_node

# In ems.
SCRIPT_GAP = 0.7  # the widest gap before or inside an index
DETACHED = 0.25  # an index that is farther from its base belongs to what follows
SAME_SIZE_SHIFT = 0.6  # at most, of an index that is as large as its base
SCRIPT_REACH = 0.85  # of an index above or below its base
WIDEST_PRESCRIPT = 3.0

SAME_SIZE = 1.01  # a ratio that allows for rounding
DEEPEST = 24  # levels of indices, fractions and brackets; what lies deeper stays a row of its signs


def read_rows(nodes: Sequence[Node], depth: int = 0, is_script: bool = False) -> list[Row]:
    """Returns the rows that nodes in the order of reading make. The parts of each node are parsed too."""
    if depth > DEEPEST:
        return [_leaves(nodes)]
    read_inner = partial(read_rows, depth=depth + 1, is_script=is_script)
    for node in nodes:
        if node.parts and not node.is_parsed:
            _parse_parts(node, read_inner)
    if len(nodes) == 1:
        return [[*nodes]]
    read_script = partial(read_rows, depth=depth + 1, is_script=True)
    return _split_rows(with_limits(with_fences(nodes, read_inner), read_script), read_script, is_script)


def _parse_parts(node: Node, read: RowReader) -> None:
    """Each part should make one row. If it does not, its rows follow each other."""
    node.parts = [[member for row in read(part) for member in row] if part else [] for part in node.parts]
    node.is_parsed = True
    if node.kind in ("root", "accent"):
        base = main_node(node.parts[0])
        node.y, node.size, node.is_centred = base.y, base.size, base.is_centred


def _leaves(nodes: Sequence[Node]) -> list[Node]:
    leaves, waiting = [], [*reversed(nodes)]
    while waiting:
        node = waiting.pop()
        waiting += reversed([member for row in (*node.parts, *node.sub, *node.sup) for member in row])
        node.sub = node.sup = ()
        leaves += [] if node.parts else [node]
    return leaves


def _split_rows(nodes: Sequence[Node], read_script: RowReader, is_script: bool) -> list[Row]:
    rows: list[Row] = []
    row: Row = []
    line = nodes[0]  # the node that shows the row's baseline and size
    index = 0
    while index < len(nodes):
        node = nodes[index]
        if row and (node.y == line.y or is_level(node, line)) and node.left > row[-1].left - LEVEL * line.size:
            if not node.is_centred and (line.is_centred or node.size > line.size):
                line = node
            row.append(node)
        elif row and (end := _end_of_scripts(nodes, index, row[-1], line, is_script)) > index:
            _attach(row, read_script(nodes[index:end]), line)
            index = end
            continue
        else:
            line, row = node, _prescripts(rows, node)
            row.append(node)
            rows.append(row)
        index += 1
    return rows


def _is_small(node: Node, largest: float, size: float) -> bool:
    """TeX's tall signs have the font size of the text wherever they stand, so they are judged by other things."""
    if node.kind == "fence":
        return all([one.size < largest for one in node.parts[0]])
    return node.size < largest or (node.is_centred and not node.parts and node.bottom - node.top < size)


def _end_of_scripts(nodes: Sequence[Node], start: int, base: Node, line: Node, is_script: bool) -> int:
    """Returns where the indices of `base` end that start at `start`."""
    size, first = line.size, nodes[start]
    # In an index, the next level may be no smaller. Nor need an index be smaller than the terms of a fraction.
    is_beside = first.left > base.right - LEVEL * size and abs(first.rise(line)) < SAME_SIZE_SHIFT
    largest = size * (SAME_SIZE if (is_script and is_beside) or line.is_centred else SCRIPT_RATIO)
    leftmost = max(base.left + (base.right - base.left) / 3, base.right - 4 * size / 3)
    right, reach = base.right, SCRIPT_REACH * size
    top, bottom = min(base.top, line.baseline - size / 2) - reach, max(base.bottom, line.baseline) + reach
    for index in range(start, len(nodes)):
        node = nodes[index]
        is_near = leftmost <= node.left < right + SCRIPT_GAP * size and top < node.y < bottom
        if not (is_near and _is_small(node, largest, size)) or node.kind == "prose":
            return index
        # The exponent of an index may be level with the line.
        if is_level(node, line) and (node.is_centred or node.size > SCRIPT_RATIO * first.size):
            return index
        right = max(right, node.right)
    return len(nodes)


def _empty(row: Row, line: Node) -> Node:
    return Node("empty", "", row[0].left, row[0].left, line.baseline, line.size, row[0].first, row[0].first, line.font)


def _has_room(base: Node, script: Row, is_raised: bool, size: float) -> bool:
    """Whether a row is stacked with the base's other indices. Those of a tensor follow each other."""
    alike, others = (base.sup, base.sub) if is_raised else (base.sub, base.sup)
    if alike:
        return script[0].left <= alike[-1][-1].middle
    return not others or base.text in tex.INTEGRALS or script[0].left <= others[-1][-1].right - LEVEL * size / 2


def _attach(row: Row, scripts: list[Row], line: Node) -> None:
    """Makes rows the indices and exponents of the last node, or of an empty base after it."""
    if row[-1].has_limits or min([script[0].left for script in scripts]) - row[-1].right > DETACHED * line.size:
        row.append(_empty(scripts[0], line))
    for script in scripts:
        is_raised = main_node(script).rise(line) > 0
        if not _has_room(row[-1], script, is_raised, line.size):
            row.append(_empty(script, line))
        base = row[-1]
        if is_raised:
            base.sup = [*base.sup, script]
        else:
            base.sub = [*base.sub, script]
        base.cover(script)


def _is_prescript(row: Row, node: Node) -> bool:
    main, size = main_node(row), node.size
    is_beside = abs(node.left - row[-1].right) < DETACHED * size and abs(main.rise(node)) < SCRIPT_GAP
    return is_beside and main.size < SCRIPT_RATIO * size and row[-1].right - row[0].left < WIDEST_PRESCRIPT * size


def _prescripts(rows: list[Row], node: Node) -> Row:
    """Takes back the last rows if they are indices before `node`, which starts a row. Returns their empty base."""
    scripts: list[Row] = []
    while rows and len(scripts) < 2 and _is_prescript(rows[-1], node):
        scripts.insert(0, rows.pop())
    if not scripts:
        return []
    _attach(row := [_empty(scripts[0], node)], scripts, node)
    return row


def without_overlaps(rows: list[Row]) -> list[Row]:
    """Joins the rows of mathematics that run into each other. They are one formula, whose structure was not read."""
    joined: list[Row] = []
    bounds = None  # of the last row, if it has mathematics
    for row in rows:
        own = _empty(row, row[0])
        own.cover(row)
        slack, is_sure = DETACHED * own.size, any([node.is_sure for node in row])
        is_near = bounds and max(own.left - bounds.right, bounds.left - own.right) < slack
        if bounds and is_near and is_sure and min(own.bottom, bounds.bottom) - max(own.top, bounds.top) > slack:
            joined[-1] += row
            bounds.cover(row)
        else:
            joined.append(row)
            bounds = own if is_sure else None
    return joined
