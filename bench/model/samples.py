"""Gathers the features and the right answer for each decision that the layout takes on a labelled document."""

from collections.abc import Iterator
from pathlib import Path

import pdfcore
from bench.model.labels import Label, Labels, Sample
from bench.model.row_samples import row_samples
from bench.model.table_samples import table_samples
from pdfcore._native import content
from pdfcore._native._objects import PageData
from pdfcore.layout.blocks.builders import BlockBuilder
from pdfcore.layout.blocks.finder import BlockFinder
from pdfcore.layout.blocks.headings import MOST_LINES
from pdfcore.layout.blocks.page_layout import PageLayout
from pdfcore.layout.blocks.settings import BlockSettings
from pdfcore.layout.lines import FLOAT, Line
from pdfcore.layout.order import directions
from pdfcore.layout.params import DEFAULT_PARAMS
from pdfcore.limits import Deadline

NO_BLOCKS = ("table", "figure", "furniture", "other")  # whose lines the labels do not group as blocks are


def _furniture(data: PageData, labels: list[Label | None]) -> Iterator[Sample]:
    found = directions(data)
    names, items, rows = data.features("furniture", found[0][0] if found else 0)
    for item, row in zip(items, rows, strict=True):
        if label := labels[item]:
            yield Sample(names, row, label["kind"] == "furniture", data.page_number, data.text([item]))


def _line_label(builder: BlockBuilder, line: Line, labels: list[Label | None]) -> Label | None:
    """Returns the label of all the line's segments. A bullet may have none, and a run-in heading one of its own."""
    items = [] if line.flags & FLOAT else builder.column.flow[line.start : line.end]
    found = [label for item in items if (label := labels[item])]
    found = [label for label in found if label.get("role") != "run_in_heading"]
    return found[0] if found and all(label is found[0] for label in found) else None


def _joins(data: PageData, builders: list[BlockBuilder], labels: list[Label | None]) -> Iterator[Sample]:
    lines = [(line, _line_label(builder, line, labels)) for builder in builders for line in builder.lines]
    names, indexes, rows = data.features("join", None)
    for index, row in zip(indexes, rows, strict=True):
        (above, upper), (line, lower) = lines[index - 1 : index + 1]
        if upper and lower and not (upper["kind"] in NO_BLOCKS and lower["kind"] in NO_BLOCKS):
            yield Sample(names, row, upper is lower, data.page_number, f"{above.text[-40:]} | {line.text[:40]}")


def _headings(data: PageData, builders: list[BlockBuilder], labels: list[Label | None]) -> Iterator[Sample]:
    names, indexes, rows = data.features("heading", [builder.index for builder in builders])
    for index, row in zip(indexes, rows, strict=True):
        builder = builders[index]
        found = [_line_label(builder, line, labels) for line in builder.lines]
        kinds = {label["kind"] if label else None for label in found}
        if len(found) <= MOST_LINES and len(kinds) == 1 and not kinds & {None, "unsure", "other"}:
            yield Sample(names, row, kinds == {"heading"}, data.page_number, builder.text[:80])


def _pages(path: Path) -> Iterator[tuple[PageLayout, list[BlockBuilder]]]:
    with pdfcore.open(path) as doc:
        reader = doc._reader

        def read(number: int, deadline: Deadline) -> PageData:
            return reader.read(number, content.BLOCKS, deadline, DEFAULT_PARAMS.word_margin)

        numbers = range(len(doc.pages))
        finder = BlockFinder(reader, BlockSettings(), numbers, read, reader.handle.deadline())
        for number in numbers:
            layout, builders = finder.group(number)
            scored = [builder for builder in builders if builder.kind not in ("header", "footer")]
            yield layout, sorted(scored, key=lambda builder: builder.index)


def samples(path: Path, decision: str) -> list[Sample]:
    """Returns the samples of one decision: "furniture", "join" or "heading". Each depends on those before it."""
    if decision == "table_row":
        return list(row_samples(path))
    if decision.startswith("table"):
        return list(table_samples(path, decision))
    document = Labels(path)
    found: list[Sample] = []
    for layout, builders in _pages(path):
        data = layout.data
        labels = document.of_segments(data)
        if decision == "furniture":
            found += _furniture(data, labels)
        else:
            found += (_joins if decision == "join" else _headings)(data, builders, labels)
    return found
