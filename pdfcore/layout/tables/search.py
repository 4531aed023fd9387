"""Searches a page for the tables whose text runs at one angle."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import chain, filterfalse
from operator import attrgetter

from pdfcore._native._objects import boxes_between, group_by_mcid
from pdfcore.geometry import BBox, enclosing
from pdfcore.layout.source import PageSource
from pdfcore.layout.tables.checks import is_contents, is_layout, is_table
from pdfcore.layout.tables.explicit import explicit_regions
from pdfcore.layout.tables.finishing import Finished, finish
from pdfcore.layout.tables.grid import Find, lay_out
from pdfcore.layout.tables.page_columns import page_columns
from pdfcore.layout.tables.regions import (
    MOST_REGIONS,
    WIDEST_MARGIN,
    Region,
    grid_region,
    has_inner_rule,
    rules_in,
    span_region,
    with_tight_header,
    with_title_bar,
    without_breaks_in_grids,
)
from pdfcore.layout.tables.strips import Strip, has_caption, is_part_of_rows
from pdfcore.layout.tables.tags import TaggedTable, tagged_grid, tagged_tables_on, text_box
from pdfcore.layout.tables.upright_page import RuleGroup, UprightPage, phrases_by_line

FEWEST_BRIDGED_COLUMNS = 3  # text may keep to two by chance
SURELY_INSIDE = 20.0  # log-odds added for lines that are known to be in a table

_WIDTH, _BOX, _TOP_LEFT = attrgetter("box.width"), attrgetter("grid.box"), attrgetter("grid.box.y0", "grid.box.x0")


class Search:
    """Collects tables from a page's rules and text, from its tags, or from the user's own lines."""

    def __init__(self, page: UprightPage, own: range, groups: list[RuleGroup]) -> None:
        """Starts a search among `own`, the segments that read upright on `page`. `groups` are its rules."""
        self._page = page
        self._own = own
        self._groups = groups
        self._found: list[Find] = []

    @property
    def found(self) -> list[Find]:
        """The tables found so far, from the top of the page."""
        return sorted(self._found, key=_TOP_LEFT) if len(self._found) > 1 else self._found[:]

    def tables(self, source: PageSource | None, keeps_overhang: bool) -> list[Finished]:
        """Ends the search, and returns its tables. See `assign_straddling_words` for `keeps_overhang`."""
        return finish(self._page, self.found, source, keeps_overhang) if self._found else []

    def follow_page(self, strips: Iterable[Strip], grids: list[RuleGroup]) -> None:
        """Finds the tables that the model sees in the strips, and then the drawn grids that it passed over."""
        page, settings = self._page, self._page.settings
        for strip in strips:
            self._follow_strip(strip)
        for group in sorted(grids, key=_WIDTH, reverse=True)[:MOST_REGIONS] if len(grids) > 1 else grids:
            if not any(map(group.box.overlap, map(_BOX, self._found))):
                self._try(grid_region(group), has_header=False)
        if settings.vertical_strategy == "text":
            fewest = max(int(min(settings.min_words_vertical, len(self._own))), 2)
            for column in page_columns(page.data, page.free(list(self._own))):
                for run in page.runs(column, fewest)[:MOST_REGIONS]:
                    box = BBox(run.box.x0, run.box.y0 - run.size / 4, run.box.x1, run.box.y1 + run.size / 4)
                    self._try(Region(box, *rules_in(box, self._groups), False), has_header=False)

    def _follow_strip(self, strip: Strip) -> None:
        page = self._page
        spans = without_breaks_in_grids(page.spans(strip.segments)[:MOST_REGIONS], self._groups)
        count = len(self._found)
        for span in spans:
            _, top, _, bottom = span.box
            reach = WIDEST_MARGIN * span.size
            touched, rules_top, rules_bottom = boxes_between(strip.rules, top - reach, bottom + reach)
            if not span.rows or (strip.rules and not touched) or (strip.crosses_prose and span.header_end < top):
                continue
            region = span_region(span, spans, self._groups, touched)
            runs_out = touched and not (rules_top < top and rules_bottom > bottom)
            if runs_out and is_part_of_rows(page, region.box, strip.stacks, page.free_within(region.box)):
                continue
            if span.header_end < top:
                if len(self._found) > count and self._extend_last(region):
                    continue
                region = with_title_bar(page, with_tight_header(page, region, span), self._groups, span.size)
            self._try(region._replace(needs_header=True) if strip.crosses_prose else region)
        if strip.first_inside is not None and len(self._found) == count:
            box = enclosing(strip.rules)
            if has_caption(page, box, strip.first_inside):
                self._try(Region(box, *rules_in(box, self._groups), True), has_header=False)

    def _extend_last(self, lower: Region) -> bool:
        """Extends the last table down over `lower`, if the rows between them keep to its columns. Says if it did."""
        last = self._found[-1]
        upper, xs = last.region, last.grid.xs
        if not upper or not last.grid.header_rows or len(xs) <= FEWEST_BRIDGED_COLUMNS:
            return False
        between = phrases_by_line(self._page.phrases(self._page.within((xs[0], upper.box.y1, xs[-1], lower.box.y0))))
        if sum(len(line) > 1 for line in between) < max(2, len(between) / 4):
            return False
        if any(bisect_left(xs, p.left + p.size) < bisect_left(xs, p.right - p.size) for line in between for p in line):
            return False
        box = enclosing([upper.box, lower.box])
        horizontals, verticals = rules_in(box, self._groups)
        self._page.taken.difference_update(last.segments)
        whole = self._lay_out(upper._replace(box=box, horizontals=horizontals, verticals=verticals), True)
        self._found.pop()
        self._keep(whole if whole and len(whole.grid.xs) == len(xs) else last)
        return self._found[-1] is whole

    def follow_user(self, places: list[BBox]) -> None:
        """Makes tables from the user's explicit lines. `places` are the boxes of the tables found without them."""
        for region in explicit_regions(self._page, self._groups, places):
            segments = self._page.free_within(region.box)
            region = self._with_header(region, segments)
            if segments and (grid := lay_out(self._page, region, self._page.phrases(segments))):
                self._keep(Find(grid, segments))

    def follow_tags(self, source: PageSource) -> None:
        """Finds the tables that the structure tree declares.

        A tree may be large, so it is read only if tagged text stands in rows outside all fully ruled tables.
        """
        page = self._page
        settled = set(chain.from_iterable([find.segments for find in self._found if find.grid.is_boxed]))
        runs = page.runs(list(filterfalse(settled.__contains__, self._own)), 2)
        if not any(phrase.mcid >= 0 for run in runs for phrase in page.words(list(run.segments[:2]))):
            return
        if not (tables := tagged_tables_on(source, page.data.page_number)[:MOST_REGIONS]):
            return
        words = group_by_mcid(page.words(list(self._own)))
        for table in tables:
            page.deadline.check()
            if own_words := list(chain.from_iterable(filter(None, map(words.get, table)))):
                self._try_tagged(table, text_box(own_words))

    def _with_header(self, region: Region, segments: list[int]) -> Region:
        """Asks the model for the header of a region that was found without it."""
        spans = self._page.spans(segments, SURELY_INSIDE)
        return region._replace(header_end=spans[0].header_end) if spans else region

    def _try(self, region: Region, has_header: bool = True) -> None:
        """Keeps the region if it holds a table."""
        if (find := self._lay_out(region, has_header)) and is_table(self._page, region, find.grid):
            self._keep(find)

    def _lay_out(self, region: Region, has_header: bool) -> Find | None:
        page = self._page
        page.deadline.check()
        segments = page.within(region.box)
        is_own = 2 * (bisect_left(segments, self._own.stop) - bisect_left(segments, self._own.start)) >= len(segments)
        if not segments or not is_own or not page.taken.isdisjoint(segments):
            return None
        phrases = page.phrases(segments)
        is_ruled = bool(region.verticals) and has_inner_rule(region.box, region.verticals)
        if not phrases or (page.settings.is_automatic and is_contents(phrases, is_ruled)):
            return None
        region = region if has_header else self._with_header(region, segments)
        grid = lay_out(page, region, phrases)
        return tuple.__new__(Find, (grid, segments, region)) if grid else None

    def _try_tagged(self, table: TaggedTable, box: BBox) -> None:
        """Keeps a tagged table. It replaces those found in its place, if it has all their text and columns."""
        page = self._page
        rivals = [find for find in self._found if find.grid.box.overlap(box)]
        if any(rival.grid.is_boxed for rival in rivals):
            return
        box = enclosing([box, *(rival.grid.box for rival in rivals)])
        segments = page.within(box)
        if page.taken.intersection(segments).difference(*[rival.segments for rival in rivals]):
            return
        grid = tagged_grid(table, page.words(segments), box)
        if not grid or any(len(rival.grid.xs) > len(grid.xs) for rival in rivals):
            return
        if rivals or not (is_layout(grid) or is_contents(page.phrases(segments))):
            self._found = [find for find in self._found if find not in rivals]
            self._keep(Find(grid, segments))

    def _keep(self, find: Find) -> None:
        self._page.taken.update(find.segments)
        self._found.append(find)
