"""Pictures of pages, drawn by PDFium in the frame of our own boxes."""

import math
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Any

from pdfcore._native.content import Frame
from pdfcore._native.handle import Handle
from pdfcore._native.passwords import spellings
from pdfcore._pdfium import using_pdfium
from pdfcore.erasing import DrawnByKind, Eraser
from pdfcore.errors import ClosedError, FormatError
from pdfcore.extras import require
from pdfcore.geometry import BBox
from pdfcore.limits import limit_error
from pdfcore.sources import PositionedFile

if TYPE_CHECKING:
    import PIL.Image

POINTS_PER_INCH = 72
_PURPOSE = "rendering a page"
_WHITE = (255, 255, 255, 255)
_ROUNDING_ERROR = 0.01  # of a pixel: 612 points at 150 dpi are 1275 pixels, not 1276


def picture_size(width: float, height: float, dpi: float, max_pixels: int) -> tuple[int, int]:
    if not 0 < dpi < math.inf:
        raise ValueError(f"the resolution must be a positive number, not {dpi!r}")
    across, down = (
        max(math.ceil(min(side * dpi / POINTS_PER_INCH, 1 << 62) - _ROUNDING_ERROR), 1) for side in (width, height)
    )
    if across * down > max_pixels:
        raise limit_error("max_pixels", max_pixels, f"the page has {across} by {down} pixels at {dpi:g} dpi")
    return across, down


def render_page(
    handle: Handle, page_number: int, frame: Frame, dpi: float, region: BBox | None, drawn: DrawnByKind | None
) -> "PIL.Image.Image":
    """Draws the page, or a region of it. With `drawn`, what that leaves out is not drawn."""
    region = region or BBox(0, 0, frame.width, frame.height)
    visible = frame.to_pdf_space(region)
    pixels = picture_size(region.width, region.height, dpi, handle.limits.max_pixels)
    require("PIL.Image", "render", _PURPOSE)
    deadline = handle.deadline()

    def check() -> None:
        deadline.check()
        if handle.closed:
            raise ClosedError("the document is closed")

    with ExitStack() as stack:
        source = handle.share_source(deadline)
        data = source if isinstance(source, bytes) else PositionedFile(stack.enter_context(source))
        pdfium = stack.enter_context(using_pdfium(deadline, _PURPOSE))
        document = stack.enter_context(closing(_open(pdfium, data, handle.password)))
        document.init_forms()
        if len(document) != handle.page_count:
            handle.warn("render_differs", "PDFium counts other pages than pdfcore, so a picture may show another page")
        page = stack.enter_context(closing(document[page_number]))
        # The two readers may mend a broken box or turn differently, and ours must hold.
        page.set_mediabox(*visible)
        page.set_cropbox(*visible)
        page.set_rotation(frame.rotation)
        if drawn is None:
            return _draw(pdfium, page, pixels, check)
        eraser = Eraser(pdfium, page, frame, drawn, check)
        return _draw_erased(eraser, region, lambda: _draw(pdfium, page, pixels, check))


def _draw_erased(eraser: Eraser, region: BBox, draw: "Callable[[], PIL.Image.Image]") -> "PIL.Image.Image":
    """PDFium draws a show operator whole or not at all, so the characters that stay are copied from a first picture."""
    eraser.erase(in_part=False)
    first = draw()
    if not (kept := eraser.kept):
        return first
    eraser.erase(in_part=True)
    picture = draw()
    across, down = picture.width / region.width, picture.height / region.height
    for x0, y0, x1, y1 in filter(None, map(region.intersection, kept)):
        left, right = round((x0 - region.x0) * across), round((x1 - region.x0) * across)
        box = left, round((y0 - region.y0) * down), right, round((y1 - region.y0) * down)
        picture.paste(first.crop(box), box[:2])
    return picture


def _open(pdfium: Any, data: object, password: str | bytes | None) -> Any:
    # PDFium takes UTF-8, and tries Latin-1 by itself. The file may also open without the password that was given.
    for spelling in spellings(password) if password else ():
        for encoding in ("utf-8", "latin-1"):
            try:
                return pdfium.PdfDocument(data, password=spelling.decode(encoding))
            except (pdfium.PdfiumError, UnicodeDecodeError):
                continue
    return pdfium.PdfDocument(data)


def _draw(pdfium: Any, page: Any, pixels: tuple[int, int], check: Callable[[], None]) -> "PIL.Image.Image":
    raw = pdfium.raw
    pause = raw.IFSDK_PAUSE(version=1)
    # Pauses whenever PDFium offers to. As `bool` runs no Python code, no signal's exception is lost in the callback.
    pause.NeedToPauseNow = type(pause.NeedToPauseNow)(bool)
    with closing(pdfium.PdfBitmap.new_native(*pixels, raw.FPDFBitmap_BGR)) as bitmap:
        bitmap.fill_rect(_WHITE, 0, 0, *pixels)
        arguments = bitmap, page, 0, 0, *pixels, 0, raw.FPDF_ANNOT
        try:
            status = raw.FPDF_RenderPageBitmap_Start(*arguments, pause)
            while status == raw.FPDF_RENDER_TOBECONTINUED:
                check()
                status = raw.FPDF_RenderPage_Continue(page, pause)
        finally:
            raw.FPDF_RenderPage_Close(page)
        if status != raw.FPDF_RENDER_DONE:
            raise FormatError("PDFium cannot draw the page")
        if page.formenv:
            raw.FPDF_FFLDraw(page.formenv, *arguments)
        picture: PIL.Image.Image = bitmap.to_pil()
        return picture
