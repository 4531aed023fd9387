"""Gives nodes what is centred over and under them, as the limits of a sum are. Producers draw it before or after."""

from collections.abc import Sequence

from pdfcore import tex
from pdfcore.layout.math.nodes import LEVEL, SCRIPT_RATIO, Node, RowReader

# In ems.
OFF_CENTRE = 0.2
INTEGRAL_OFF_CENTRE = 0.6  # as it leans
OVERLAP = 0.25  # of a limit with a letter, whose height is only known roughly
NEAREST, FARTHEST = 0.85, 3.0  # the widest gap to the first node of a limit, and to any

LONGEST_LIMIT = 80  # nodes


def _may_be_limit(node: Node, base: Node) -> bool:
    takes_limits = base.kind not in ("prose", "opener", "closer", "fence")
    is_mathematics = base.is_sure or node.is_sure or base.kind == "function"
    return node.size < SCRIPT_RATIO * base.size and takes_limits and is_mathematics


def _limit_length(base: Node, beside: Sequence[Node]) -> int:
    """Returns how many of the nodes `beside`, the nearest first, are best centred over or under `base`."""
    size, is_over, is_integral = base.size, beside[0].y < base.top, base.text in tex.INTEGRALS
    left, right = beside[0].left, beside[0].right
    length, least = 0, size * (INTEGRAL_OFF_CENTRE if is_integral else OFF_CENTRE)
    for count, node in enumerate(beside, 1):
        gap = (base.top - node.bottom if is_over else node.top - base.bottom) / size
        is_stacked = (0 if is_integral else -OVERLAP) < gap < (NEAREST if count == 1 else FARTHEST)
        if not is_stacked or node.size >= SCRIPT_RATIO * size or max(node.left - right, left - node.right) > size:
            break
        left, right = min(left, node.left), max(right, node.right)
        is_cut = any(
            [
                one.y == node.y and max(one.left - right, left - one.right) < LEVEL * size
                for one in beside[count : count + 1]
            ]
        )
        if not is_cut and (distance := abs((left + right) / 2 - base.middle)) <= least:
            length, least = count, max(distance, LEVEL * size / 2)
    return length


def with_limits(nodes: Sequence[Node], read_rows: RowReader) -> list[Node]:
    done: list[Node] = []
    index = 0
    while index < len(nodes):
        base = nodes[index]
        index += 1
        limits: dict[bool, Sequence[Node]] = {}  # by whether it is over
        is_after_limit = done and done[-1].right > base.middle - LEVEL * base.size and _may_be_limit(done[-1], base)
        if is_after_limit and (length := _limit_length(base, done[: -LONGEST_LIMIT - 1 : -1])):
            limits[done[-1].y < base.top] = done[-length:]
            del done[-length:]
        while index < len(nodes) and (first := nodes[index]).left < base.middle and _may_be_limit(first, base):
            length = _limit_length(base, nodes[index : index + LONGEST_LIMIT])
            if not length or (first.y < base.top) in limits:
                break
            limits[first.y < base.top] = nodes[index : index + length]
            index += length
        if limits:
            base.sup, base.sub = (read_rows(limits[side]) if side in limits else () for side in (True, False))
            base.has_limits = True
            base.cover([node for limit in limits.values() for node in limit])
        done.append(base)
    return done
