"""Gives headings their levels, so that one style has one level all through a document."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pdfcore.blocks import DEEPEST_HEADING, Block
from pdfcore.layout.patterns import DIVISION_LABEL, DIVISION_RANKS, HEADING_NUMBER

# In a longer document, a style that only one page uses, such as the title page's, pushes no other style down.
FEWEST_PAGES, RARE_PAGES = 4, 1
PARENT_SHARE = 0.1  # a style pushes another down only if it stands above this share of its headings


class Style(NamedTuple):
    """The appearance of a heading. A more prominent style compares as greater."""

    size: float
    stands_alone: bool  # it does not run into its paragraph
    ruled: bool = False
    bold: bool = False
    capitals: bool = False
    upright: bool = False
    rank: int = 0  # tells apart the series that look alike


class HeadingCue(NamedTuple):
    """The evidence for the level of one heading."""

    block: int  # its index on the page
    style: Style
    depth: int  # the depth of its number, or 0
    level: int  # the level that the outline or the tags state, or 0
    series: str  # see `series`


_Group = tuple[Style, int]  # a style, and a depth of numbering


def series(text: str) -> str:
    """Returns what the headings of one rank share: the word of a label, as in "TITLE II", or the depth of "2.1"."""
    if found := DIVISION_LABEL.match(text):
        return found[1].lower()
    found = HEADING_NUMBER.match(text)
    return "." * found["rest"].count(".") if found and found["rest"] else ""


def _rank(name: str) -> int:
    return -len(name) if name[0] == "." else DIVISION_RANKS[name]


def _unified(cues: Sequence[Sequence[HeadingCue]]) -> Sequence[Sequence[HeadingCue]]:
    """Gives all headings of a series its commonest style, and makes that more prominent than those of lower series."""
    styles: dict[str, Counter[Style]] = defaultdict(Counter)
    for cue in (cue for page in cues for cue in page if cue.series):
        styles[cue.series][cue.style] += 1
    if not styles:
        return cues
    usual = {name: counts.most_common(1)[0][0] for name, counts in styles.items()}
    ranked = sorted(filter(_rank, usual), key=_rank)
    for deeper, name in reversed(list(pairwise(name for name in ranked if _rank(name) < 0))):
        usual[deeper] = min(usual[deeper], usual[name]._replace(rank=usual[name].rank - 1))
    for name in ranked:
        if _rank(name) > 0 and (below := [usual[lower] for lower in ranked if _rank(lower) < _rank(name)]):
            usual[name] = max(usual[name], max(below)._replace(rank=max(below).rank + 1))
    return [[cue._replace(style=usual[cue.series]) if cue.series else cue for cue in page] for page in cues]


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
        for _, style, depth, level, _ in page:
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
    cues = _unified(cues)
    levels = rank_styles(cues)
    for blocks, page_cues in zip(pages, cues, strict=False):
        for index, style, depth, stated, _ in page_cues:
            block = blocks[index]
            level = min(stated or levels[style, depth], DEEPEST_HEADING)
            blocks[index] = Block._make((*block[:4], level, *block[5:]))
