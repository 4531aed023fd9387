"""Compares pdfcore.compat.pymupdf with PyMuPDF, call by call: how far the results agree, and the speed.

python -m bench.compat FOLDER [--calls dict,words] [--min 0.9] [--worst 5]

The same code calls both. Each result becomes items, each with a value and a box. Two items agree if they are on the
same page, their values are equal, and no edge is more than a point away. Agreement is the F1 of the items of a file,
averaged over the files in which either reader has any. A call that fails in the layer scores 0.
"""

import argparse
import gc
import hashlib
import io
import json
import os
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import Any, NamedTuple

from pdfcore.compat import pymupdf as layer

BOX_TOLERANCE = 1.0  # points; a tenth of a line of text
WIDTH_TOLERANCE = 0.05  # points, for a stroke
TILE, SHADE_TOLERANCE = 16, 16  # pixels, and levels of 255: two renderers smooth edges differently
SECONDS_PER_READING, MOST_ROUNDS = 0.2, 5  # the best round counts
SLOW_CALL_PAGES = 5  # of each file, for the calls that would take PyMuPDF minutes

Item = tuple[Hashable, tuple[float, ...]]


class Call(NamedTuple):
    read: Callable[[Any], Iterable[Any]]
    """Takes an open document, and yields a result for each page, or one for the whole."""
    measures: dict[str, Callable[[Any], Iterable[Item]]]
    """The ways to cut one result into items."""


class Row(NamedTuple):
    """One call on one file."""

    agreement: dict[str, float | None]
    ours: float | None = None  # seconds; None if the layer failed
    theirs: float | None = None


def each_page(read: Callable[[Any], Any], most: int | None = None) -> Callable[[Any], Iterable[Any]]:
    return lambda document: map(read, document.pages(0, most))


def text_as(option: str, most: int | None = None, **options: Any) -> Callable[[Any], Iterable[Any]]:
    return each_page(lambda page: page.get_text(option, **options), most)


def middle(page: Any) -> tuple[float, ...]:
    """A clip that cuts through lines and words."""
    width, height = page.rect.width, page.rect.height
    return width / 4, height / 4, width * 3 / 4, height * 3 / 4


def tidy(text: str | None) -> str:
    return " ".join((text or "").split())


def unplaced(values: Iterable[Hashable]) -> list[Item]:
    return [(value, ()) for value in values]


def words(text: str) -> list[Item]:
    return unplaced(text.split())


def word_pairs(text: str) -> list[Item]:
    return unplaced(pairwise(text.split()))


def lines(text: str) -> list[Item]:
    return unplaced(filter(None, map(tidy, text.split("\n"))))


def spans_of(page: dict[str, Any]) -> Iterator[dict[str, Any]]:
    return (span for block in page["blocks"] for line in block.get("lines", ()) for span in line["spans"])


def style(span: dict[str, Any]) -> Hashable:
    bold_and_italic = span["flags"] & (layer.TEXT_FONT_BOLD | layer.TEXT_FONT_ITALIC)
    return span["font"], round(span["size"], 1), span["color"], bold_and_italic


def spans(page: dict[str, Any]) -> list[Item]:
    return [((text, style(span)), span["origin"]) for span in spans_of(page) if (text := tidy(span["text"]))]


def span_boxes(page: dict[str, Any]) -> list[Item]:
    return [(text, span["bbox"]) for span in spans_of(page) if (text := tidy(span["text"]))]


def styled_words(page: dict[str, Any]) -> list[Item]:
    return unplaced((word, style(span)) for span in spans_of(page) for word in span["text"].split())


def image_blocks(page: dict[str, Any]) -> list[Item]:
    return [((each["width"], each["height"]), each["bbox"]) for each in page["blocks"] if each["type"] == 1]


def chars(page: dict[str, Any]) -> list[Item]:
    found = (char for span in spans_of(page) for char in span["chars"])
    return [(char["c"], (*char["bbox"], *char["origin"])) for char in found if not char["c"].isspace()]


def link(target: dict[str, Any], *more: Hashable) -> Item:
    values = (target.get(key) for key in ("kind", "xref", "page", "uri", "file", "nameddest"))
    point = target.get("to", ())
    return (*values, *more), (*target.get("from", ()), *(() if isinstance(point, str) else point))


def drawing(path: dict[str, Any]) -> Item:
    colors = [tuple(round(part, 2) for part in path[key] or ()) for key in ("color", "fill")]
    kinds = tuple(item[0] for item in path["items"])
    return (path["type"], kinds, *colors), (*path["rect"], (path["width"] or 0) / WIDTH_TOLERANCE)


def extracted(document: Any) -> Iterator[Any]:
    xrefs = {row[0] for page in document.pages(0, SLOW_CALL_PAGES) for row in page.get_images()}
    return map(document.extract_image, sorted(xrefs))


def image_file(image: dict[str, Any]) -> list[Item]:
    """Two encoders write different PNG files, so those are compared by their pixels."""
    data = image["image"]
    if image["ext"] == "png":
        from PIL import Image

        data = Image.open(io.BytesIO(data)).convert("RGB").tobytes()
    return unplaced([(*(image[key] for key in ("ext", "width", "height", "smask")), hashlib.sha256(data).digest())])


def inked_tiles(pixmap: Any) -> list[Item]:
    """The mean colour of each tile that is not white, in units of the tolerance."""
    from PIL import Image

    size = pixmap.width, pixmap.height
    data = Image.frombytes("RGB", size, pixmap.samples).reduce(TILE).tobytes()
    tiles = enumerate(zip(data[::3], data[1::3], data[2::3], strict=True))
    return [((size, at), tuple(level / SHADE_TOLERANCE for level in rgb)) for at, rgb in tiles if min(rgb) < 255]


def cells(tables: list[Any]) -> list[Item]:
    return unplaced(tidy(text) for rows in tables for row in rows for text in row if text)


def tables_by(strategy: str) -> Callable[[Any], Iterable[Any]]:
    def read(page: Any) -> list[Any]:
        return [table.extract() for table in page.find_tables(strategy=strategy, use_layout=False).tables]

    return each_page(read, SLOW_CALL_PAGES)


def frame(page: Any) -> list[Item]:
    boxes = (*page.rect, *page.mediabox, *page.cropbox, *page.rotation_matrix)
    return [((page.number, page.rotation, page.get_label()), boxes)]


CALLS = {
    "metadata": Call(lambda document: [document.metadata], {"whole": lambda found: unplaced([tuple(found.items())])}),
    "load_page": Call(each_page(frame), {"boxes, label": list}),
    "get_toc": Call(
        lambda document: [document.get_toc(simple=False)],
        {
            "entries": lambda toc: unplaced((level, tidy(title), page) for level, title, page, _ in toc),
            "targets": lambda toc: [link(row[3]) for row in toc],
        },
    ),
    "text": Call(text_as("text"), {"words": words, "word pairs": word_pairs, "lines": lines}),
    "text sort": Call(text_as("text", SLOW_CALL_PAGES, sort=True), {"word pairs": word_pairs, "lines": lines}),
    "text clip": Call(each_page(lambda page: page.get_text(clip=middle(page))), {"words": words}),
    "words": Call(text_as("words"), {"words, boxes": lambda found: [(word[4], word[:4]) for word in found]}),
    "blocks": Call(text_as("blocks"), {"texts": lambda found: unplaced(filter(None, (tidy(b[4]) for b in found)))}),
    "dict": Call(
        text_as("dict"),
        {"words, styles": styled_words, "spans, origins": spans, "spans, boxes": span_boxes, "images": image_blocks},
    ),
    "dict no images": Call(text_as("dict", flags=layer.TEXTFLAGS_TEXT), {"spans, origins": spans}),
    "rawdict": Call(text_as("rawdict"), {"chars, boxes": chars}),
    "json": Call(text_as("json", SLOW_CALL_PAGES), {"spans, origins": lambda text: spans(json.loads(text))}),
    "get_textbox": Call(each_page(lambda page: page.get_textbox(middle(page)), SLOW_CALL_PAGES), {"words": words}),
    "search_for": Call(
        each_page(lambda page: [box for needle in ("of the", "ion", "20") for box in page.search_for(needle)]),
        {"boxes": lambda boxes: [(None, tuple(box)) for box in boxes]},
    ),
    "get_links": Call(each_page(lambda page: page.get_links()), {"links": lambda found: map(link, found)}),
    "annots": Call(
        each_page(lambda page: [((a.xref, a.type[:2], *a.info.values()), tuple(a.rect)) for a in page.annots()]),
        {"annotations": list},
    ),
    "widgets": Call(
        each_page(
            lambda page: [((w.field_name, w.field_type, str(w.field_value)), tuple(w.rect)) for w in page.widgets()]
        ),
        {"fields": list},
    ),
    "get_images": Call(each_page(lambda page: page.get_images(full=True)), {"rows": unplaced}),
    "extract_image": Call(extracted, {"files": image_file}),
    "get_drawings": Call(each_page(lambda page: page.get_drawings()), {"paths": lambda found: map(drawing, found)}),
    "find_tables": Call(tables_by("lines"), {"cells": cells}),
    "tables strict": Call(tables_by("lines_strict"), {"cells": cells}),
    "get_pixmap": Call(each_page(lambda page: page.get_pixmap(), SLOW_CALL_PAGES), {"inked tiles": inked_tiles}),
}


def count_matches(ours: list[Item], theirs: list[Item]) -> int:
    """Pairs the items that agree. Each is in one pair at most."""
    waiting = defaultdict(deque)
    for value, box in theirs:
        waiting[value, len(box)].append(box)
    matches = 0
    for value, box in ours:
        others = waiting[value, len(box)]
        for index, other in enumerate(others):
            if all(abs(a - b) <= BOX_TOLERANCE for a, b in zip(box, other, strict=True)):
                del others[index]
                matches += 1
                break
    return matches


def seconds(reader: Any, path: Path, call: Call) -> float:
    """The CPU time to open the file and make the call, in the best round."""
    rounds: list[float] = []
    while len(rounds) < MOST_ROUNDS and sum(rounds) < SECONDS_PER_READING:
        reader.TOOLS.store_shrink(100)  # each round decodes afresh
        start = time.process_time()
        with reader.open(path) as document:
            deque(call.read(document), maxlen=0)
        rounds.append(time.process_time() - start)
    return min(rounds)


def items_of(reader: Any, path: Path, call: Call) -> dict[str, list[Item]]:
    """For each measure, the items of all results. The index of the result is part of each value."""
    items: dict[str, list[Item]] = {name: [] for name in call.measures}
    with reader.open(path) as document:
        for index, result in enumerate(call.read(document)):
            for name, measure in call.measures.items():
                items[name] += [((index, value), box) for value, box in measure(result)]
    return items


def compare(peer: Any, path: Path, name: str) -> Row | None:
    """None if the peer fails."""
    call = CALLS[name]
    try:
        theirs = items_of(peer, path, call)
    except Exception as error:  # PyMuPDF raises errors of many classes
        print(f"{path.name}: {name}: left out, as PyMuPDF fails: {error}")
        return None
    try:
        ours = items_of(layer, path, call)
    except Exception as error:
        print(f"{path.name}: {name}: scores 0, as the layer fails: {error!r}")
        return Row(dict.fromkeys(call.measures, 0.0))
    agreement = {
        key: 2 * count_matches(ours[key], theirs[key]) / total if (total := len(ours[key] + theirs[key])) else None
        for key in call.measures
    }
    del ours, theirs  # no reader should pay for the collector's walks over them
    return Row(agreement, seconds(layer, path, call), seconds(peer, path, call))


def report(name: str, rows: dict[str, Row], worst: int) -> Iterator[tuple[str, float | None]]:
    """A line for each measure, with its agreement. Speed is over the files in which the call finds something."""
    timed = [row for row in rows.values() if row.ours and any(each is not None for each in row.agreement.values())]
    speed = ""
    if timed:
        ratios = [row.theirs / row.ours for row in timed]
        total = sum(row.theirs for row in timed) / sum(row.ours for row in timed)
        speed = "".join(f"{ratio:>9.1f}x" for ratio in (geometric_mean(ratios), total, min(ratios)))
    for measure in CALLS[name].measures:
        scores = sorted(
            (row.agreement[measure], file) for file, row in rows.items() if row.agreement[measure] is not None
        )
        mean = fmean(score for score, _ in scores) if scores else None
        line = f"{name:<16}{measure:<16}{len(scores):>6}{'-' if mean is None else f'{mean:.3f}':>11}{speed}"
        yield "\n".join([line, *(f"    {score:.3f} {file}" for score, file in scores[:worst] if score < 1)]), mean
        name = speed = ""


def main() -> None:
    import pymupdf

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--calls", default=",".join(CALLS), help="with commas between them (default: %(default)s)")
    parser.add_argument("--min", type=float, default=0, help="fail if the first measure of a call is lower")
    parser.add_argument("--worst", type=int, default=0, help="list so many files for each measure")
    arguments = parser.parse_args()
    paths, names = sorted(arguments.folder.glob("*.[pP][dD][fF]")), arguments.calls.split(",")
    if not paths or set(names) - CALLS.keys():
        parser.error(f"it needs a folder of PDFs, and calls among: {', '.join(CALLS)}")
    pymupdf.TOOLS.mupdf_display_errors(False)
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    gc.freeze()

    print(f"{'call':<16}{'items':<16}{'files':>6}{'agreement':>11}{'geo mean':>10}{'total':>10}{'lowest':>10}")
    too_low = []
    for name in names:
        rows = {path.name: row for path in paths if (row := compare(pymupdf, path, name))}
        texts, means = zip(*report(name, rows, arguments.worst), strict=True)
        print(*texts, sep="\n", flush=True)
        if not rows or (means[0] is not None and means[0] < arguments.min):
            too_low.append(name)
    sys.exit(f"not compared, or below {arguments.min}: {', '.join(too_low)}" if too_low else None)


if __name__ == "__main__":
    main()
