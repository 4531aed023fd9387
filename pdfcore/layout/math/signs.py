"""Makes one node of the glyphs that draw one sign: the pieces of a tall bracket, three dots, an arrow and its tail."""

from collections.abc import Iterable
from unicodedata import normalize

from pdfcore import tex
from pdfcore.layout.math.nodes import Kind, Node, around

# In ems.
SAME_PLACE = 0.1
DOT_GAP = 0.5  # at most, between the dots of an ellipsis, across or down
THIN_SPACE = 0.3  # at most, with an italic correction
CONGRUENCE_DROP = 0.05  # by which TeX lowers the bars of ≅

_SIGNS: dict[Kind, Iterable[str]] = {
    "sign": tex.SIGNS,
    "variable": tex.LETTERS,
    "relation": tex.RELATIONS,
    "operator": tex.OPERATORS,
    "large": tex.LARGE_OPERATORS,
    "opener": tex.OPENERS,
    "closer": tex.CLOSERS,
    "bar": tex.BARS,
    "punctuation": ",.;:",
}
KINDS = {sign: kind for kind, signs in _SIGNS.items() for sign in signs}
FUNCTIONS = tex.FUNCTIONS | {"sen", "máx", "mín", "lím", "tg", "sgn", "lcm", "diag", "erf", "sech", "arcsec"}
PIECES = frozenset("⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭⎷⏐⌜⌠⎮⌡|∣∥‖")


def _by_parts(table: str) -> dict[str, str]:
    """Reads words such as "∼=≅": the parts of a sign, and then the sign."""
    return {word[:-1]: word[-1] for word in table.split()}


_STACKS = _by_parts("⎛( ⎝( ⎞) ⎠) ⎡⎣[ ⎤⎦] ⎡⌈ ⎣⌊ ⎤⌉ ⎦⌋ ⎧{ ⎨{ ⎫} ⎬} ⎷√ ⌠∫ ∥∥ ‖‖")  # the first whose pieces are all there
# Two glyphs that overlap, as TeX draws the signs that its fonts lack.
_OVERLAYS = _by_parts("↦→↦ ↦−↦ −−− −→⟶ ←−⟵ ⟵−⟵ ←→⟷ =⇒⟹ ⇐=⟸ ⇐⇒⟺ ↪→↪ ←↩↩ |=⊨ ∼=≅ ▷◁⋈ .=≐ /∈∉ −⇀⇀ ↽−↽ ⇀↽⇌ ↽⇀⇌ ¯hℏ")
_NAMED_TOGETHER = {("lim", "sup"), ("lim", "inf"), ("arg", "max"), ("arg", "min")}


def add_node(nodes: list[Node], node: Node) -> None:
    """Appends a node, or makes one sign of it and the last ones."""
    if nodes and not (nodes[-1].kind == node.kind == "word" and node.left >= nodes[-1].right):
        last = nodes[-1]
        if len(nodes) > 1 and last.text in (".", "·", "⋅") and (joined := _of_three(nodes[-2], last, node)):
            nodes[-2:] = [joined]
            return
        if joined := _of_two(last, node):
            nodes.pop()
            add_node(nodes, joined) if joined.text in ("⇀", "↽") else nodes.append(joined)  # which may be half of ⇌
            return
    nodes.append(node)


def _of_three(first: Node, dot: Node, node: Node) -> Node | None:
    """Returns the ellipsis or the decimal number that three nodes make."""
    size, members = node.size, [first, dot, node]
    gap, drop = max(dot.left - first.right, node.left - dot.right) / size, (node.y - dot.y) / size
    if first.kind == node.kind == "number" and dot.text == ".":
        is_one = gap < SAME_PLACE and abs(drop) < SAME_PLACE and first.size == size
        return around("number", f"{first.text}.{node.text}", members, node) if is_one else None
    if not (first.text == dot.text == node.text and abs(gap) < DOT_GAP and -SAME_PLACE < drop < DOT_GAP):
        return None
    if drop < SAME_PLACE:
        return around("sign", "…" if dot.text == "." else "⋯", members, node)
    dots = around("sign", "⋮" if abs(node.left - dot.left) < SAME_PLACE * size else "⋱", members, node)
    dots.y += SAME_PLACE * size * (dots.text == "⋱")  # TeX ends these just above the baseline
    return dots


def _of_two(last: Node, node: Node) -> Node | None:
    size, text = node.size, node.text
    gap, is_level = (node.left - last.right) / size, abs(node.y - last.y) < SAME_PLACE * size
    if (
        text == last.text
        and is_level
        and abs(node.left - last.left) < min(SAME_PLACE * size, (node.right - node.left) / 2)
    ):
        copy = around(last.kind, text, [last, node], last)  # drawn twice, to make it bold
        copy.is_bold = True
        return copy
    if text in PIECES and not is_level and abs(node.left - last.left) < SAME_PLACE * size:
        return _stacked(last, node) or _overlaid(last, node)
    if "\ufe00" <= text <= "\ufe0f":  # a variation selector
        return around(last.kind, last.text, [last, node], last)
    if is_level and text in ("⏞", "⏟") and last.text in ("⏞", "⏟") and gap > -THIN_SPACE:  # the pieces of a brace
        return around("sign", last.text, [last, node], node)
    if is_level and (last.text, text) in _NAMED_TOGETHER and gap < THIN_SPACE:
        return around("function", last.text + text, [last, node], node)
    return _overlaid(last, node) if gap < -SAME_PLACE / 2 or last.right == last.left else None


def _stacked(last: Node, node: Node) -> Node | None:
    """Adds a piece to the tall sign that `last` is, or starts."""
    pieces = last.pieces or last.text
    if pieces[:1] not in PIECES or max(node.top - last.bottom, last.top - node.bottom) > SAME_PLACE * node.size:
        return None
    pieces += node.text * (node.text not in pieces)
    text = next((sign for needed, sign in _STACKS.items() if set(needed) <= set(pieces)), "|")
    sign = around(KINDS[text], text, [last, node], last)
    sign.pieces, sign.is_sure = pieces, True
    sign.centre()
    return sign


def _overlaid(last: Node, node: Node) -> Node | None:
    pair, size = last.text + node.text, node.size
    if len(pair) != 2 or abs(node.y - last.y) > size or node.left < last.left - size / 2:
        return None
    if tex.NEGATION in pair:
        negated = last if node.text == tex.NEGATION else node
        return around("relation", normalize("NFC", negated.text + tex.NEGATION), [last, node], negated)
    is_accent = pair == "¯h" and node.y - last.y > SAME_PLACE * size  # the bar of ℏ is not raised
    if pair not in _OVERLAYS or last.size != size or is_accent:
        return None
    text = "⟼" if pair == "↦→" and last.right - last.left > size / 2 else _OVERLAYS[pair]
    sign = around(KINDS[text], text, [last, node], node)
    sign.y -= CONGRUENCE_DROP * size * (text == "≅")
    return sign
