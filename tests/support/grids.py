"""Draws tables. Places count from the top left of a letter page, as pdfcore reports them."""

from collections import Counter
from itertools import pairwise

from pdfs import one_page, show

import pdfcore

HEIGHT = 792
XS = (72, 200, 280, 360)
FRUIT = [
    ["Fruit", "Crates", "Price"],
    ["Apples", "120", "1.50"],
    ["Blood oranges", "45", "2.25"],
    ["Pears", "7", "0.80"],
    ["Plums", "310", "3.10"],
]
PROSE = (
    "the harvest came late that year and nobody in the valley could say why since rain had fallen as it always did "
    "while frost kept away until every last cart was safely back under its own roof beside our old stone mill"
)


def text(words, x, baseline, size=10, font="F1"):
    return show(words, x, HEIGHT - baseline, size, font)


def line(x0, y0, x1, y1):
    return f"{x0} {HEIGHT - y0} m {x1} {HEIGHT - y1} l S\n"


def bar(x0, y0, x1, y1):
    return fill(x0 - 0.25, y0 - 0.25, x1 + 0.25, y1 + 0.25, 0)


def fill(x0, y0, x1, y1, gray):
    return f"q {gray} g {x0} {HEIGHT - y1} {x1 - x0} {y1 - y0} re f Q\n"


def cells(rows, xs=XS, top=100, step=20, font="F1"):
    return "".join(
        text(words, x + 4, top + step * number + 14, font=font)
        for number, row in enumerate(rows)
        for words, x in zip(row, xs, strict=False)
        if words
    )


def across(ys, xs=XS, draw=line):
    return "".join(draw(xs[0], y, xs[-1], y) for y in ys)


def grid(xs, ys, draw=line):
    return across(ys, xs, draw) + "".join(draw(x, ys[0], x, ys[-1]) for x in xs)


def levels(rows, top=100, step=20):
    return [top + step * number for number in range(len(rows) + 1)]


def ruled(rows=FRUIT, xs=XS, top=100, draw=line):
    return grid(xs, levels(rows, top), draw) + cells(rows, xs, top)


def shaded(rows=FRUIT, xs=XS):
    """A chequerboard, with no line at all."""
    return "".join(
        fill(x0, y0, x1, y1, 0.9 if (row + column) % 2 else 0.7)
        for row, (y0, y1) in enumerate(pairwise(levels(rows)))
        for column, (x0, x1) in enumerate(pairwise(xs))
    ) + cells(rows, xs)


def prose(x, top, count, letters=48):
    """Lines of running text, each cut at another word."""
    words = PROSE.split() * count
    content = ""
    for number in range(count):
        row = words.pop(0)
        while len(row) + len(words[0]) < letters:
            row += " " + words.pop(0)
        content += text(row, x, top + 12 * number)
    return content


def check(page, table):
    """What holds for every table: the cells tile its grid, and hold the text inside its box exactly once."""
    places = [
        (row, column)
        for cell in table.cells
        for row in range(cell.row, cell.row + cell.rowspan)
        for column in range(cell.column, cell.column + cell.colspan)
    ]
    assert sorted(places) == [(row, column) for row in range(table.row_count) for column in range(table.column_count)]
    words = [word for word in page.words if table.bbox.contains(word.bbox.center())]
    inside = Counter("".join("".join(word.text for word in words).split()))
    held = Counter("".join("".join(cell.text for cell in table.cells).split()))
    typed_rules = Counter("".join(word.text for word in words if not word.text.strip("-=_+")))
    del inside["."], held["."]  # leaders are in no cell
    assert not held - inside
    assert inside - held <= typed_rules


def tables(content, settings=None, **options):
    with pdfcore.open(one_page(content, **options)) as doc:
        found = doc[0].find_tables(settings)
        for table in found:
            check(doc[0], table)
        return found


def rows_of(content, settings=None, **options):
    return [table.rows for table in tables(content, settings, **options)]
