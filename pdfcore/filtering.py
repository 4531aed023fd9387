"""Applies the test of `Page.filter` to what a page draws, and describes the outcome for its picture."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from pdfcore._native import content
from pdfcore._native.content import DrawnImage, PaintedPath, Selection
from pdfcore.erasing import Drawn, DrawnByKind
from pdfcore.geometry import BBox, enclosing
from pdfcore.images import Image, list_images
from pdfcore.layout.params import DEFAULT_PARAMS
from pdfcore.reader import Reader
from pdfcore.records import Char
from pdfcore.shapes import Shape, list_shapes


def _keeps(test: Callable[[Any], object], drawn: object) -> bool:
    """Applies the test. A record stays if the test asks it for an attribute that only another kind has."""
    try:
        return bool(test(drawn))
    except AttributeError as error:
        if error.obj is not drawn or not any(hasattr(kind, error.name or "") for kind in (Char, Shape, Image)):
            raise
        return True


def filtered(reader: Reader, selection: Selection, chars: Iterable[Char], test: Callable[[Any], object]) -> Selection:
    """Returns `selection` without what fails the test. `reader` reads the page as it is selected so far."""
    number, handle = selection.page_number, reader.handle
    deadline = handle.deadline()
    chars = deadline.watching(chars)
    data = reader.read(number, content.PATHS, deadline, DEFAULT_PARAMS.word_margin)
    images = zip(data.images(DrawnImage), list_images(handle, number, data), strict=True)
    return selection._replace(
        chars=selection.chars | {(ord(char.text), char.run_id, char.bbox) for char in chars if not _keeps(test, char)},
        paths=selection.paths | {shape.order for shape in list_shapes(data, deadline) if not _keeps(test, shape)},
        images=selection.images | {drawn.order for drawn, image in images if not _keeps(test, image)},
    )


def drawn_records(whole: Reader, selection: Selection) -> DrawnByKind:
    """Returns all that the page draws, with what the selection leaves out of it."""
    parts = content.CHARS | content.PATHS
    data = whole.read(selection.page_number, parts, whole.handle.deadline(), DEFAULT_PARAMS.word_margin)
    runs: defaultdict[int, list[tuple[BBox, bool]]] = defaultdict(list)
    for char in data.chars(list(range(data.segment_count)), Char):
        if char.text != " ":
            runs[char.run_id].append((char.bbox, (ord(char.text), char.run_id, char.bbox) in selection.chars))
    return {
        "text": [_run(chars) for _, chars in sorted(runs.items())],
        "path": [Drawn(_with_stroke(path), path.order in selection.paths) for path in data.paths(PaintedPath)],
        "image": [Drawn(image.bbox, image.order in selection.images) for image in data.images(DrawnImage)],
    }


def _run(chars: list[tuple[BBox, bool]]) -> Drawn:
    kept = [box for box, is_left_out in chars if not is_left_out]
    return Drawn(enclosing(box for box, _ in chars), len(kept) < len(chars), kept)


def _with_stroke(path: PaintedPath) -> BBox:
    (x0, y0, x1, y1), reach = path.bbox, path.line_width / 2
    return BBox(x0 - reach, y0 - reach, x1 + reach, y1 + reach)
