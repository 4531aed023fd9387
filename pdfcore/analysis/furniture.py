"""Running headers, footers and page numbers: lines that stand apart at the edge of a page, and come back on others."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pdfcore.analysis.labels import has_caption_label
from pdfcore.analysis.rows import ARTIFACT, INSET, OPENS_RAISED, Row
from pdfcore.analysis.sheet import Sheet
from pdfcore.blocks import FURNITURE, Block

Side = Literal["header", "footer"]

MARGIN_SHARE = 0.2  # of the page's height, within which furniture is looked for; small type areas leave this much
OUTER_SHARE = 0.11  # within which a line may be furniture on the evidence of one page
MOST_LINES = 3  # at one edge
APART_EMS = 1.65  # between baselines, from the text; its own lines are closer
SAME_PLACE = 2.0  # points
LARGEST_SIZE = 1.25  # of the body's; larger lines that repeat are titles, unless they are the very same on most pages
FEWEST_COMPARED = 4  # pages, for a lack of repetition to mean something
TEXT_SHARE = 1 / 3  # of the lines that repeat at a place; if running text is there more often, it is no margin
NUMBER_GAP_EMS = 0.9  # between a page number and the title beside it

_ROMAN = r"(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3})"
_PAGE_NUMBER = re.compile(
    r"(?:(?:page|seite|página|pagina|p\.) ?)?"
    rf"[-–—|\[( ]*(?:\d{{1,4}}|{_ROMAN})(?: ?(?:of|/|von|de|sur) ?\d+)?[-–—|\]) ]*",
    re.IGNORECASE,
)
_NUMBER_AT_END = re.compile(rf"^(?:\d{{1,4}}|{_ROMAN}) |\D (?:\d{{1,4}}|{_ROMAN})$")
_BAR_BY_NUMBER = re.compile(r"^\d+ [|•·] | [|•·] \d+$")
_OUTER_NUMBER = re.compile(r"^\W*(\d{1,9})|(\d{1,9})\W*$")
_LIKE_A_NOTE = re.compile(r"(\d{1,3}) [^\W\d].*\.")  # furniture only if its number keeps step with the pages
_DIGITS = re.compile(r"\d{1,9}")


class Line(NamedTuple):
    """The rows on one baseline near an edge."""

    side: Side
    distance: float  # from that edge
    rows: list[Row]
    is_apart: bool  # from the next line inwards

    @property
    def text(self) -> str:
        return " ".join([row.text for row in self.rows])


class Band(NamedTuple):
    """A place where the document keeps furniture."""

    side: Side
    distance: float
    size: float
    patterns: frozenset[str]  # the texts that repeat there


def _pattern(text: str) -> str:
    return _DIGITS.sub("0", text)


def _extent(sheet: Sheet) -> tuple[float, float]:
    """The top and bottom of the page, turned as its rows are."""
    width, height = sheet.data.width, sheet.data.height
    return {90: (-width, 0.0), 180: (-height, 0.0), 270: (0.0, width)}.get(sheet.angle, (0.0, height))


def _lines_from(side: Side, rows: list[Row], edge: float, margin: float) -> Iterator[Line]:
    """`rows` are sorted from the edge inwards."""
    first = 0
    for _ in range(MOST_LINES):
        if first == len(rows) or abs((row := rows[first]).baseline - edge) > margin or row.look & INSET:
            return
        end = first + 1
        while end < len(rows) and abs(rows[end].baseline - row.baseline) < row.size / 2 and not rows[end].look & INSET:
            end += 1
        is_apart = end == len(rows) or abs(rows[end].baseline - row.baseline) > APART_EMS * min(
            row.size, rows[end].size
        )
        yield Line(side, abs(row.baseline - edge), rows[first:end], is_apart)
        first = end


def _edge_lines(sheet: Sheet) -> tuple[list[Line], list[Line]]:
    """From the top down and from the bottom up, as far as a gap parts them from the text."""
    rows: list[Row] = []
    for column in sheet.columns:
        if column.angle == sheet.angle and not column.hidden:
            rows += column.rows
    if len(sheet.columns) > 1:
        rows.sort(key=lambda row: row.baseline)
    top, bottom = _extent(sheet)
    margin = MARGIN_SHARE * (bottom - top)
    sides = list(_lines_from("header", rows, top, margin)), list(_lines_from("footer", rows[::-1], bottom, margin))
    for lines in sides:
        while lines and not lines[-1].is_apart:
            lines.pop()
    return sides


def _signs(line: Line, page_number: int) -> set[str | int]:
    """What would be the same on another page: the text but for its numbers, or a number less the page's index."""
    if _is_content(line):
        return set()
    if note := _LIKE_A_NOTE.fullmatch(line.text):
        return {int(note[1]) - page_number}
    numbers = (first or last for row in line.rows for first, last in _OUTER_NUMBER.findall(row.text))
    return {_pattern(line.text), *(int(number) - page_number for number in numbers)}


def _is_content(line: Line) -> bool:
    """Footnotes and captions also come back at one place, with numbers that go up."""
    first = line.rows[0]
    return bool(first.look & OPENS_RAISED or has_caption_label(first.text))


def _text_reaches(sheet: Sheet, lines: Sequence[Line], side: Side, distance: float, patterns: frozenset[str]) -> bool:
    """Whether the page's running text, which is all but these lines, comes so near to the edge."""
    top, bottom = _extent(sheet)
    edge = top if side == "header" else bottom
    apart = {id(row) for line in lines for row in line.rows}
    rows = (row for column in sheet.columns if column.angle == sheet.angle and not column.hidden for row in column.rows)
    near = [row for row in rows if abs(row.baseline - edge) <= distance + SAME_PLACE and id(row) not in apart]
    text = " ".join([row.text for row in near if not row.look & INSET])
    return bool(text) and _pattern(text) not in patterns


def find_bands(sheets: Sequence[Sheet], body_size: float) -> list[Band]:
    """The places at which most lines repeat, from the edge inwards."""
    places: dict[tuple[Side, float], dict[int, Line]] = defaultdict(dict)  # the lines are keyed by page
    edges = [(sheet, *_edge_lines(sheet)) for sheet in sheets]
    for sheet, headers, footers in edges:
        if sum(len(column.rows) for column in sheet.columns) <= sum(
            len(line.rows) for line in headers[:1] + footers[:1]
        ):
            continue  # a page's only lines are its text
        for line in headers + footers:
            near = (place for place in places if place[0] == line.side and abs(place[1] - line.distance) <= SAME_PLACE)
            places[next(near, (line.side, line.distance))][sheet.data.page_number] = line
    bands = []
    for (side, distance), lines in places.items():
        signed = [(line, _signs(line, page_number)) for page_number, line in lines.items()]
        counts = Counter(sign for _, signs in signed for sign in signs)
        repeated = [line for line, signs in signed if any(counts[sign] > 1 for sign in signs)]
        if len(repeated) < len(lines) and all(_LIKE_A_NOTE.fullmatch(line.text) for line in repeated):
            continue
        if len(repeated) < max(2, len(lines) / 2, len(sheets) / 5):
            continue
        patterns = frozenset(sign for sign, count in counts.items() if count > 1 and isinstance(sign, str))
        reached = sum(
            _text_reaches(sheet, headers + footers, side, distance, patterns)
            for sheet, headers, footers in edges
            if sheet.data.page_number not in lines
        )
        if reached > max(1, TEXT_SHARE * len(repeated)):
            continue  # the text starts or ends here, at times with a heading or a note that comes back
        size = Counter(line.rows[0].size for line in repeated).most_common(1)[0][0]
        is_same = Counter(line.text for line in repeated).most_common(1)[0][1] > max(2, len(sheets) / 2)
        if size <= LARGEST_SIZE * body_size or is_same or all(_PAGE_NUMBER.fullmatch(line.text) for line in repeated):
            bands.append(Band(side, distance, size, patterns))
    return bands


def _has_page_number(line: Line, body_size: float) -> bool:
    first = line.rows[0]
    if max(row.size for row in line.rows) > LARGEST_SIZE * body_size or first.look & OPENS_RAISED:
        return False
    if len(line.rows) > 1:
        return any(_PAGE_NUMBER.fullmatch(row.text) for row in line.rows)
    is_set_off = first.gap > NUMBER_GAP_EMS * first.size or _BAR_BY_NUMBER.search(first.text)
    return bool(is_set_off and _NUMBER_AT_END.search(first.text))


def find_furniture(sheet: Sheet, bands: Sequence[Band], body_size: float, pages_compared: int) -> list[Line]:
    top, bottom = _extent(sheet)
    found: list[Line] = []
    for lines in _edge_lines(sheet):
        for depth, line in enumerate(lines):
            side, distance, rows, is_apart = line
            for band in bands:
                if band.side == side and abs(band.distance - distance) <= SAME_PLACE:
                    is_alike = not depth and abs(rows[0].size - band.size) < 0.5
                    if (is_alike and not _is_content(line)) or _pattern(line.text) in band.patterns:
                        break
            else:
                is_alone = is_apart and sheet.data.segment_count > 1
                is_small = rows[0].size <= LARGEST_SIZE * body_size
                is_number = is_alone and is_small and _PAGE_NUMBER.fullmatch(line.text)
                is_outer = is_alone and not depth and distance < OUTER_SHARE * (bottom - top)
                is_likely = (rows[0].look & ARTIFACT and is_small) or (
                    is_outer and pages_compared < FEWEST_COMPARED and _has_page_number(line, body_size)
                )
                if not (is_number or is_likely):
                    break
            found.append(line)
    return found


def on_only_page(block: Block) -> Block:
    """Nothing runs in a document of one page. Its letterhead is said only once, so it is text."""
    is_text = block.kind in FURNITURE and not _PAGE_NUMBER.fullmatch(block.text)
    return block._replace(kind="paragraph") if is_text else block
