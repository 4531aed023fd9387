"""Gives headings their levels, so that one style has one level all through a document."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pdfcore.blocks import DEEPEST_HEADING, Block

# In a longer document, a style that only one page uses, such as the title page's, pushes no other style down.
FEWEST_PAGES, RARE_PAGES = 4, 1
PARENT_SHARE = 0.1  # a style pushes another down only if it stands above this share of its headings


class Style(NamedTuple):
    """The appearance of a heading. A more prominent style compares as greater."""

    size: float
    ruled: bool
    bold: bool
    capitals: bool
    upright: bool


class HeadingCue(NamedTuple):
    """The evidence for the level of one heading."""

    block: int  # its index on the page
    style: Style
    depth: int  # the depth of its number, or 0
    level: int  # the level that the outline or the tags state, or 0


_Group = tuple[Style, int]  # a style, and a depth of numbering


def _commonest(counts: Counter[int]) -> int:
    return counts.most_common(1)[0][0]


def _parents(cues: Sequence[Sequence[HeadingCue]], rare: set[Style]) -> dict[Style, Counter[Style]]:
    """Counts, for each style, the more prominent styles that its headings stand directly under."""
    parents: dict[Style, Counter[Style]] = defaultdict(Counter)
    path: list[Style] = []
    for style in (cue.style for page in cues for cue in page if cue.style not in rare):
        while path and path[-1] <= style:
            path.pop()
        if path:
            parents[style][path[-1]] += 1
        path.append(style)
    return parents


def rank_styles(cues: Sequence[Sequence[HeadingCue]]) -> dict[_Group, int]:
    """Returns the level for each style and depth of numbering, working down from the most prominent style.

    A level from the outline or the tags counts first, then the numbering, and last the order of the styles.
    """
    pages: dict[Style, set[int]] = defaultdict(set)
    depths: dict[Style, Counter[int]] = defaultdict(Counter)
    stated: dict[_Group, Counter[int]] = defaultdict(Counter)
    for position, page in enumerate(cues):
        for _, style, depth, level in page:
            pages[style].add(position)
            depths[style][depth] += 1
            if level:
                stated[style, depth][level] += 1
    is_long = sum(map(bool, cues)) >= FEWEST_PAGES
    rare = {style for style in pages if is_long and len(pages[style]) <= RARE_PAGES}
    parents = _parents(cues, rare)
    usual: dict[Style, int] = {}  # the level of most of its headings
    levels: dict[_Group, int] = {}
    by_depth: dict[int, int] = {}
    reached = 0
    for style in sorted(pages, reverse=True):
        counts = depths[style]
        is_rare = style in rare
        often = PARENT_SHARE * parents[style].total()
        reached = max((usual[parent] for parent, count in parents[style].items() if count >= often), default=reached)
        numbered = sorted(depth for depth in counts if depth)
        is_numbered = 2 * counts[0] <= counts.total()
        for depth in numbered:
            if (style, depth) in stated:
                level = _commonest(stated[style, depth])
            elif depth > 1 and (depth in by_depth or depth - 1 in by_depth):
                level = by_depth.get(depth) or by_depth[depth - 1] + 1
            else:
                level = reached + 1 + depth - numbered[0]
            levels[style, depth] = level
            if not is_rare and (is_numbered or depth > 1):
                by_depth.setdefault(depth, level)
        if (style, 0) in stated:
            levels[style, 0] = _commonest(stated[style, 0])
        else:
            levels[style, 0] = levels[style, max(numbered, key=counts.__getitem__)] if numbered else reached + 1
        if not is_rare:
            reached = usual[style] = levels[style, _commonest(counts)]
    return levels


def settle_levels(pages: Sequence[list[Block]], cues: Sequence[Sequence[HeadingCue]]) -> None:
    """Sets the level of each heading in `pages`, in place.

    `cues` holds the cues of those pages, followed by those of any other pages to compare them with.
    """
    levels = rank_styles(cues)
    for blocks, page_cues in zip(pages, cues, strict=False):
        for index, style, depth, stated in page_cues:
            block = blocks[index]
            level = min(stated or levels[style, depth], DEEPEST_HEADING)
            blocks[index] = Block._make((*block[:4], level, *block[5:]))
