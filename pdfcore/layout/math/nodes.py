"""The nodes of a formula's tree."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from pdfcore.layout.math.fonts import Face

Kind = Literal[
    "variable",
    "italic",  # letters in the italics of a text font
    "word",  # upright letters, however few
    "function",
    "number",
    "relation",
    "operator",
    "large",  # a sum, an integral or the like
    "opener",
    "closer",
    "bar",
    "punctuation",
    "sign",  # such as ∞, ∇ or dots
    "other",  # what only prose has, such as quotation marks
    "prose",  # a whole line that needs no look
    "empty",  # what an index stands on if it has no base
    "accent",  # its text is the command, and its one part is what it stands on
    "fraction",
    "root",  # its parts are the radicand and the index
    "fence",  # its parts are the cells, and `columns` says how many make a row
]
BINARY = ("relation", "operator")

# In ems.
AXIS = 0.26  # above the baseline, where a fraction's bar and the middle of a bracket are; fonts have 0.25 to 0.29
X_HEIGHT = 0.45
ASCENT, DESCENT = 0.75, 0.25  # of letters
LEVEL = 0.09  # the most that a letter is off its baseline; the least drop of an index is 0.15
LEVEL_MIDDLE = 0.14  # the same for a middle, as the height of the axis is only known roughly
SCRIPT_RATIO = 0.92  # an index is smaller than this share of its base


class Node:
    """A sign, a run of letters, or a structure of other nodes. y runs down the page.

    A node that `is_centred` stands on its line by its middle, and `y` is that; otherwise `y` is its baseline. Letters
    reach from there to the height of an x. `is_sure` says that a font or a character in it is for mathematics alone.
    """

    __slots__ = (
        *("kind", "text", "left", "right", "top", "bottom", "y", "size", "first", "end", "font", "face", "is_bold"),
        *("is_centred", "is_sure", "is_parsed", "parts", "columns", "closer", "pieces", "sub", "sup", "has_limits"),
    )

    def __init__(
        self, kind: Kind, text: str, left: float, right: float, y: float, size: float, first: int, end: int, font: int
    ) -> None:
        self.kind = kind
        self.text = text
        self.left, self.right = left, right
        self.top, self.bottom = y - X_HEIGHT * size, y
        self.y = y
        self.size = size
        self.first, self.end = first, end  # of its glyphs, in the order of drawing
        self.font = font
        self.face = Face.TEXT
        self.is_bold = self.is_centred = self.is_sure = False
        self.parts: Sequence[Sequence[Node]] = ()
        self.is_parsed = False  # its parts are rows, and no longer just the nodes that were drawn in them
        self.columns = 1
        self.closer = ""  # of a fence, whose `text` is its opener
        self.pieces = ""  # of a tall sign that is built from some
        self.sub: Sequence[Sequence[Node]] = ()  # rows, of which there is seldom more than one
        self.sup: Sequence[Sequence[Node]] = ()
        self.has_limits = False  # `sub` and `sup` stand under and over it

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text!r} at {self.left:.1f}, {self.y:.1f}>"

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def has_scripts(self) -> bool:
        return bool(self.sub or self.sup)

    @property
    def baseline(self) -> float:
        return self.y + AXIS * self.size if self.is_centred else self.y

    def cover(self, others: Sequence["Node"]) -> None:
        """Grows to hold the ink and the glyphs of other nodes."""
        for other in others:
            self.left, self.right = min(self.left, other.left), max(self.right, other.right)
            self.top, self.bottom = min(self.top, other.top), max(self.bottom, other.bottom)
            self.first, self.end = min(self.first, other.first), max(self.end, other.end)

    def centre(self) -> None:
        self.is_centred, self.y = True, (self.top + self.bottom) / 2

    def rise(self, line: "Node") -> float:
        """How far it stands above the line that another node is on, in ems of that node."""
        level = line.baseline - AXIS * line.size if self.is_centred else line.baseline
        return (level - self.y) / line.size


Row = list[Node]
RowReader = Callable[[Sequence[Node]], list[Row]]
"""Parses nodes that are inside another."""


def is_level(node: Node, line: Node) -> bool:
    """Whether a node is on the line that another is on."""
    if line.is_centred and not node.is_centred and node.size > line.size:
        node, line = line, node
    return abs(node.rise(line)) < (LEVEL_MIDDLE if node.is_centred or line.is_centred else LEVEL)


def around(kind: Kind, text: str, members: Sequence[Node], like: Node) -> Node:
    """Returns a new node that covers `members`, with the place, size and font of `like`."""
    node = Node(kind, text, like.left, like.right, like.y, like.size, like.first, like.end, like.font)
    node.top, node.bottom, node.is_centred = like.top, like.bottom, like.is_centred
    node.face, node.is_bold = like.face, like.is_bold
    node.is_sure = any([member.is_sure for member in members])
    node.cover(members)
    return node


def main_node(nodes: Sequence[Node]) -> Node:
    """Returns the node that best shows the size and baseline of a row: the largest that stands on the baseline."""
    return max(nodes, key=lambda node: 0 if node.kind == "empty" else node.size * (0.95 if node.is_centred else 1))


def walk(nodes: Sequence[Node]) -> Iterator[Node]:
    """Yields the nodes, and all that are inside them."""
    for node in nodes:
        yield node
        for row in (*node.parts, *node.sub, *node.sup):
            yield from walk(row)
