"""Searches a page for the tables whose text runs at one angle."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from pdfcore.geometry import BBox, enclosing
from pdfcore.layout.tables.bounds import corrected_box
from pdfcore.layout.tables.checks import is_contents, is_layout, is_table
from pdfcore.layout.tables.explicit import explicit_regions
from pdfcore.layout.tables.grid import Grid, lay_out
from pdfcore.layout.tables.regions import (
    MOST_REGIONS,
    Region,
    has_inner_rule,
    lattice_regions,
    rules_in,
    stream_regions,
)
from pdfcore.layout.tables.tags import TaggedTable, tagged_grid, text_box
from pdfcore.layout.tables.typed_rules import typed_rule_segments
from pdfcore.layout.tables.upright_page import Phrase, UprightPage, phrases_by_line

FEWEST_SEGMENTS = 2
MOST_CORRECTIONS = 2  # passes over a table's bounds: sideways, and then up and down


class Find(NamedTuple):
    """A table that was found: its grid, and the segments in it."""

    grid: Grid
    segments: list[int]


class Search:
    """Collects tables from a page's rules and text, from its tags, or from the user's own lines."""

    def __init__(self, page: UprightPage, own: range) -> None:
        """Starts a search among `own`, the segments that read upright on `page`."""
        self._page = page
        self._own = own
        self._groups = page.rule_groups()
        self._found: list[Find] = []

    @property
    def found(self) -> list[Find]:
        """The tables found so far, from the top of the page."""
        return sorted(self._found, key=lambda find: (find.grid.ys[0], find.grid.xs[0]))

    def follow_page(self) -> None:
        """Finds the lattice tables, and then the stream tables in the text that is left."""
        page = self._page
        regions = lattice_regions(page, self._groups) if self._groups else []
        for region in regions:
            self._try(region, regions)
        if not page.settings.horizontal_strategy.startswith("lines") or page.settings.vertical_strategy == "text":
            for region in stream_regions(page, page.free(list(self._own)), self._groups):
                self._try(region, [])
            # Typed rules keep stacked tables apart, but one under every row hides its table. So try again without them.
            rest = page.free(list(self._own))
            if rules := typed_rule_segments(page, rest):
                for region in stream_regions(page, [s for s in rest if s not in rules], self._groups):
                    self._try(region, [])

    def follow_user(self, places: list[BBox]) -> None:
        """Makes tables from the user's explicit lines. `places` are the boxes of the tables found without them."""
        for region in explicit_regions(self._page, self._groups, places):
            segments = self._page.free(self._page.within(region.box))
            if segments and (grid := lay_out(self._page, region, self._page.phrases(segments))):
                self._keep(Find(grid, segments))

    def follow_tags(self, read_tags: Callable[[], list[TaggedTable]]) -> None:
        """Finds the tables that the structure tree declares.

        The tree is slow to read, so `read_tags` is called only if tagged text stands in rows outside all fully ruled
        tables.
        """
        page = self._page
        settled = {segment for find in self._found if find.grid.is_boxed for segment in find.segments}
        runs = page.runs([segment for segment in self._own if segment not in settled], 2)
        if not any(phrase.mcid >= 0 for run in runs for phrase in page.words(list(run.segments[:2]))):
            return
        if not (tables := read_tags()[:MOST_REGIONS]):
            return
        words: dict[int, list[Phrase]] = defaultdict(list)
        for word in page.words(list(self._own)):
            words[word.mcid].append(word)
        for table in tables:
            page.deadline.check()
            if own_words := [word for mcid in table for word in words.get(mcid, ())]:
                self._try_tagged(table, text_box(own_words))

    def _try(self, region: Region, regions: list[Region]) -> None:
        """Keeps the region if it holds a table, after correcting its bounds."""
        page = self._page
        find = self._lay_out(region)
        if not find or not is_table(page, region, find.grid):
            return
        others = [other.box for other in regions if not other.box.overlap(region.box)]
        for _ in range(MOST_CORRECTIONS if page.settings.is_automatic else 0):
            if (box := corrected_box(page, region, find.grid, others)) == find.grid.box:
                break
            horizontals, verticals = rules_in(box, self._groups)
            region = region._replace(box=box, horizontals=horizontals, verticals=verticals if region.is_lattice else [])
            if not (better := self._lay_out(region)):
                break
            find = better
        self._keep(find)

    def _lay_out(self, region: Region) -> Find | None:
        page = self._page
        page.deadline.check()
        segments = page.within(region.box)
        is_own = 2 * sum([segment in self._own for segment in segments]) >= len(segments)
        if len(segments) < FEWEST_SEGMENTS or not is_own or not page.taken.isdisjoint(segments):
            return None
        phrases = page.phrases(segments)
        is_ruled = has_inner_rule(region.box, region.verticals)
        if not phrases or (page.settings.is_automatic and is_contents(phrases_by_line(phrases), is_ruled)):
            return None
        grid = lay_out(page, region, phrases)
        return Find(grid, segments) if grid else None

    def _try_tagged(self, table: TaggedTable, box: BBox) -> None:
        """Keeps a tagged table. It replaces those found in its place, if it has all their text and columns."""
        page = self._page
        rivals = [find for find in self._found if find.grid.box.overlap(box)]
        if any(rival.grid.is_boxed for rival in rivals):
            return
        box = enclosing([box, *(rival.grid.box for rival in rivals)])
        segments = page.within(box)
        if not page.taken.intersection(segments) <= {segment for rival in rivals for segment in rival.segments}:
            return
        grid = tagged_grid(table, page.words(segments), box)
        if not grid or any(len(rival.grid.xs) > len(grid.xs) for rival in rivals):
            return
        if rivals or not (is_layout(grid) or is_contents(phrases_by_line(page.phrases(segments)))):
            self._found = [find for find in self._found if find not in rivals]
            self._keep(Find(grid, segments))

    def _keep(self, find: Find) -> None:
        self._page.taken.update(find.segments)
        self._found.append(find)
