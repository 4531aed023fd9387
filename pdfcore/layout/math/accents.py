"""Puts accents, and braces over or under a term, on their letters. Those may be drawn before them or after them."""

from itertools import takewhile
from unicodedata import category, normalize

from pdfcore import tex
from pdfcore.layout.math.fonts import Face
from pdfcore.layout.math.nodes import SCRIPT_RATIO, Node, around, main_node
from pdfcore.layout.math.signs import FUNCTIONS, SAME_PLACE

# In ems.
SKEW = 0.2  # by which an accent may stand to the right of an italic letter
ACCENT_HEIGHT = 0.2
LOWEST, HIGHEST = -0.5, 0.95  # of an accent's baseline above that of its letter
LOWEST_ARROW = 0.3  # the same for an arrow, which on the baseline is a relation
WIDE = 0.7  # an accent that is wider spans several letters
BRACE_REACH = 3.0

MOST_ACCENTED = 100  # nodes under one accent


def _is_under(accent: Node, node: Node, command: str) -> bool:
    """Tells whether the accent belongs to a node, or to a group that the node is in."""
    if node.kind == "prose" or (node.text in tex.ACCENTS and node.kind != "relation"):
        return False
    size = max(node.size, accent.size)
    rise, skew = (node.baseline - accent.y) / size, SKEW * size
    if "brace" in command:
        is_beside = node.bottom < accent.bottom if command == r"\underbrace" else node.top > accent.top
        return is_beside and abs(rise) < BRACE_REACH and accent.left - skew < node.middle < accent.right + skew
    if not (LOWEST_ARROW if accent.kind == "relation" else LOWEST) < rise < HIGHEST:
        return False
    is_wide = accent.right - accent.left > WIDE * size and accent.left < node.middle < accent.right
    overlaps = accent.left < node.right - skew / 10
    return is_wide or node.left < accent.middle < node.right + skew * overlaps


def _count_under(accent: Node, side: list[Node], command: str) -> int:
    """Returns how many of the last nodes of `side` the accent belongs to."""
    count = 0
    while count < min(len(side), MOST_ACCENTED) and _is_under(accent, side[-1 - count], command):
        count += 1
    if "brace" not in command or count in (0, len(side)):
        return count
    # A brace is far enough from its term for the end of a line of prose to be within reach.
    outside = side[-1 - count]
    in_line = list(takewhile(lambda node: node.y == outside.y, side[-count:]))
    is_prose = len(in_line) < count and not any([node.is_sure for node in (outside, *in_line)])
    return count - len(in_line) if is_prose and outside.kind in ("word", "prose") else count


def _take_letters(accent: Node, command: str, before: list[Node], after: list[Node]) -> list[Node]:
    """Takes the accent's letters from the end of one list: that whose letters it is more nearly centred on."""
    if accent.left == accent.right and category(accent.text) == "Mn" and before:  # as Unicode orders a mark
        letter = before[-1]
        if letter.left < accent.left < letter.right + SKEW * letter.size and letter.kind != "prose":
            return [before.pop()]
    sides = [(side, count) for side in (after, before) if (count := _count_under(accent, side, command))]
    if not sides:
        return []
    side, count = min(sides, key=lambda one: abs(one[0][-1].middle + one[0][-one[1]].middle - 2 * accent.middle))
    return sorted([side.pop() for _ in range(count)], key=lambda node: node.first)


def _in_word(accent: Node, letter: Node, before: list[Node], after: list[Node]) -> Node | None:
    """Returns the word that an accented letter of the text is in, as in "máx", and takes its parts from the lists."""
    if letter.text != "ı" and (letter.kind != "word" or letter.is_sure or accent.is_sure):
        return None

    def touches(other: Node) -> bool:
        is_alike = other.kind in ("word", "function") and (other.font, other.y) == (letter.font, letter.y)
        return is_alike and max(other.left - letter.right, letter.left - other.right) < SAME_PLACE * letter.size

    parts = [letter, *(side.pop() for side in (before, after) if side and touches(side[-1]))]
    if len(parts) == 1:
        return None
    mark = tex.COMBINING.get(tex.ACCENTS[accent.text], "")
    letter.text = normalize("NFC", letter.text.replace("ı", "i") + mark)
    text = "".join([part.text for part in sorted(parts, key=lambda part: part.left)])
    return around("function" if text in FUNCTIONS else "word", text, [*parts, accent], letter)


def _accented(accent: Node, members: list[Node], command: str) -> Node:
    base = main_node(members)
    letters = sum([1 if node.parts else len(node.text) for node in members if node.size > SCRIPT_RATIO * base.size])
    if letters > 1 or accent.face == Face.EXTENSION:
        command = tex.WIDE_ACCENTS.get(command, command)
    node = around("accent", command, [*members, accent], base)
    node.left, node.right = members[0].left, max([member.right for member in members])
    if "brace" not in command:
        node.top = min([member.top for member in members]) - ACCENT_HEIGHT * base.size
    node.parts = [members]
    return node


def with_accents(nodes: list[Node]) -> list[Node]:
    done: list[Node] = []
    waiting = nodes[::-1]
    while waiting:
        node = waiting.pop()
        command = tex.ACCENTS.get(node.text)
        if command and (letters := _take_letters(node, command, done, waiting)):
            word = _in_word(node, letters[0], done, waiting) if len(letters) == 1 else None
            node = word or _accented(node, letters, command)
        done.append(node)
    return done
