"""Reads the root signs that are drawn and not set in a font, as by MathType and KaTeX."""

from collections.abc import Sequence
from operator import attrgetter

from pdfcore._native.content import Symbol

# In ems of the radicand.
NARROWEST_SIGN, WIDEST_SIGN = 0.3, 1.4
LOWEST_ROOF, HIGHEST_ROOF = 0.45, 1.9  # above the highest baseline under it
DEEPEST_FOOT = 0.9  # under the lowest baseline
ROOF_OVERHANG = 0.6

TOUCHING = 0.8  # points
BAR_THICKNESS = 0.5  # points
MOST_STROKES = 300  # on a page; more are a drawing

_LEFT = attrgetter("left")


def _union(one: Symbol, other: Symbol) -> Symbol:
    left, top = min(one.left, other.left), min(one.top, other.top)
    return one._replace(left=left, top=top, right=max(one.right, other.right), bottom=max(one.bottom, other.bottom))


def joined_strokes(strokes: Sequence[Symbol]) -> list[Symbol]:
    """Returns the bounds of the strokes that were drawn one after another, and touch."""
    shapes: list[Symbol] = []
    for stroke in strokes if len(strokes) <= MOST_STROKES else ():
        last = shapes[-1] if shapes else None
        gap = last and max(
            stroke.left - last.right, last.left - stroke.right, stroke.top - last.bottom, last.top - stroke.bottom
        )
        shapes.append(_union(shapes.pop(), stroke) if gap is not None and gap < TOUCHING else stroke)
    return shapes


def _is_root(shape: Symbol, radicand: Sequence[Symbol]) -> bool:
    """Whether a shape has room for a sign on its left, and fits closely around the symbols on its other sides."""
    size, baselines = max([one.size for one in radicand]), [one.baseline for one in radicand]
    return (
        NARROWEST_SIGN < (min(map(_LEFT, radicand)) - shape.left) / size < WIDEST_SIGN
        and LOWEST_ROOF < (min(baselines) - shape.top) / size < HIGHEST_ROOF
        and shape.bottom - max(baselines) < DEEPEST_FOOT * size
        and shape.right - max([one.right for one in radicand]) < ROOF_OVERHANG * size / 2
    )


def read_roots(symbols: list[Symbol], bars: list[Symbol], shapes: Sequence[Symbol]) -> list[Symbol]:
    """Adds a sign and a bar for each shape that is a root. Returns the other shapes."""
    others = []
    for shape in shapes:
        roofs = [bar for bar in bars if max(abs(bar.left - shape.right), abs(bar.top - shape.top)) < 2 * TOUCHING]
        whole = _union(shape, roofs[0]) if roofs else shape
        inside = [
            index
            for index, one in enumerate(symbols)
            if whole.top < one.baseline < whole.bottom + TOUCHING
            and whole.left < (one.left + one.right) / 2 < whole.right
        ]
        radicand = [symbols[index] for index in inside]
        if not radicand or not _is_root(whole, radicand):
            others.append(shape)
            continue
        first, edge = radicand[0], roofs[0].left if roofs else min(map(_LEFT, radicand))
        sign = first._replace(text="√", end=first.first, left=whole.left, right=edge, is_measured=True, is_italic=False)
        symbols.insert(inside[0], sign._replace(top=whole.top, bottom=whole.bottom))
        bars += [] if roofs else [whole._replace(left=edge, bottom=whole.top + BAR_THICKNESS)]
    return others
