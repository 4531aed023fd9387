"""Writes a page's text on a grid of characters, so that a fixed-width font shows it aligned as on the page."""

from itertools import pairwise
from statistics import median
from unicodedata import combining, east_asian_width

from pdfcore._native._objects import PageData
from pdfcore._native.content import Segment
from pdfcore._patterns import LazyPattern
from pdfcore.layout.lines import split_flow
from pdfcore.layout.order import all_directions, stacking
from pdfcore.layout.params import DEFAULT_PARAMS
from pdfcore.limits import Deadline, Limits, limit_error

SAME_EDGE = 1.0  # points; digits and brackets make the edges of a column of numbers differ by less
CELL_GAP = 2  # the fewest columns between segments, so that a reader can tell cells from words
MOST_BLANK_LINES = 4
WIDEST_GRID = 1000  # columns that the page's width may take, however small its print
BYTES_PER_COLUMN = 8  # a column is stored twice: in its line, and in the whole text
# The limit on segments follows `max_glyphs`, as in csrc/text/assembler.c, but a segment costs more here.
GLYPHS_PER_SEGMENT, FREE_SEGMENTS = 32, 10_000

_NUMBER = LazyPattern(r"[^\w]*\d[\d\W]*")


def _width(text: str) -> int:
    """Returns how many columns of the grid the text takes."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _clusters(edges: list[tuple[float, int]]) -> list[tuple[float, list[int]]]:
    """Groups the items whose edges lie within `SAME_EDGE` of each other."""
    clusters: list[tuple[float, list[int]]] = []
    for edge, item in sorted(edges):
        if not clusters or edge - clusters[-1][0] > SAME_EDGE:
            clusters.append((edge, []))
        clusters[-1][1].append(item)
    return clusters


def _columns(segments: dict[int, Segment], lines: list[list[int]], deadline: Deadline) -> dict[int, int]:
    """Returns the column that each item starts at. A sweep from left to right pushes aligned items along together."""
    widths = {item: _width(segment.text) for item, segment in segments.items()}
    origin = min(segment.left for segment in segments.values())
    extent = max(segment.right for segment in segments.values()) - origin
    pitch = median((s.right - s.left) / max(widths[item], 1) for item, s in segments.items())
    pitch = max(pitch, extent / WIDEST_GRID, 1e-3)
    before = {item: previous for line in lines for previous, item in pairwise(line)}
    starts = _clusters([(s.left, item) for item, s in segments.items()])
    ends = _clusters([(s.right, item) for item, s in segments.items() if _NUMBER.fullmatch(s.text)])
    columns: dict[int, int] = {}
    for edge, is_end, items in sorted([(x, False, i) for x, i in starts] + [(x, True, i) for x, i in ends]):
        deadline.check()
        if is_end:
            items = [item for item in items if item in columns]
            end = max((columns[item] + widths[item] for item in items), default=0)
            columns.update((item, end - widths[item]) for item in items)
        else:
            neighbours = [before[item] for item in items if before.get(item) in columns]
            free = max((columns[item] + widths[item] + CELL_GAP for item in neighbours), default=0)
            columns.update(dict.fromkeys(items, max(free, round((edge - origin) / pitch))))
    return columns


def _write_line(line: list[int], segments: dict[int, Segment], columns: dict[int, int]) -> str:
    pieces: list[str] = []
    reached = 0
    for item in line:
        spaces = max(columns[item] - reached, 1 if pieces else 0)
        pieces.append(" " * spaces + segments[item].text)
        reached += spaces + _width(segments[item].text)
    return "".join(pieces)


def _grid(data: PageData, segments: dict[int, Segment], limits: Limits, deadline: Deadline) -> str:
    """Returns the aligned text of segments that all run at one angle."""
    if data.right_to_left:  # the grid starts at the right margin, where a viewer of such text starts its lines
        segments = {item: s._replace(left=-s.right, right=-s.left) for item, s in segments.items()}
    flow = data.stack(list(segments), stacking(DEFAULT_PARAMS.line_margin))
    lines = [sorted(line, key=lambda item: segments[item].left) for line in split_flow(flow)]
    columns = _columns(segments, lines, deadline)
    # One long piece pushes all that is aligned with its neighbour, so the padding can dwarf the text.
    padding = sum(max(columns[item] for item in line) for line in lines)
    if padding * BYTES_PER_COLUMN > limits.max_memory * len(segments) / data.segment_count:
        raise limit_error("max_memory", limits.max_memory, "the aligned text would need too much memory")
    written: list[str] = []
    for upper, line in pairwise([lines[0], *lines]):
        deadline.check()
        above, here = segments[upper[0]], segments[line[0]]
        # Ordinary leading is 1.2 ems. A step of up to one and a half times that leaves no blank line.
        blank = int((here.baseline - above.baseline) / (1.2 * max(above.font_size, here.font_size, 1)) - 0.5)
        written += [""] * min(blank, MOST_BLANK_LINES)
        written.append(_write_line(line, segments, columns))
    return "\n".join(written)


def aligned_text(data: PageData, limits: Limits, deadline: Deadline) -> str:
    """Returns the page's text with its alignment kept, as one grid for each direction of text."""
    if data.segment_count > max(limits.max_glyphs / GLYPHS_PER_SEGMENT, FREE_SEGMENTS):
        raise limit_error("max_glyphs", limits.max_glyphs, "the page's text is in too many pieces to align")
    segments = data.segments(Segment)
    return "\n\n".join(
        _grid(data, {item: segments[item] for item in items}, limits, deadline) for items in all_directions(data)
    )
