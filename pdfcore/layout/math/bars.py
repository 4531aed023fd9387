"""Makes fractions, roots and overlines of a page's thin rules.

Producers draw the parts of a formula one after another, so each part is a stretch of the page's nodes. That keeps the
rules of a table, and the lines beside a formula, out of it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import inf

from pdfcore._native.content import Symbol
from pdfcore.layout.math.nodes import SCRIPT_RATIO, Node, around, main_node
from pdfcore.limits import Deadline

# In ems.
OVERHANG = 0.25  # of a term beyond its bar
PADDING = 0.55  # of a bar beyond its wider term, at each end
FARTHEST_TERM = 1.0  # from its bar
FARTHEST_OVERLINED = 0.65
ROW_GAP = 0.4  # a node that is farther from the rest of a term starts another row, unless it is a limit
TOUCHING = 0.25
CELL_GAP = 0.9  # at least, in the row of a table
WIDEST_GAP = 2.5  # between the premises of a rule of inference
UNDERSCORE_WIDTHS = (0.2, 0.65)

LONG_BAR = 200  # points
LONGEST_WORDS = 9  # in a term
BAND = 16  # points; the height of the bands in which nodes are looked up
MOST_IN_BAND = 800  # a band with more is no text
MOST_BARS = 1500  # on a page; only a drawing has more, and its narrowest are looked at


class _Sequence:
    """The page's nodes in the order of drawing, in which a stretch can be replaced by one node."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.next: dict[Node | None, Node | None] = dict(zip([None, *nodes], [*nodes, None], strict=True))
        self.previous = {following: node for node, following in self.next.items()}
        self._bands: dict[float, list[Node]] = defaultdict(list)
        for node in nodes:
            self._place(node)

    def _place(self, node: Node) -> None:
        for band in {node.top // BAND, node.bottom // BAND}:
            self._bands[band].append(node)

    def near(self, bar: Symbol) -> list[Node]:
        """The nodes that start or end near the bar's height, and reach into its width or touch its start."""
        band, left, right = bar.top // BAND, bar.left - BAND / 2, bar.right
        return [
            node
            for key in (band - 1, band, band + 1)
            for node in self._bands.get(key, ())[:MOST_IN_BAND]
            if node.right > left and node.left < right and node in self.next
        ]

    def stretch(self, start: Node, belongs: Callable[[Node], bool], size: float) -> list[Node]:
        """The nodes around `start` for which `belongs` holds, as far as they make one row of about this size."""
        sides: list[list[Node]] = [[], []]
        top, bottom = start.top, start.bottom
        for side, step in zip(sides * 2, (self.previous, self.next) * 2, strict=True):  # one side may widen the other
            while (node := step[side[-1] if side else start]) and belongs(node):
                reach = ROW_GAP * max(size, node.size) * (1 if min(node.size, start.size) > SCRIPT_RATIO * size else 2)
                if node.top > bottom + reach or node.bottom < top - reach:
                    break
                side.append(node)
                top, bottom, size = min(top, node.top), max(bottom, node.bottom), max(size, node.size)
        return [*reversed(sides[0]), start, *sides[1]]

    def replace(self, members: Sequence[Node], node: Node) -> bool:
        """Puts a node in the place of others, if they follow each other."""
        ordered = sorted(members, key=lambda member: member.first)
        if any(self.next[one] is not other for one, other in pairwise(ordered)):
            return False
        before, after = self.previous[ordered[0]], self.next[ordered[-1]]
        for member in ordered:
            del self.next[member]
        self.insert(before, node, after)
        return True

    def insert(self, before: Node | None, node: Node, after: Node | None) -> None:
        self.next[before], self.next[node], self.previous[after], self.previous[node] = node, after, node, before
        self._place(node)

    def __iter__(self) -> Iterator[Node]:
        node = None
        while node := self.next[node]:
            yield node


def _cut_runs(sequence: _Sequence, near: list[Node], bar: Symbol) -> None:
    """Cuts a run of letters or digits at the end of a bar that covers only its start."""
    for node in near:
        if len(node.text) > 1 and node.kind in ("variable", "italic", "number") and node.left < bar.right:
            is_under = 0 < node.top - bar.top < FARTHEST_OVERLINED * node.size and node.left > bar.left - 1
            if is_under and node.right - bar.right > OVERHANG * node.size and node.end - node.first == len(node.text):
                share = (bar.right - node.left) / (node.right - node.left)
                count = min(max(round(share * len(node.text)), 1), len(node.text) - 1)
                rest = around(node.kind, node.text[count:], [node], node)
                node.text, node.right, node.end = node.text[:count], bar.right, node.first + count
                rest.left, rest.first = node.right, node.end
                sequence.insert(node, rest, sequence.next[node])
                return


def _term(sequence: _Sequence, near: list[Node], bar: Symbol, outer: Sequence[Symbol], is_below: bool) -> list[Node]:
    """Returns what stands right above or below a bar, within its width, and on this side of the `outer` bars."""
    y = (bar.top + bar.bottom) / 2
    distances = [other.top - y if is_below else y - other.bottom for other in outer]
    room = min([distance for distance in distances if distance > 0], default=inf)

    def gap(node: Node) -> float:
        return node.top - y if is_below else y - node.bottom

    def belongs(node: Node) -> bool:
        slack = OVERHANG * node.size
        return (
            node.left > bar.left - slack
            and node.right < bar.right + slack
            and bar.left < node.middle < bar.right
            and -slack / 4 < gap(node) < room
        )

    close = [node for node in near if belongs(node) and gap(node) < FARTHEST_TERM * node.size]
    return sequence.stretch(min(close, key=gap), belongs, main_node(close).size) if close else []


def _margins(bar: Symbol, term: list[Node]) -> tuple[float, float]:
    """Returns by how many ems the bar passes each end of the term."""
    size = main_node(term).size
    return (min([node.left for node in term]) - bar.left) / size, (
        bar.right - max([node.right for node in term])
    ) / size


def _with_bar(node: Node, bar: Symbol) -> Node:
    node.left, node.right, node.top = min(node.left, bar.left), max(node.right, bar.right), min(node.top, bar.top)
    return node


def _starts_bar(sign: Node, bar: Symbol) -> bool:
    slack = TOUCHING * sign.size
    return abs(sign.right - bar.left) < slack and -slack < bar.top - sign.top < 2 * slack


def _root(sequence: _Sequence, near: list[Node], bar: Symbol, radicand: list[Node]) -> bool:
    sign = next((node for node in near if node.text == "√" and _starts_bar(node, bar)), None)
    if sign is None or not (radicand := [node for node in radicand if node is not sign]):
        return False
    base = main_node(radicand)

    def is_index(node: Node) -> bool:
        is_in_crook = sign.top - base.size / 2 < node.bottom < sign.bottom and node.right < sign.right + TOUCHING
        return is_in_crook and node.size < SCRIPT_RATIO * SCRIPT_RATIO * base.size and node is not sign

    beside = sequence.previous[sign], sequence.next[sign], sequence.next[radicand[-1]]
    start = next((node for node in beside if node and is_index(node) and node.right > sign.left + TOUCHING), None)
    index = sequence.stretch(start, lambda node: is_index(node) and node.y == start.y, start.size) if start else []
    root = _with_bar(around("root", "", [sign, *radicand, *index], base), bar)
    root.parts = [radicand, index]
    return sequence.replace([sign, *radicand, *index], root)


def _may_be_term(nodes: list[Node], is_sure: bool = False) -> bool:
    """Whether nodes are no row of a table, with its wide gaps, and no line of prose."""
    gaps = [(node.left - before.right) / node.size for before, node in pairwise(nodes)]
    words = sum([LONGEST_WORDS if node.kind == "prose" else node.kind == "word" for node in nodes])
    return max(gaps, default=0) < (WIDEST_GAP if is_sure else CELL_GAP) and words < LONGEST_WORDS


def _fraction(sequence: _Sequence, bar: Symbol, upper: list[Node], lower: list[Node]) -> bool:
    margins = [_margins(bar, upper), _margins(bar, lower)]
    if min(map(sum, margins)) > 2 * PADDING or any(abs(left - right) > 2 * PADDING for left, right in margins):
        return False
    is_sure = all([3 * sum([node.is_sure for node in term]) >= len(term) for term in (upper, lower)])
    if not (_may_be_term(upper, is_sure) and _may_be_term(lower, is_sure)):
        return False
    fraction = _with_bar(around("fraction", "", upper + lower, main_node(upper + lower)), bar)
    fraction.is_centred, fraction.y = True, (bar.top + bar.bottom) / 2
    fraction.parts = [upper, lower]
    return sequence.replace(upper + lower, fraction)


def _overline(sequence: _Sequence, bar: Symbol, term: list[Node]) -> bool:
    base = main_node(term)
    is_near = min([node.top for node in term]) - bar.bottom < FARTHEST_OVERLINED * base.size
    if not is_near or max(_margins(bar, term)) > OVERHANG or not _may_be_term(term):
        return False
    accent = _with_bar(around("accent", r"\overline", term, base), bar)
    accent.parts = [term]
    return sequence.replace(term, accent)


def _underscore(sequence: _Sequence, near: list[Node], bar: Symbol) -> bool:
    for node in near:
        is_beside = (
            -TOUCHING < bar.left - node.right < TOUCHING * node.size and abs(bar.bottom - node.y) < 0.1 * node.size
        )
        if is_beside and UNDERSCORE_WIDTHS[0] < (bar.right - bar.left) / node.size < UNDERSCORE_WIDTHS[1]:
            sign = Node("sign", "_", node.right, bar.right, node.y, node.size, node.end, node.end, node.font)
            sequence.insert(node, sign, sequence.next[node])
            return True
    return False


def read_bars(nodes: list[Node], bars: Sequence[Symbol], deadline: Deadline) -> tuple[list[Node], set[Symbol]]:
    """Returns the nodes with those at each bar made one, and the bars that were read so. Narrow bars are the inner."""
    if not bars:
        return nodes, set()
    sequence = _Sequence(nodes)
    used: set[Symbol] = set()
    # The rules of a table or a page are long, and there are several of one length.
    lengths = Counter([(round(bar.left), round(bar.right)) for bar in set(bars)])
    bars = [bar for bar in bars if bar.right - bar.left < LONG_BAR or lengths[round(bar.left), round(bar.right)] == 1]
    ordered = sorted(set(bars), key=lambda bar: (round(bar.right - bar.left), -bar.top, bar.left))[:MOST_BARS]
    waiting: dict[float, list[Symbol]] = defaultdict(list)  # by band, the widest first
    for bar in reversed(ordered):
        waiting[bar.top // BAND].append(bar)
    for bar in ordered:
        deadline.check()
        band = bar.top // BAND
        waiting[band].pop()
        others = [other for key in (band - 1, band, band + 1) for other in waiting[key][-MOST_IN_BAND:]]
        outer = [other for other in others if other.left < bar.left + 1 and other.right > bar.right - 1]
        near = sequence.near(bar)
        _cut_runs(sequence, near, bar)
        lower = _term(sequence, near, bar, outer, True)
        upper = _term(sequence, near, bar, outer, False) if lower else []
        if (
            (lower and _root(sequence, near, bar, lower))
            or (upper and _fraction(sequence, bar, upper, lower))
            or (lower and _overline(sequence, bar, lower))
            or _underscore(sequence, near, bar)
        ):
            used.add(bar)
    return list(sequence), used
