"""Gathers the features and the right answers for the lines of each strip in which tables are looked for."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pdfcore
from bench.model.labels import Label, Labels, Sample
from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.layout.params import DEFAULT_PARAMS, DEFAULT_SETTINGS
from pdfcore.layout.tables.strips import strips
from pdfcore.layout.tables.upright_page import LINE_SETTINGS, UprightPage
from pdfcore.records import TextLine

VARIANTS = 3
UNSURE = ("other", "unsure")


class _Truth(NamedTuple):
    table: Label | None
    is_header: bool | None
    """None where the labels do not say."""


def _is_header(data: PageData, segments: list[int], table: Label) -> bool | None:
    """Real labels name no header, but the rows after their second are in none."""
    x, y = data.lines([segments[0], -1], TextLine)[0].bbox.center()
    if "cell_boxes" not in table:
        text = data.text(segments[:1]).strip()
        return None if any(text[:10] in (cell or "") for row in table["rows"][:2] for cell in row) else False
    rows = [
        row
        for row, _, page, x0, y0, x1, y1 in table["cell_boxes"]
        if page == data.page_number and x0 - 2 <= x <= x1 + 2 and y0 <= y <= y1
    ]
    return rows[0] < table["header_rows"] if rows else None


def _truths(
    data: PageData, lines: list[list[int]], labels: list[Label | None], segments: list[int]
) -> list[_Truth | None]:
    """Returns what each line is, or None for one that has no clear answer in this strip.

    A table that the strip cuts, or that has other text beside it, is left to another strip.
    """
    sizes = Counter(id(label) for label in labels)
    held = Counter(id(labels[segment]) for segment in segments)
    kinds = [{id(label): label for segment in line if (label := labels[segment])} for line in lines]
    unclear = {key for own in kinds for key in own if len(own) > 1 or held[key] < sizes[key]}
    truths: list[_Truth | None] = []
    for line, own in zip(lines, kinds, strict=True):
        tables = [label for label in own.values() if label["kind"] == "table"]
        if not own or any(label["kind"] in UNSURE for label in own.values()):
            truths.append(None)
        elif not tables or (len(tables) == 1 < len(own)):
            truths.append(_Truth(None, None))
        else:
            truths.append(None if id(tables[0]) in unclear else _Truth(tables[0], _is_header(data, line, tables[0])))
    return truths


def _answer(decision: str, truth: _Truth, above: _Truth | None) -> bool | None:
    if decision == "table_inside":
        return truth.table is not None
    if decision == "table_header":
        return truth.is_header
    return truth.table is above.table if above and (truth.table or above.table) else None


def _strip_samples(
    data: PageData, segments: list[int], labels: list[Label | None], decision: str, seen: set[tuple[int, ...]]
) -> Iterator[Sample]:
    names, lines = data.table_features(segments, 0, LINE_SETTINGS)
    truths = _truths(data, [own for own, _ in lines], labels, segments)
    for (own, row), truth, above in zip(lines, truths, [None, *truths], strict=False):
        if row and truth and tuple(own) not in seen and (answer := _answer(decision, truth, above)) is not None:
            seen.add(tuple(own))
            yield Sample(names, row, answer, data.page_number, data.text(own)[:80])


def _page_samples(page: UprightPage, own: range, labels: list[Label | None], decision: str) -> Iterator[Sample]:
    """Yields the samples of a page as it is. Some pages come again without their rules, or in pieces.

    Tables without rules, and with nothing around them, are rare among the labelled ones, and the hardest to find.
    """
    data, variant = page.data, len(own) % VARIANTS
    if variant == 0:
        yield from _strip_samples(data, list(own), labels, decision, set())
    seen: set[tuple[int, ...]] = set()
    for strip in strips(page, own, page.rule_groups()):
        yield from _strip_samples(data, strip.segments, labels, decision, seen)
    if variant == 1:
        for _, piece in groupby(
            own, lambda segment: (label := labels[segment]) and label["kind"] == "table" and id(label)
        ):
            yield from _strip_samples(data, list(piece), labels, decision, set())


def upright_pages(path: Path) -> Iterator[tuple[UprightPage, range, list[Label | None]]]:
    """Yields each page with its upright segments, and the label of each segment."""
    document = Labels(path)
    with pdfcore.open(path) as doc:
        deadline = doc._reader.handle.deadline()
        for number in range(len(doc.pages)):
            data = doc._reader.read(number, content.TABLES, deadline, DEFAULT_PARAMS.word_margin)
            for _, angle, first, end in data.directions():
                if angle == 0:
                    page = UprightPage(data, 0, DEFAULT_SETTINGS, deadline, set())
                    yield page, range(first, end), document.of_segments(data)


def table_samples(path: Path, decision: str) -> Iterator[Sample]:
    """Yields the samples of "table_inside", "table_joined" or "table_header"."""
    for page, own, labels in upright_pages(path):
        yield from _page_samples(page, own, labels, decision)
