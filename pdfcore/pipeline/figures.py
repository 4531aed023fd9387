"""Writes the pictures of figures to files.

They are cut from the rendered page, since a figure may be a drawing, several images, or one that is turned or cropped.
"""

import hashlib
import io
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pdfcore.blocks import Block, Figure
from pdfcore.errors import FormatError
from pdfcore.geometry import BBox
from pdfcore.ocr.verdict import image_dpi
from pdfcore.page import Page
from pdfcore.render import POINTS_PER_INCH

if TYPE_CHECKING:
    from PIL.Image import Image

LEAST_DPI, MOST_DPI = 150, 300  # between them, that of the page's own images


def write_pictures(page: Page, blocks: Sequence[Block], folder: str | os.PathLike[str]) -> list[Block]:
    """The blocks, with the path of each figure's file. On a page that cannot be drawn they stay as they are."""
    boxes = {index: block.bbox for index, block in enumerate(blocks) if block.kind == "figure" and block.bbox}
    written = list(blocks)
    if not boxes:
        return written
    handle = page._reader.handle
    finest = POINTS_PER_INCH * math.sqrt(handle.limits.max_pixels / ((page.width + 1) * (page.height + 1)))
    try:
        picture = page.render(min(max(round(image_dpi(page._read(0))), LEAST_DPI), MOST_DPI, finest * 0.99))
    except FormatError as error:
        handle.warn("image_failed", f"no figure was written: {error}", page.page_number, lost=True)
        return written
    os.makedirs(folder, exist_ok=True)
    for index, box in boxes.items():
        png = _cut_out(picture, box, picture.width / page.width)
        # Named by its content, so that documents can share a folder.
        path = Path(folder, f"page{page.page_number + 1}-{hashlib.sha256(png).hexdigest()[:12]}.png")
        path.write_bytes(png)
        figure = blocks[index].figure or Figure()
        written[index] = blocks[index]._replace(figure=figure._replace(path=path.as_posix()))
    return written


def _cut_out(picture: "Image", box: BBox, scale: float) -> bytes:
    left, top, right, bottom = (
        min(max(round(edge * scale), 0), side) for edge, side in zip(box, picture.size * 2, strict=True)
    )
    file = io.BytesIO()
    picture.crop((left, top, max(right, left + 1), max(bottom, top + 1))).save(file, "PNG")
    return file.getvalue()
