"""The table finder's view of a page, and the records that the kernels in csrc/kernel/tables.h fill for it."""

from collections.abc import Iterable
from itertools import filterfalse
from math import inf
from typing import NamedTuple

from pdfcore._native._objects import PageData, phrase_lines, rounded_places
from pdfcore._native._objects import Phrase as Phrase
from pdfcore.geometry import BBox
from pdfcore.layout.columns import NARROWEST_GUTTER
from pdfcore.layout.lines import CROSS_COLUMN_SHIFT, page_extent
from pdfcore.layout.params import TableSettings
from pdfcore.limits import Deadline

THICKEST_RULE = 3.5  # points; a thicker rectangle is a shaded area
NARROWEST_TABLE = 30.0  # points; narrower rules are underlines, fraction bars and check boxes

# All in ems.
MIDDLE = 0.3  # the height of a line's middle above its baseline
WIDEST_STEP = 3.2  # the widest step between the baselines of rows: a blank line, and a little more
LONG_CELL = 14.0  # a cell this wide may be a line in a narrow column of running text
WORD_GAP, NUMBER_GAP = 0.55, 0.4  # the least gaps that may separate cells; the space in "100 000" is narrower
TYPED_GAP = 0.9  # the same in a font of fixed pitch, where one space is 0.6
SPACES_IN_GAP = 1.7  # a gap of so many of the table's usual spaces may part cells

MOST_LOOSE_LINES = 3  # lines of one cell between two rows: the rest of a long label, and a subheading

TOLL = 2.0  # log-odds that each table costs, so that a line or two that look like rows make none
KEPT_STRIPS = 4  # with their spans, since a stack of rules and a column of the page often give the same strip

WORDS, NUMBER, PREFIX, LEADER, SUFFIX = range(5)
MIXED = 64  # among a phrase's styles: only a part of it has some of them
HAS_LEADER = 128  # there too: dots follow it, which are no part of its text

LINE_SETTINGS = (WORD_GAP, NUMBER_GAP, TYPED_GAP, CROSS_COLUMN_SHIFT)
_RUN_SETTINGS = (CROSS_COLUMN_SHIFT, NARROWEST_GUTTER, WIDEST_STEP, LONG_CELL, MOST_LOOSE_LINES)


Sides = tuple[float, float, float, float]
"""A box, which need not be a `BBox`."""


class Rule(NamedTuple):
    """A drawn line. A horizontal one has its y as `position` and runs along x; a vertical one is the reverse."""

    position: float
    start: float
    end: float


class RuleGroup(NamedTuple):
    """Rules that touch each other, in order of position."""

    box: BBox
    horizontals: tuple[Rule, ...]
    verticals: tuple[Rule, ...]


class LineRun(NamedTuple):
    """Consecutive lines that may be the rows of a table, with counts of their content; see pc_line_run."""

    segments: tuple[int, ...]
    box: BBox
    size: float
    lines: int
    rows: int
    cells: int
    numbers: int
    long_cells: int
    later_words: int
    fixed_pitch: int
    downwards: int


class Span(NamedTuple):
    """Consecutive lines of a strip that the model takes for one table. A line stands where its middle is."""

    box: BBox
    header_end: float
    above: float
    """The line before it."""
    below: float
    size: float
    rows: int
    """How many of its lines have several cells."""
    score: float


class UprightPage:
    """A page turned so that the text at `angle` reads upright, and mirrored if it reads from right to left."""

    def __init__(
        self, data: PageData, angle: int, settings: TableSettings, deadline: Deadline, taken: set[int]
    ) -> None:
        self.data = data
        self.angle = angle
        self.settings = settings
        self.deadline = deadline
        self.taken = taken
        """The segments that are in a table already."""
        self._scored: list[tuple[list[int], float, list[Span]]] = []

    def rule_groups(self) -> list[RuleGroup]:
        settings = self.settings
        options = (
            settings.snap_tolerance,
            settings.edge_min_length,
            THICKEST_RULE,
            settings.horizontal_strategy != "lines_strict",
            settings.vertical_strategy != "lines_strict",
            0 if settings.vertical_strategy.startswith("lines") else NARROWEST_TABLE,
        )
        return self.data.rules(self.angle, options, Rule, RuleGroup)

    @property
    def height(self) -> float:
        top, bottom = page_extent(self.data, self.angle)
        return bottom - top

    def bar_sets(self, box: BBox) -> list[tuple[int, int]]:
        """Returns the number of bars, and of different lengths, in each set of rectangles that start level."""
        return self.data.bar_sets(box, self.angle, THICKEST_RULE)

    def within(self, box: Sides) -> list[int]:
        return self.data.within(box, self.angle)

    def free_within(self, box: Sides) -> list[int]:
        return self.data.within(box, self.angle, self.taken)

    def crossing(self, box: BBox) -> list[int]:
        return self.data.crossing(box, self.angle)

    def free(self, segments: list[int]) -> list[int]:
        """Returns the segments that no table has taken yet."""
        return list(filterfalse(self.taken.__contains__, segments)) if self.taken else segments

    def runs(self, segments: list[int], fewest_rows: int = 0) -> list[LineRun]:
        return self.data.line_runs(segments, _RUN_SETTINGS, fewest_rows, LineRun)

    def row_counts(self, segments: list[int]) -> list[int]:
        """Returns the number of rows in each run of lines that has any."""
        return self.data.line_runs(segments, _RUN_SETTINGS, 1)

    def spans(self, segments: list[int], bonus: float = 0) -> list[Span]:
        """Has the model find the tables among the lines of a strip. `bonus` is added to the log-odds of each line."""
        for known, known_bonus, spans in self._scored:
            if known == segments and known_bonus == bonus:
                return spans
        spans = self.data.table_spans(segments, self.angle, LINE_SETTINGS, TOLL, bonus, Span)
        self._scored = [(segments[:], bonus, spans), *self._scored[: KEPT_STRIPS - 1]]
        return spans

    def artwork_share(self, box: BBox) -> float:
        """Returns the share of the box that lies under curves and slanted lines."""
        return self.data.artwork(box, self.angle) / max(box.area(), 1)

    def phrases(self, segments: list[int]) -> list[Phrase]:
        """Splits segments into phrases, at the gaps that are wide enough to separate cells."""
        if not self.settings.detect_segments:
            return self.words(segments)
        space = self.data.usual_space(segments, self.angle) if self.settings.adaptive_thresholds else 0
        gap = max(SPACES_IN_GAP * space, NUMBER_GAP) if space else WORD_GAP
        return self.data.phrases(segments, self.angle, (gap, NUMBER_GAP, max(gap, TYPED_GAP)), Phrase)

    def whole(self, segments: list[int]) -> list[Phrase]:
        """Makes a phrase of each segment, whatever gaps it has."""
        return self.data.phrases(segments, self.angle, (inf, inf, inf), Phrase)

    def words(self, segments: list[int]) -> list[Phrase]:
        """Splits segments into phrases of one word each."""
        return self.data.phrases(segments, self.angle, (-1, -1, -1), Phrase)

    def page_axes(
        self, xs: list[float], ys: list[float]
    ) -> tuple[tuple[float, ...], tuple[float, ...], tuple[bool, ...]]:
        """Returns the places of a grid's borders on the page, and whether it is turned, and each axis reversed."""
        turns = self.angle // 90
        reverses_x, reverses_y = (turns >= 2) != self.data.right_to_left, turns in (1, 2)
        return rounded_places(xs, reverses_x), rounded_places(ys, reverses_y), (turns % 2 == 1, reverses_x, reverses_y)

    def to_page(self, x0: float, y0: float, x1: float, y1: float) -> BBox:
        if self.data.right_to_left:
            x0, x1 = -x1, -x0
        for _ in range(self.angle // 90):
            x0, y0, x1, y1 = -y1, x0, -y0, x1
        return tuple.__new__(BBox, (x0, y0, x1, y1))

    def from_page(self, box: BBox) -> BBox:
        x0, y0, x1, y1 = box
        for _ in range(self.angle // 90):
            x0, y0, x1, y1 = y0, -x1, y1, -x0
        return BBox(-x1, y0, -x0, y1) if self.data.right_to_left else BBox(x0, y0, x1, y1)


def phrases_by_line(phrases: Iterable[Phrase], fewest: int = 1) -> list[list[Phrase]]:
    """Sorts phrases into lines, from the top, and each line from the left. Lines of fewer phrases are left out."""
    return phrase_lines(phrases, CROSS_COLUMN_SHIFT, fewest)
