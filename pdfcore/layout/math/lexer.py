"""The lexical pass: makes a node of each of a page's symbols, and tells its kind."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from operator import attrgetter

from pdfcore import tex
from pdfcore._native.content import Symbol
from pdfcore.layout.math.accents import with_accents
from pdfcore.layout.math.fonts import Face
from pdfcore.layout.math.lines import CELL_GAP
from pdfcore.layout.math.nodes import ASCENT, Kind, Node
from pdfcore.layout.math.signs import FUNCTIONS, KINDS, PIECES, add_node

# In ems.
TALL = 1.12  # a bracket of the text's size is at most 1 high, and the next size 1.2
FIRST_SIZE = 1.2  # what a bracket of TeX's is taken for if its outline cannot be read
OPERATOR_DEPTH = 0.1  # the same for a large operator of another font, which is like Adobe's Symbol
NEXT_LINE = 0.95  # no part of a line's formula is so far from the baseline without a bar or a sign between

SHORTEST_PROSE = 8  # symbols in a line

# Adobe's Symbol and TeX's fonts have the pieces of brackets in the Private Use Area, and STIX its calligraphic letters.
_PRIVATE = dict(zip(map(chr, range(0xF8EB, 0xF8FF)), "⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", strict=True))
_PRIVATE |= {chr(0xE22D + index): letter for index, letter in enumerate("𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵")}
# Names of glyphs that the engine's lists lack, each after its character. A size such as "big3" may follow a name.
_NAMES = """
    (parenleft )parenright [bracketleft ]bracketright {braceleft }braceright ⟨angbracketleft ⟩angbracketright ⌊floorleft
    ⌋floorright ⌈ceilingleft ⌉ceilingright √radical √radicallow /slash ˆhat ˜tilde |barex ∥bardblex ≠nequal ∉nelement
    ≅simequal ≢nequivalence ↦mapstochar ∅emptysetstress
"""
_GLYPH_NAMES = {word[1:]: word[0] for word in _NAMES.split()}
_GLYPH_NAME = re.compile(r"([A-Z])(bbb|cal|scr|frak)|(\w+?)(?:[Bb]igg?|wide[rst]*)?\d*")
_FACES_IN_NAMES = {"bbb": Face.BLACKBOARD, "cal": Face.CALLIGRAPHIC, "scr": Face.CALLIGRAPHIC, "frak": Face.FRAKTUR}
_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")  # which the Times-like sets take from a font of mathematics
_GROWING = frozenset({*tex.DELIMITERS, *tex.LARGE_OPERATORS, *PIECES, *"√/\\"})
_BRACES = ("⏞", "⏟")
_BASELINE, _FONT, _SIZE, _TEXT = map(attrgetter, ("baseline", "font", "size", "text"))


def _letter_kind(text: str, face: Face, is_italic: bool) -> Kind:
    is_greek = text[0] in tex.LETTERS and (face >= Face.SYMBOL or (len(text) == 1 and text != "ı"))
    if is_greek or face >= Face.ITALIC or tex.is_styled_letter(text[0]):
        return "variable"
    if face != Face.CODE and (is_italic or text in FUNCTIONS):
        return "italic" if is_italic else "function"
    return "word"


@lru_cache(8192)
def _classify(text: str, face: Face, is_italic: bool) -> tuple[Kind, str, Face, bool]:
    """Returns the kind, text and face of a symbol's node, and whether it is surely mathematics."""
    if text[0] == "\ufffd":
        named = _GLYPH_NAME.fullmatch(text, 1)
        text = named[1] or _GLYPH_NAMES.get(named[3], text[0]) if named else text[0]
        face = _FACES_IN_NAMES.get(named[2], face) if named else face
    text = _PRIVATE.get(text, text) if face >= Face.SYMBOL else text
    first = text[0]
    is_sure = face >= Face.SYMBOL or tex.is_styled_letter(first)
    if text == "mod" or (text in _LIGATURES and face == Face.UPRIGHT):
        return "operator" if text == "mod" else "word", text, face, False
    if first.isdigit():
        return "number", text, face, is_sure
    if not first.isalpha() or text in tex.ACCENTS:
        return KINDS.get(text, "sign" if is_sure else "other"), text, face, is_sure
    return _letter_kind(text, face, is_italic), text, face, is_sure


def _measure(node: Node, symbol: Symbol, body_size: float) -> None:
    """Gives a sign that comes in many sizes its height. TeX hangs those from their tops, and others stretch them."""
    size, is_large = node.size, node.kind == "large"
    if symbol.is_measured:
        node.top, node.bottom = symbol.top, symbol.bottom
    elif node.face == Face.EXTENSION:
        node.top, node.bottom = node.y, node.y + size * (1 if is_large else FIRST_SIZE)
    elif is_large:
        node.top, node.bottom = node.y - ASCENT * size, node.y + OPERATOR_DEPTH * size
    else:
        return
    if is_large or node.bottom - node.top > TALL * size or node.face in (Face.EXTENSION, Face.SYMBOL):
        node.centre()
    if node.face == Face.SYMBOL:
        node.size = min(size, body_size)


def _node(symbol: Symbol, face: Face, body_size: float) -> Node:
    text, first, end, left, top, right, bottom, baseline, size, font, is_measured, is_bold, is_italic, _ = symbol
    kind, text, face, is_sure = _classify(text, face, is_italic)
    node = Node(kind, text, left, right, baseline, size, first, end, font)
    node.face, node.is_sure, node.is_bold = face, is_sure, is_bold
    if text in _GROWING:
        _measure(node, symbol, body_size)
    elif is_measured and text in _BRACES:
        node.top, node.bottom = top, bottom
    return node


def _is_plain_prose(row: Sequence[Symbol], beside: Iterable[Symbol]) -> bool:
    """Whether the symbols of one baseline, none in a font of mathematics, are a whole line with no cells or italics."""
    baseline, size = row[0].baseline, row[0].size
    return (
        all([abs(other.baseline - baseline) > NEXT_LINE * size for other in beside])
        and not any([one.is_italic or one.text >= "\U0001d400" for one in row])
        and not any([after.left - one.right > CELL_GAP * size for one, after in pairwise(row)])
    )


def _prose(row: Sequence[Symbol]) -> Node:
    first, middle, last = row[0], row[len(row) // 2], row[-1]
    text = " ".join(map(_TEXT, row))
    return Node("prose", text, first.left, last.right, first.baseline, middle.size, first.first, last.end, middle.font)


def make_nodes(symbols: Sequence[Symbol], faces: Sequence[Face]) -> list[Node]:
    """Returns the nodes of a page's symbols, in their order. A line of plain prose is one node."""
    math_fonts = {font for font, face in enumerate(faces) if face >= Face.SYMBOL}
    rows = [list(row) for _, row in groupby(symbols, _BASELINE)]
    body_size = sorted(map(_SIZE, symbols))[len(symbols) * 2 // 3] if symbols else 0
    nodes: list[Node] = []
    for index, row in enumerate(rows):
        beside = rows[index - 1][-1], rows[(index + 1) % len(rows)][0]
        if len(row) >= SHORTEST_PROSE and math_fonts.isdisjoint(map(_FONT, row)) and _is_plain_prose(row, beside):
            nodes.append(_prose(row))
            continue
        for symbol in row:
            add_node(nodes, _node(symbol, faces[symbol.font], body_size))
    return with_accents(nodes)
