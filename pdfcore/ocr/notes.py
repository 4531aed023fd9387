"""Tells a scan with a native note, stamp or small print from a designed page with a picture. No pixel is read."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import isclose

from pdfcore._native._objects import PageData
from pdfcore._native.content import DrawnImage, Segment
from pdfcore.geometry import BBox, enclosing
from pdfcore.layout.patterns import has_caption_label

CROPPED_SCAN_COVER = 0.5  # of the page; a smaller picture that is no whole sheet is an illustration
GRAY_DPI, COLOR_DPI = 90, 140  # backgrounds and screenshots are in colour, and made for screens
PAPER_SHAPES = (2**0.5, 11 / 8.5, 14 / 8.5)  # ISO, Letter and Legal; a camera's 4:3 and 3:2 lie between them
PAPER_PIXELS = tuple(inches * dpi for inches in (8.27, 8.5) for dpi in (150, 200, 300))  # across a scanned sheet
PAPER_TOLERANCE = 0.015
STRIP_SLACK = 1  # points; the strips of one scan have the same sides
SMALL_PRINT, DISPLAY_TYPE = 9.0, 14.5  # font sizes
MOST_DISPLAY_CHARACTERS = 24  # "CERTIFIED TRUE COPY"; more is a title
MOST_CHARACTERS_OVER = 400  # in ordinary type; more is a letter on its letterhead
MOST_CHARACTERS_BESIDE = 1500  # in ordinary type; more is an article beside its photograph
MOST_NOTES = 3  # blocks over the scan: a header, a stamp and a footer. More are the entries of a printed form
MOST_NOTE_HEIGHT = 0.25  # of the scan, for those blocks together
NOTE_GAP = 2  # font sizes between two blocks
EDGE = 0.12  # of the scan's height, at its top and its foot, where a header may be of any length
FEWEST_LAYER_CHARACTERS = 20  # hidden on the scan; then it has been read already

_Text = tuple[str, BBox, float, bool]  # its box, its font size, and whether it is hidden


def is_scan_with_note(data: PageData, least_area: float) -> bool:
    """Whether one picture of at least this area looks like a scan, and the page's text like something added to it."""
    images = data.images(DrawnImage)
    largest = max(images, key=lambda image: image.visible.area())
    strips = [image for image in images if _is_strip_of(largest, image)]
    scan = enclosing(image.visible for image in strips)
    if min(scan.area(), sum(image.visible.area() for image in strips)) < least_area or not largest.bbox.area():
        return False
    dpi = 72 * (largest.width * largest.height / largest.bbox.area()) ** 0.5
    is_sheet = _has_shape_of_sheet(scan, data)
    if not is_sheet and scan.area() < CROPPED_SCAN_COVER * data.width * data.height:
        return False
    if not (dpi >= GRAY_DPI if largest.is_gray else dpi >= COLOR_DPI and (is_sheet or _has_width_of_sheet(largest))):
        return False
    texts = list(_level_text(data))
    # Without these signs, a picture with a title is a poster or a cover, however short the title.
    titles = [box for _, box, size, _ in texts if size > DISPLAY_TYPE]
    if titles and not (largest.is_gray or (is_sheet and not any(_is_over(box, scan) for box in titles))):
        return False
    if _runs_sideways(data):
        texts = [(text, _transposed(box), size, is_hidden) for text, box, size, is_hidden in texts]
        scan = _transposed(scan)
    return _is_note(texts, scan)


def _runs_sideways(data: PageData) -> bool:
    runs = [(end - first, angle) for _, angle, first, end in data.directions() if angle % 90 == 0]
    return bool(runs) and max(runs)[1] % 180 == 90


def _transposed(box: BBox) -> BBox:
    return BBox(box.y0, box.x0, box.y1, box.x1)


def _level_text(data: PageData) -> Iterator[_Text]:
    """Yields the segments that run along an edge of the page. Slanted text is a watermark or a stamp."""
    segments = data.segments(Segment)
    for _, angle, first, end in data.directions():
        for index in range(first, end) if angle % 90 == 0 else ():
            text, left, right, baseline, size, is_hidden, _ = segments[index]
            corners = (point * 1j ** (angle // 90) for point in (left + (baseline - size) * 1j, right + baseline * 1j))
            yield text, enclosing(BBox(at.real, at.imag, at.real, at.imag) for at in corners), size, is_hidden


def _is_strip_of(largest: DrawnImage, image: DrawnImage) -> bool:
    one, other = largest.bbox, image.bbox
    across, down = abs(one.x0 - other.x0) + abs(one.x1 - other.x1), abs(one.y0 - other.y0) + abs(one.y1 - other.y1)
    return image.width == largest.width and min(across, down) <= STRIP_SLACK


def _has_shape_of_sheet(scan: BBox, data: PageData) -> bool:
    """Whether it is shaped like paper, and stands as the page does. Half of an ISO page has the same shape, turned."""
    shape = scan.height / scan.width if data.height >= data.width else scan.width / scan.height
    return any(isclose(shape, paper, rel_tol=PAPER_TOLERANCE) for paper in PAPER_SHAPES)


def _has_width_of_sheet(image: DrawnImage) -> bool:
    return any(isclose(image.width, pixels, rel_tol=PAPER_TOLERANCE / 2) for pixels in PAPER_PIXELS)


def _is_over(box: BBox, scan: BBox) -> bool:
    return box.overlap(scan) > box.area() / 2


def _is_note(texts: Iterable[_Text], scan: BBox) -> bool:
    hidden = display = over = beside = 0
    lines: list[tuple[float, float, float]] = []
    top, foot = scan.y0 + EDGE * scan.height, scan.y1 - EDGE * scan.height
    for text, box, size, is_hidden in texts:
        is_over = _is_over(box, scan)
        if is_hidden:
            hidden += len(text) if is_over else 0
            continue
        if is_over:
            lines.append((box.y0, box.y1, size))
        elif has_caption_label(text):
            return False
        if size > DISPLAY_TYPE:
            display += len(text)
        elif size > SMALL_PRINT and is_over and box.y1 > top and box.y0 < foot:
            over += len(text)
        elif size > SMALL_PRINT:
            beside += len(text)
    is_short = display <= MOST_DISPLAY_CHARACTERS and over <= MOST_CHARACTERS_OVER and beside <= MOST_CHARACTERS_BESIDE
    return is_short and hidden < FEWEST_LAYER_CHARACTERS and _leaves_scan_free(lines, scan)


def _leaves_scan_free(lines: list[tuple[float, float, float]], scan: BBox) -> bool:
    """Whether the lines, each a top, a bottom and a font size, make a few low blocks."""
    lines = sorted(lines)
    gaps = [top - above for (_, above, _), (top, _, size) in pairwise(lines) if top - above > NOTE_GAP * size]
    height = lines[-1][1] - lines[0][0] - sum(gaps) if lines else 0
    return len(gaps) < MOST_NOTES and height <= MOST_NOTE_HEIGHT * scan.height
