"""Markdown against labelled documents: reading order, tables and headings.

Both sides are rendered to HTML first, so the spelling of the markup earns nothing. Order is the
indel similarity of the text; tables and headings are F1, and count on a document where either
side has one, so false ones cost. Needs markdown-it-py, lxml and rapidfuzz.
"""

import re
import sys
import unicodedata
from statistics import mean

import lxml.html
from markdown_it import MarkdownIt
from rapidfuzz import fuzz

from bench.score.common import command_line, f1, outputs_of
from bench.score.readers import MARKDOWN, Grid
from bench.score.tables import neighbours

SAME_HEADING = 85


def _plain(element: lxml.html.HtmlElement) -> str:
    return " ".join(unicodedata.normalize("NFKC", element.text_content()).split())


def grid_of(table: lxml.html.HtmlElement) -> Grid:
    cells: dict[tuple[int, int], str | None] = {}
    for row, tr in enumerate(table.iter("tr")):
        column = 0
        for cell in tr.iterchildren("td", "th"):
            while (row, column) in cells:
                column += 1
            for down in range(int(cell.get("rowspan", 1))):
                for across in range(int(cell.get("colspan", 1))):
                    cells[row + down, column + across] = None
            cells[row, column] = _plain(cell)
    height, width = (max((key[axis] + 1 for key in cells), default=0) for axis in (0, 1))
    return [[cells.get((row, column)) for column in range(width)] for row in range(height)]


def read(markdown: str) -> tuple[str, list[Grid], list[str]]:
    # List markers are page text in the labels, so lists stay unparsed on both sides.
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["list", "code"]).render(markdown)
    root = lxml.html.fromstring("<div>" + re.sub(r"<(br|td|th)\b", r" <\1", html) + "</div>")
    headings = [_plain(heading) for heading in root.iter("h1", "h2", "h3", "h4", "h5", "h6")]
    return _plain(root), [grid_of(table) for table in root.iter("table")], headings


def heading_f1(expected: list[str], got: list[str]) -> float:
    unmatched = [heading.lower() for heading in got]
    for heading in expected:
        match = next((h for h in unmatched if fuzz.ratio(heading.lower(), h) >= SAME_HEADING), None)
        if match is not None:
            unmatched.remove(match)
    return 2 * (len(got) - len(unmatched)) / (len(expected) + len(got))


def compare(truth: str, output: str) -> dict[str, float]:
    (text, grids, headings), (got_text, got_grids, got_headings) = read(truth), read(output)
    scores = {"order": fuzz.ratio(text, got_text) / 100}
    if grids or got_grids:
        scores["tables"] = f1(neighbours(grids), neighbours(got_grids)) if grids and got_grids else 0
    if headings or got_headings:
        scores["headings"] = heading_f1(headings, got_headings)
    return scores


def main() -> int:
    options = command_line(__doc__, MARKDOWN)
    results = {}
    for path, output in outputs_of(MARKDOWN[options.reader], options.folder):
        results[path.name] = compare(path.with_suffix(".md").read_text(encoding="utf-8"), output)
    for name in sorted(results, key=lambda name: mean(results[name].values()))[: options.worst]:
        print(name, *(f"{part} {score:.2f}" for part, score in results[name].items()))
    parts = {
        part: mean(scores[part] for scores in results.values() if part in scores)
        for part in ("order", "tables", "headings")
    }
    overall = mean(parts.values())
    detail = ", ".join(f"{part} {score:.3f}" for part, score in parts.items())
    print(f"{options.reader}: structure {overall:.3f} ({detail}) on {len(results)} documents")
    return int(overall < options.min)


if __name__ == "__main__":
    sys.exit(main())
