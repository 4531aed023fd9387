"""Whether one page needs OCR, from what the engine has read of it."""

from typing import Literal, NamedTuple

from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.geometry import BBox
from pdfcore.ocr.legibility import LATIN_SCORES, is_garbled, is_noise

Reason = Literal["scanned", "image_only", "vector_text", "unreadable_font", "garbled_text", "poor_ocr_layer"]
PICTURE_REASONS = frozenset({"scanned", "image_only", "vector_text"})  # these cast no doubt on the page's own text
ENCODING_REASONS = frozenset({"unreadable_font", "garbled_text"})

PARTS = content.TEXT | content.SHAPES  # all that `judge` may need

SCAN_COVER = 0.7  # of the page; a scan that was fitted to other paper leaves margins
NOTED_SCAN_COVER = 0.4  # a sheet that was shrunk to leave room for margins and a note
PICTURE_COVER = 0.08  # a receipt covers more, a logo less
LONE_PICTURE_COVER = 0.04  # on a page with no text at all; a business card covers more
MARGIN = 0.08  # of each side: where page numbers, Bates numbers and download notices are stamped
MOST_STAMP_GLYPHS = 500  # a page with more has text of its own, wherever it stands
MOST_NOTE_GLYPHS = 2500  # a third of a page of small print
MOST_STAMP_PATHS = 24  # the frames and rules of a few stamps
MOST_RUNNING_HEAD_GLYPHS = 100
FEWEST_CAPTION_CHARACTERS = 8  # more than a page number
FEWEST_TITLE_CHARACTERS = 20  # over a background; more than "CONFIDENTIAL"
FEWEST_BODY_CHARACTERS = 120  # over an image as fine as a scan; more than a signature's stamp
SCANNER_DPI = 140  # scanners start at 150, and backgrounds are made for screens
MOST_UNMAPPED_SHARE = 0.25  # below it, what is lost is the symbols of formulas or the labels of a chart
FONT_SHARE = 0.25  # of the glyphs, for a font to be judged on its own
OUTLINE_SETTINGS = (1.5, 150.0, 1.5, 0.2)  # see pc_outline_settings in csrc/kernel/ocr_signals.h
FEWEST_OUTLINED_LETTERS = 5
OUTLINE_SHARE = 0.5  # of outlined letters, at the least, have a curve or more than four sides
LOGO_LETTERS = 40  # beside real text, this many outlined letters are still a logo
ILLUSTRATION_SHARE = 0.02  # of a book's pages may be pictures, and it is still a book of text
SURE, LIKELY, DOUBTFUL = 1.0, 0.9, 0.7


class PageVerdict(NamedTuple):
    """Whether a page, or a region of one, needs OCR."""

    page_number: int
    needs_ocr: bool
    reasons: tuple[Reason, ...]
    confidence: float
    """From 0 to 1: how plain the evidence is. It is a grade, not a probability."""
    is_blank: bool = False
    """It has no text, and nothing that looks like text."""


def judge(data: PageData, clip: BBox | None = None) -> PageVerdict:
    """Tells whether the page, or the region `clip` that it was read with, needs OCR."""
    # Most pages are legible text and nothing else, and plain text is too quick to take them the long way.
    is_only_text = data.segment_count and not (data.image_count or data.unmapped_glyphs or may_have_outlined_text(data))
    if is_only_text and data.glyphs and not any(map(is_garbled, data.unusual_samples(FONT_SHARE, LATIN_SCORES))):
        return tuple.__new__(PageVerdict, (data.page_number, False, (), SURE, False))
    if clip is not None:
        clip = BBox(max(clip.x0, 0), max(clip.y0, 0), min(clip.x1, data.width), min(clip.y1, data.height))
    region = clip or (0.0, 0.0, data.width, data.height)
    glyphs = data.glyphs if data.segment_count else 0
    cover = data.image_cover(region) if data.image_count else 0.0
    reasons = _undrawn_text(data, clip, cover) if data.painted_paths or cover else []
    if glyphs:
        reasons += _faults_of_text(data, cover)
    if reasons:
        confidence = SURE if not glyphs or reasons == ["unreadable_font"] else LIKELY
        confidence = DOUBTFUL if reasons == ["image_only"] else confidence
    elif cover >= SCAN_COVER:
        confidence = LIKELY if glyphs > MOST_STAMP_GLYPHS else DOUBTFUL
    else:
        confidence = LIKELY if data.unmapped_glyphs else SURE
    return PageVerdict(data.page_number, bool(reasons), tuple(reasons), confidence, not (glyphs or reasons))


def may_have_outlined_text(data: PageData) -> bool:
    """Whether the page fills enough curves for its text to be drawn with them. Only then does `judge` need shapes."""
    return data.filled_outlines > OUTLINE_SHARE * data.glyphs if data.glyphs else data.painted_paths > 0


def _undrawn_text(data: PageData, clip: BBox | None, cover: float) -> list[Reason]:
    """Finds the signs of text that no font draws: a scan, a picture, or letters drawn as curves."""
    reasons: list[Reason] = []
    least_cover = PICTURE_COVER if data.glyphs else LONE_PICTURE_COVER
    if cover >= least_cover and data.glyphs <= MOST_STAMP_GLYPHS and not _has_text_layer(data):
        # A region has no margins.
        body = data.body_text(clip or _inside_margins(data))
        if cover >= SCAN_COVER:
            if body < (FEWEST_BODY_CHARACTERS if image_dpi(data) >= SCANNER_DPI else FEWEST_TITLE_CHARACTERS):
                reasons.append("scanned")
        elif body < FEWEST_CAPTION_CHARACTERS and data.glyphs <= MOST_RUNNING_HEAD_GLYPHS:
            reasons.append("image_only")
    if cover >= NOTED_SCAN_COVER and not reasons and _is_scan_with_note(data, clip):
        reasons.append("scanned")
    if not may_have_outlined_text(data):
        return reasons
    letters = data.outlined_letters(clip or (0.0, 0.0, data.width, data.height), OUTLINE_SETTINGS)
    if letters >= max(FEWEST_OUTLINED_LETTERS, data.glyphs) and (
        letters > LOGO_LETTERS or not data.body_text(clip or _inside_margins(data))
    ):
        reasons.append("vector_text")
    return reasons


def _is_scan_with_note(data: PageData, clip: BBox | None) -> bool:
    # The text in a region may be all that was asked for, and a page with many paths was designed.
    if clip is not None or data.painted_paths > MOST_STAMP_PATHS:
        return False
    if data.glyphs > MOST_NOTE_GLYPHS or _has_text_layer(data):
        return False
    from pdfcore.ocr.notes import is_scan_with_note

    return is_scan_with_note(data, NOTED_SCAN_COVER * data.width * data.height)


def _inside_margins(data: PageData) -> BBox:
    return BBox(MARGIN * data.width, MARGIN * data.height, (1 - MARGIN) * data.width, (1 - MARGIN) * data.height)


def _has_text_layer(data: PageData) -> bool:
    return data.segment_count > 0 and data.hidden_glyphs > data.glyphs / 2


def _faults_of_text(data: PageData, cover: float) -> list[Reason]:
    is_layer = cover >= LONE_PICTURE_COVER and _has_text_layer(data)
    if data.unmapped_glyphs > MOST_UNMAPPED_SHARE * data.glyphs:
        return ["poor_ocr_layer" if is_layer else "unreadable_font"]
    if any(map(is_garbled, data.unusual_samples(FONT_SHARE, LATIN_SCORES))):
        return ["poor_ocr_layer" if is_layer else "garbled_text"]
    if is_layer and (data.glyphs < FEWEST_TITLE_CHARACTERS or is_noise(data.text_sample())):
        return ["poor_ocr_layer"]
    return []


def image_dpi(data: PageData) -> float:
    """The resolution of the finest among the page's large images; 0 if it has none."""
    images = [image for image in data.images(content.DrawnImage) if image.bbox.area() > 0]
    large = max((image.visible.area() for image in images), default=0) / 4
    densities = (image.width * image.height / image.bbox.area() for image in images if image.visible.area() >= large)
    return float(72 * max(densities, default=0) ** 0.5)
