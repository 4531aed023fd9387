"""The OCR of one page: what to render, and how its words join the page's own."""

import cmath
import math
from collections.abc import Iterable, Sequence
from time import perf_counter
from typing import TYPE_CHECKING

from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore._native.content import Frame, PlacedText
from pdfcore.errors import FormatError, LimitError, MissingDependencyError, OcrError, PdfWarning
from pdfcore.extras import require
from pdfcore.geometry import BBox, Point, enclosing
from pdfcore.limits import Deadline
from pdfcore.ocr.engine import OcrEngine, OcrText, job_deadline
from pdfcore.ocr.verdict import ENCODING_REASONS, PICTURE_REASONS, Reason, image_dpi
from pdfcore.provenance import Provenance, Timings
from pdfcore.reader import Reader
from pdfcore.records import Word
from pdfcore.render import POINTS_PER_INCH

if TYPE_CHECKING:
    from PIL.Image import Image

LEAST_DPI, MOST_DPI = 200, 300  # engines misread small print below the one, and gain nothing above the other
USUAL_PIXELS = 12_000_000  # a larger page is rendered more coarsely,
LARGE_PAGE_DPI = 150  # but not below this, unless its own image is coarser
SMALLEST_FIGURE = 20, 60  # points, for its shorter and its longer side; less is an icon or a rule
FIGURE_SEAM = 2  # points; images this close are tiles of one figure
MOST_FIGURES = 16  # more are read as one, since each costs a call
DOUBLE_SHARE = 0.3  # of a word from OCR; if the page's own words cover more of it, it is one of them
FIGURE_CONFIDENCE = 0.6  # engines see letters in any photograph, but with less confidence
MOST_LABEL_WORDS = 20  # a picture with more is a page of text, however small
SURE_CONFIDENCE = 0.8  # below it, a heavier tool is recommended


class _TimedEngine:
    """Adds up an engine's time, and turns its failures into `OcrError`."""

    def __init__(self, engine: OcrEngine, deadline: Deadline) -> None:
        self._engine = engine
        self._deadline = deadline
        self.seconds = 0.0

    def recognize(self, image: "Image", /) -> list[OcrText]:
        self._deadline.check()
        started, token = perf_counter(), job_deadline.set(self._deadline)
        try:
            return [_checked(OcrText(*found)) for found in self._engine.recognize(image)]
        except MissingDependencyError:
            raise
        except Exception as error:
            self._deadline.check()
            raise OcrError(str(error) if isinstance(error, OcrError) else f"{type(error).__name__}: {error}") from error
        finally:
            job_deadline.reset(token)
            self.seconds += perf_counter() - started


def _checked(found: OcrText) -> OcrText:
    numbers = *found.bbox, found.confidence, found.rotation
    if not (isinstance(found.text, str) and len(found.bbox) == 4 and all(map(math.isfinite, numbers))):
        raise OcrError(f"the engine's answer is no text with a box and a confidence: {found!r:.200}")
    return found


def choose_dpi(data: PageData, max_pixels: int) -> float:
    """Chooses the resolution for OCR: the scan's own where possible, so that no pixel is blurred."""
    own = (data.image_count and round(image_dpi(data), 1)) or MOST_DPI
    square_inches = (data.width + 1) * (data.height + 1) / POINTS_PER_INCH**2
    affordable = max(math.isqrt(int(USUAL_PIXELS / square_inches)), min(own, LARGE_PAGE_DPI))
    wanted = round(own) if LEAST_DPI <= round(own) <= MOST_DPI else MOST_DPI
    return min(wanted, affordable, max(math.isqrt(int(max_pixels / square_inches)), 1))


def figure_regions(data: PageData) -> list[BBox]:
    """The images that are large enough to hold text; those that touch are one."""
    regions: list[BBox] = []
    for image in data.images(content.DrawnImage):
        box = image.visible
        reach = BBox(box.x0 - FIGURE_SEAM, box.y0 - FIGURE_SEAM, box.x1 + FIGURE_SEAM, box.y1 + FIGURE_SEAM)
        touching = [region for region in regions if region.overlap(reach)]
        regions = [*(region for region in regions if region not in touching), enclosing([box, *touching])]
        if len(regions) > MOST_FIGURES:
            regions = [enclosing(regions)]
    short, long = SMALLEST_FIGURE
    return [box for box in regions if min(box.width, box.height) >= short and max(box.width, box.height) >= long]


def read_with_ocr(
    reader: Reader,
    native: PageData,
    parts: int,
    word_margin: float,
    reasons: Sequence[Reason],
    engine: OcrEngine,
    dpi: float | None,
    figures: Sequence[BBox] = (),
) -> tuple[PageData, Provenance]:
    """Reads the whole page, or only `figures`. If that fails or finds nothing, the page stays as it is."""
    model = getattr(engine, "model", None)  # a missing engine shows here, before the work of rendering
    require("PIL.Image", "render", "OCR")
    page_number, deadline = native.page_number, reader.handle.deadline()
    timed = _TimedEngine(engine, deadline)
    dpi = dpi or choose_dpi(native, reader.limits.max_pixels)
    # A scan keeps its stamp. Where the page's own text is in doubt, or OCR is forced on it, none of it is kept.
    keeps_text = bool(figures or (reasons and PICTURE_REASONS.issuperset(reasons)))
    left_out = 0 if figures else content.NO_HIDDEN_TEXT if keeps_text else content.NO_DRAWN_TEXT
    data, problem, own_words, placed = native, None, list[BBox](), list[PlacedText]()
    started = rendered = perf_counter()
    try:
        picture = reader.render(page_number, dpi)
        rendered = perf_counter()
        placed, rules = _read_regions(timed, picture, reader.frame(page_number), figures)
        if placed and keeps_text:
            own_words = _word_boxes(reader.read(page_number, content.WORDS | left_out, deadline, word_margin))
            placed = _without_doubles(placed, own_words, deadline)
        if placed:
            if _is_picture_of_text(reasons, len(placed)):
                left_out |= content.NO_PICTURES
            data = reader.read(page_number, parts | left_out, deadline, word_margin, None, placed, rules)
    except (OcrError, FormatError, LimitError) as error:
        deadline.check()
        placed, is_lost = [], bool(reasons or figures)
        problem = PdfWarning("ocr_failed", f"OCR failed: {error}", page_number, is_lost)
    confidence = _mean_confidence(placed)
    if confidence is None and reasons and not problem:
        problem = PdfWarning("ocr_found_nothing", "OCR found no text", page_number)
    elif confidence is not None and confidence < SURE_CONFIDENCE and not figures:
        problem = PdfWarning("ocr_unsure", "the OCR engine's confidence is low", page_number)
    return data, Provenance(
        "native" if not placed else "fused" if own_words else "ocr",
        str(getattr(engine, "name", type(engine).__name__)),
        None if model is None else str(model),
        dpi,
        confidence,
        Timings(rendered - started, timed.seconds, perf_counter() - rendered - timed.seconds),
        (problem,) if problem else (),
        fallback_recommended=problem is not None,
    )


def _is_picture_of_text(reasons: Sequence[Reason], word_count: int) -> bool:
    """Whether what the page draws is just what OCR has read, and so is no figure."""
    if "image_only" in reasons:
        return word_count > MOST_LABEL_WORDS
    return bool(reasons) and ENCODING_REASONS.isdisjoint(reasons)


def _read_regions(
    engine: OcrEngine, picture: "Image", page: Frame, figures: Sequence[BBox]
) -> tuple[list[PlacedText], list[BBox]]:
    """Reads the figures, or the whole page, and returns the words and rules in the page's frame."""
    from pdfcore.ocr.recognition import read_picture

    scale = page.width / picture.width
    words: list[PlacedText] = []
    rules: list[BBox] = []
    for region in figures or [BBox(0, 0, page.width, picture.height * scale)]:
        left, top, right, bottom = (round(edge / scale) for edge in region)
        part = picture.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
        found = read_picture(engine, part, (left * scale, top * scale), scale)
        words += (word for word in found.words if not figures or word.confidence >= FIGURE_CONFIDENCE)
        rules += (_levelled(*ends, (page.width / 2, page.height / 2)) for ends in found.rules)
    return words, rules


def _levelled(start: Point, end: Point, centre: Point) -> BBox:
    """Turns a rule level about the page's centre, as the layout does with the words of a skewed scan."""
    first, last, middle = complex(*start), complex(*end), complex(*centre)
    skew = math.remainder(cmath.phase(last - first), math.pi / 2)
    ends = (middle + (point - middle) * cmath.rect(1, -skew) for point in (first, last))
    return enclosing(BBox(point.real, point.imag, point.real, point.imag) for point in ends)


def _word_boxes(data: PageData) -> list[BBox]:
    return [word.bbox for word in data.words(list(range(data.segment_count)), Word)]


def _without_doubles(placed: Iterable[PlacedText], own_words: Sequence[BBox], deadline: Deadline) -> list[PlacedText]:
    kept = []
    for word in placed:
        deadline.check()
        box = _box_of(word)
        if sum(map(box.overlap, own_words)) <= DOUBLE_SHARE * box.area():
            kept.append(word)
    return kept


def _box_of(word: PlacedText) -> BBox:
    """Returns a word's box from its baseline to its x-height, which no neighbouring line reaches."""
    cos, sin = math.cos(math.radians(word.rotation)), math.sin(math.radians(word.rotation))
    corners = [
        (word.x + along * cos + up * sin, word.y + along * sin - up * cos)
        for along in (0, word.width)
        for up in (0, word.font_size / 2)
    ]
    return enclosing(BBox(x, y, x, y) for x, y in corners)


def _mean_confidence(words: Sequence[PlacedText]) -> float | None:
    characters = sum(len(word.text) for word in words)
    return round(sum(len(word.text) * word.confidence for word in words) / characters, 3) if words else None
