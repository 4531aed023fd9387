"""Finds page furniture: running headers, footers and page numbers.

Furniture stands apart at the edge of a page, and repeats on other pages.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pdfcore._native._objects import PageData, number_pattern
from pdfcore._patterns import LazyPattern
from pdfcore.layout.blocks.builders import Side
from pdfcore.layout.blocks.counts import commonest, counted
from pdfcore.layout.blocks.edge_furniture import EdgeEvidence, edge_furniture, read_edges
from pdfcore.layout.blocks.margin_lines import MarginLine, shown_lines
from pdfcore.layout.blocks.page_layout import FEWEST_COMPARED, PageLayout
from pdfcore.layout.blocks.page_numbers import (
    LONG_NUMBER,
    carries_data,
    number_beside_title,
    numbers_in,
)
from pdfcore.layout.blocks.tags import Tags
from pdfcore.layout.lines import ARTIFACT, FLOAT, MAY_OPEN_LABEL, OPENS_RAISED, Line, page_extent
from pdfcore.layout.patterns import PAGE_NUMBER, has_caption_label

OUTER_SHARE = 0.11  # share of the page's height within which one page is evidence enough for furniture
SAME_PLACE = 2.0  # points
LARGEST_SIZE = 1.25  # times the body's size; larger lines that repeat are titles, unless most pages have the same text
# A place is not in the margin if running text reaches it on more pages than this share of those with a repeated line.
TEXT_SHARE = 1 / 3
SLIDE_TITLE_SIZE = 20.0  # points; a line this large is a title, even over the large text of a slide
USUAL_SHARE = 2 / 3  # a wording on more of a band's pages is its usual one; left and right pages have half each

_LIKE_A_NOTE = LazyPattern(r"(\d{1,3}) [^\W\d].*\.")  # furniture only if its number keeps step with the pages
_new = tuple.__new__  # four times as quick as calling a record's class

Recurs = Callable[[MarginLine, PageData], bool | None]
"""Tells whether the wording of a line on a page is found again near that page. None if that cannot be told."""


class Place(NamedTuple):
    """A position in the margin: an edge of the page, and a distance from it."""

    side: Side
    angle: int
    distance: float

    def holds(self, line: MarginLine) -> bool:
        return self.side == line.side and abs(self.distance - line.distance) <= SAME_PLACE and self.angle == line.angle


class Band(NamedTuple):
    """A place where the document keeps furniture."""

    place: Place
    size: float
    patterns: frozenset[str]  # the texts that repeat there
    constants: dict[str, str]  # the text of each pattern whose numbers never change
    is_open: bool  # pages outside the sample may have other wording there
    is_changing: bool  # no one wording has most pages, as with the titles of sections
    title_page: int | None  # the page on which a line as large as a title stands first, and is one


class Margins(NamedTuple):
    """The furniture that the sampled pages have in common."""

    bands: list[Band]
    fields: dict[str, list[Place]]  # the places of lines that repeat with changing data, by pattern
    offsets: frozenset[int]  # the differences between printed page numbers and page indexes
    edges: EdgeEvidence
    page_count: int


def _is_content(line: MarginLine) -> bool:
    """Tells whether the line is a footnote or a caption. Like furniture, these repeat with rising numbers."""
    first = line.parts[0]
    return bool(first.flags & OPENS_RAISED or (first.flags & MAY_OPEN_LABEL and has_caption_label(first.text)))


def _signs(line: MarginLine, page_number: int, printed_number: int | None) -> set[str | int]:
    """Returns the keys that a repeat of this line on another page would share.

    They are the line's pattern, and each of its outer numbers minus the page's index.
    """
    if _is_content(line):
        return set()
    if line.text[-1] == "." and (note := _LIKE_A_NOTE.fullmatch(line.text)):
        return {int(note[1]) - page_number}
    signs: set[str | int] = {line.pattern}
    for number in line.outer_numbers:
        if printed_number in (None, number):
            signs.add(number - page_number)
    return signs


def _printed_numbers(margin_lines: Mapping[int, Sequence[MarginLine]]) -> dict[int, int]:
    """Returns the number printed on each page, where it stands alone and rises with the pages.

    No other number on such a page can then be its page number.
    """
    numbered = [(page, line.text) for page, lines in margin_lines.items() for line in lines if "0" in line.pattern]
    found = []
    for page, text in numbered if len(numbered) > 1 else ():
        if text.isdecimal() and len(text) < 4:  # as most are
            found.append((page, int(text)))
        elif PAGE_NUMBER.fullmatch(text) and (numbers := numbers_in(text)):
            found.append((page, numbers[0]))
    if len(found) < 2:
        return {}
    offsets = counted([number - page for page, number in found])
    return {page: number for page, number in found if offsets[number - page] > 1}


def _field_patterns(lines: Mapping[int, MarginLine], printed_numbers: Mapping[int, int]) -> set[str]:
    """Returns the patterns that repeat with changing data, such as a total or an invoice's number."""
    alike: dict[str, dict[int, MarginLine]] = defaultdict(dict)
    for page, line in lines.items():
        if "0" in line.pattern:
            alike[line.pattern][page] = line
    return {text for text, group in alike.items() if len(group) > 1 and carries_data(group, printed_numbers)}


def _text_reaches(layout: PageLayout, lines: Sequence[MarginLine], place: Place, patterns: frozenset[str]) -> bool:
    """Tells whether the running text of a page, which excludes `lines`, comes as near to the edge as `place`."""
    edge = page_extent(layout.data, place.angle)[place.side == "footer"]
    apart = {part for line in lines for part in line.parts}
    reach = place.distance + SAME_PLACE
    shown = shown_lines(layout.columns, place.angle)
    near = [part for part in shown if abs(part.baseline - edge) <= reach and part not in apart]
    text = " ".join([part.text for part in near if not part.flags & FLOAT])
    return bool(text) and number_pattern(text) not in patterns


def _has_only_margins(layout: PageLayout) -> bool:
    """Tells whether the page has nothing but its outermost lines, which are then its text."""
    spare = 0
    for lines in layout.margin_lines:
        spare -= len(lines[0].parts)
    for column in layout.columns:
        spare += len(column.lines)
        if spare > 0:
            return False
    return True


def _by_place(
    layouts: Sequence[PageLayout], margin_lines: Mapping[int, Sequence[MarginLine]]
) -> dict[Place, dict[int, MarginLine]]:
    """Groups the margin lines of the sample by their place, and then by page."""
    places: dict[Place, dict[int, MarginLine]] = {}
    for layout in layouts:
        if not layout.margin_lines or _has_only_margins(layout):
            continue
        page = layout.data.page_number
        for line in margin_lines[page]:
            side, angle, distance, _, _, _, _, _ = line
            for (own_side, own_angle, own_distance), lines in places.items():
                if -SAME_PLACE <= own_distance - distance <= SAME_PLACE and own_side == side and own_angle == angle:
                    lines[page] = line
                    break
            else:
                places[_new(Place, line[:3])] = {page: line}
    return places


def _is_banner(lines: Mapping[int, MarginLine], size: float, pages: int) -> bool:
    """Tells whether most pages have one large text at a place, and no page has a title of its own there.

    A page may add to the text, as a cover adds the name of the company.
    """
    texts = counted(line.text.casefold() for line in lines.values() if abs(line.parts[0].size - size) < 0.5)
    usual = commonest(texts)
    return texts[usual] > max(2, pages / 2) and all(usual in text for text in texts)


def _band(
    place: Place,
    size: float,
    patterns: frozenset[str],
    lines: Mapping[int, MarginLine],
    is_sample: bool,
    title_page: int | None,
) -> Band:
    texts: dict[str, list[str]] = defaultdict(list)
    for line in lines.values():
        texts[line.pattern].append(line.text)
    usual = max(map(len, texts.values()))
    constants = {
        key: alike[0] for key, alike in texts.items() if len(alike) > USUAL_SHARE * len(lines) and len(set(alike)) == 1
    }
    is_open = is_sample and sum([not PAGE_NUMBER.fullmatch(alike[0]) for alike in texts.values()]) > 1
    return Band(place, size, patterns, constants, is_open, usual <= USUAL_SHARE * len(lines), title_page)


def find_margins(layouts: Sequence[PageLayout], body_size: float, page_count: int) -> Margins:
    """Finds the places in the margins at which most lines repeat from page to page."""
    margin_lines: dict[int, list[MarginLine]] = {}
    count = 0
    for layout in layouts:
        own = margin_lines[layout.data.page_number] = []
        for of_edge in layout.margin_lines:
            own += of_edge
        count += len(own)
    if count < 2:
        return Margins([], {}, frozenset(), read_edges(layouts, page_count), page_count)
    printed_numbers = _printed_numbers(margin_lines)
    offsets = {number - page for page, number in printed_numbers.items()}
    bands = []
    fields: dict[str, list[Place]] = {}
    for place, lines in _by_place(layouts, margin_lines).items() if len(layouts) > 1 else ():
        if len(lines) < 2:
            continue
        own_fields = _field_patterns(lines, printed_numbers)
        for text in own_fields:
            fields.setdefault(text, []).append(place)
        signed = [
            (line, _signs(line, page, printed_numbers.get(page)))
            for page, line in lines.items()
            if line.pattern not in own_fields
        ]
        seen: set[str | int] = set()
        shared: set[str | int] = set()
        for _, signs in signed:
            shared |= seen & signs
            seen |= signs
        repeated = [line for line, signs in signed if not shared.isdisjoint(signs)]
        if len(repeated) < max(2, len(lines) / 2, len(layouts) / 5):
            continue
        if len(repeated) < len(lines) and all(_LIKE_A_NOTE.fullmatch(line.text) for line in repeated):
            continue
        patterns = frozenset([sign for sign in shared if isinstance(sign, str)])
        others = [layout for layout in layouts if layout.data.page_number not in lines]
        if len(others) > (most := max(1, TEXT_SHARE * len(repeated))) and most < sum(
            [_text_reaches(layout, margin_lines[layout.data.page_number], place, patterns) for layout in others]
        ):
            continue  # the running text starts or ends here, and only a heading or a note repeats
        size = commonest(counted([line.parts[0].size for line in repeated]))
        is_large = size > LARGEST_SIZE * body_size or (size >= SLIDE_TITLE_SIZE and size > body_size)
        is_large = is_large and not all(PAGE_NUMBER.fullmatch(line.text) for line in repeated)
        if not is_large or _is_banner(lines, size, len(layouts)):
            title_page = min(lines) if is_large and place.side == "header" else None
            bands.append(_band(place, size, patterns, lines, len(layouts) < page_count, title_page))
            offsets.update([sign for sign in shared if isinstance(sign, int)])
    return Margins(bands, fields, frozenset(offsets), read_edges(layouts, page_count), page_count)


def _keeps_step(line: MarginLine, page_number: int, margins: Margins) -> bool:
    """Tells whether the line starts or ends with the number that this page should have."""
    return any(number - page_number in margins.offsets for number in line.outer_numbers)


def _is_field(line: MarginLine, page_number: int, margins: Margins) -> bool:
    """Tells whether the line is a field of data, which must stay in the text."""
    is_page_number = PAGE_NUMBER.fullmatch(line.text) and _keeps_step(line, page_number, margins)
    return not is_page_number and any(place.holds(line) for place in margins.fields[line.pattern])


def _is_in_band(line: MarginLine, depth: int, data: PageData, margins: Margins, recurs: Recurs) -> bool:
    """Tells whether the line matches the furniture of a band. `depth` counts the lines nearer to the edge."""
    page_number = data.page_number
    for band in margins.bands:
        if not band.place.holds(line) or page_number == band.title_page:
            continue
        if line.pattern in band.patterns:
            if band.constants.get(line.pattern, line.text) == line.text or recurs(line, data):
                return True
        elif not depth and abs(line.parts[0].size - band.size) < 0.5 and not _is_content(line):
            is_numbered = _keeps_step(line, page_number, margins) or number_beside_title(line)
            if is_numbered and (band.is_changing or PAGE_NUMBER.fullmatch(line.text)):
                return True
            if is_numbered or band.is_open:
                verdict = recurs(line, data)
                if verdict or (verdict is None and band.is_changing):
                    return True
    return False


def _is_plausible(text: str, page_number: int, margins: Margins, *, may_be_excerpt: bool) -> bool:
    """Tells whether a number that no other page confirms can be this page's number.

    With `may_be_excerpt` it may exceed the page count, because pages cut from a book keep their numbers.
    """
    numbers = numbers_in(text)
    if not numbers or text[0].isalpha() or numbers[0] - page_number in margins.offsets:
        return True
    return numbers[0] > 0 and (max(numbers) <= margins.page_count or (may_be_excerpt and max(numbers) < LONG_NUMBER))


def _looks_like_furniture(line: MarginLine, depth: int, layout: PageLayout, margins: Margins, body_size: float) -> bool:
    """Tells whether the line is furniture on the evidence of its own page alone."""
    first = line.parts[0]
    if first.size > LARGEST_SIZE * body_size or line.angle != layout.angle:
        return False
    if first.flags & ARTIFACT and margins.page_count > 1:  # Word marks a letterhead so too
        return True
    if not line.is_apart or layout.data.body_count <= 1 or not PAGE_NUMBER.fullmatch(line.text):
        return False
    top, bottom = page_extent(layout.data, layout.angle)
    is_outer = not depth and line.distance < OUTER_SHARE * (bottom - top)
    return _is_plausible(line.text, layout.data.page_number, margins, may_be_excerpt=is_outer)


def find_furniture(
    layout: PageLayout, margins: Margins, body_size: float, recurs: Recurs, tags: Tags
) -> dict[Line, Side]:
    """Returns the side of each of a page's headers and footers, by its line.

    At each edge, the search for lines that repeat stops at the first that is neither.
    """
    found: dict[Line, Side] = {}
    fields: set[Line] = set()
    page_number = layout.data.page_number
    for lines in layout.margin_lines:
        for depth, line in enumerate(lines):
            if line.pattern in margins.fields and _is_field(line, page_number, margins):
                fields.update(line.parts)
                break
            if not (
                (margins.bands and _is_in_band(line, depth, layout.data, margins, recurs))
                or _looks_like_furniture(line, depth, layout, margins, body_size)
            ):
                break
            for part in line.parts:
                found[part] = line.side
    at_edges = []
    for column in layout.columns:
        if column.edge_text and not (found and all(map(found.get, column.lines))):
            at_edges.append(column)
    if not at_edges:
        return found
    for _, parts, _, _, edge in at_edges if margins.page_count < FEWEST_COMPARED else ():
        for part in parts:
            is_number = part not in found and part not in fields and PAGE_NUMBER.fullmatch(part.text)
            if edge and is_number and _is_plausible(part.text, page_number, margins, may_be_excerpt=True):
                found[part] = edge.side
    for column_side, part in edge_furniture(layout, margins.edges, body_size, found):
        if part not in fields and (page_number, part.mcid) not in tags.roles:
            found[part] = column_side
    return found
