"""DrawingML, which the three formats share: text in shapes, tables, charts and SmartArt (ECMA-376, part 1, 21)."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from pdfcore.blocks import Block, Figure, Run, table_block
from pdfcore.formats.content import cell_of, text_block
from pdfcore.formats.numbering import BULLET, spell
from pdfcore.formats.ooxml.equations import equation_runs
from pdfcore.formats.ooxml.number_formats import format_number
from pdfcore.formats.ooxml.package import Part
from pdfcore.formats.symbols import as_shown, symbol_font
from pdfcore.formats.xmltree import integer, is_on, value
from pdfcore.table import Table

_BULLET_TAGS = ("buNone", "buAutoNum", "buChar", "buBlip")
_NUMBER_STYLES = {"alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman", "romanUc": "upperRoman"}
_NUMBER_FRAMES = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}
_DEEPEST_LEVEL = 8


def is_hidden(shape: Element) -> bool:
    """Whether a shape, a group or Word's frame around one is hidden, as with the eye in the selection pane."""
    holders = (shape, *(child for child in shape if child.tag.startswith("nv")))
    return any(is_on(child.get("hidden")) for holder in holders for child in holder if child.tag in ("cNvPr", "docPr"))


def figure(picture: Element, part: Part, page_number: int = 0) -> Block:
    properties = picture.find("nvPicPr/cNvPr")
    alt = "" if properties is None else " ".join((properties.get("descr") or properties.get("title") or "").split())
    return Block(
        "figure", "", page_number, figure=Figure(alt or None, part.target(value(picture, "blipFill/blip", "r:embed")))
    )


def text_body(body: Element | None, part: Part, page_number: int, inherited: Sequence[Element] = ()) -> Iterator[Block]:
    """The paragraphs of a shape. `inherited` has the list styles behind it, the nearest first."""
    if body is None:
        return
    styles = [*body.findall("lstStyle"), *inherited]
    counts: dict[int, tuple[tuple[str, int], int]] = {}  # by level: the scheme and its start, and the last number
    for paragraph in body.findall("p"):
        depth = min(max(integer(value(paragraph, "pPr", "lvl")), 0), _DEEPEST_LEVEL)
        levels = [own for style in styles for own in style.findall(f"lvl{depth + 1}pPr")]
        runs = list(_runs(paragraph, [own for level in levels for own in level.findall("defRPr")], part, page_number))
        if not any(run.text.strip() for run in runs):
            continue
        settings = [*paragraph.findall("pPr"), *levels]
        bullet = next((child for setting in settings for child in setting if child.tag in _BULLET_TAGS), None)
        last = counts.get(depth)
        counts = {level: count for level, count in counts.items() if level < depth}
        if bullet is None or bullet.tag == "buNone":
            yield from text_block("paragraph", runs, page_number)
        elif bullet.tag == "buAutoNum":
            scheme, start = sequence = bullet.get("type", ""), integer(bullet.get("startAt"), 1)
            number = last[1] + 1 if last and last[0] == sequence else start
            counts[depth] = sequence, number
            yield from text_block("list_item", runs, page_number, depth + 1, _number(scheme, number))
        else:
            yield from text_block("list_item", runs, page_number, depth + 1, BULLET)


def _number(scheme: str, number: int) -> str:
    style = next((style for start, style in _NUMBER_STYLES.items() if scheme.startswith(start)), "decimal")
    frame = next((frame for end, frame in _NUMBER_FRAMES.items() if scheme.endswith(end)), "{}.")
    return frame.format(spell(number, style))


def _runs(paragraph: Element, defaults: list[Element], part: Part, page_number: int) -> Iterator[Run]:
    """The runs of a paragraph. `defaults` has the properties that they inherit, the nearest first."""
    for element in paragraph:
        if element.tag == "br":
            yield Run("\n")
        elif element.tag == "m":
            yield from equation_runs(element)
        elif element.get("type") == "slidenum":  # its saved text may be stale, or only a placeholder
            yield Run(str(page_number + 1))
        elif element.tag in ("r", "fld"):
            sources = [*element.findall("rPr"), *defaults][::-1]
            style = {name: setting for source in sources for name, setting in source.items()}
            fonts = {child.tag: child.get("typeface") for source in sources for child in source}
            baseline = integer(style.get("baseline", "").rstrip("%"))
            yield Run(
                as_shown(element.findtext("t", ""), symbol_font(fonts.get("latin")), symbol_font(fonts.get("sym"))),
                bold=is_on(style.get("b")),
                italic=is_on(style.get("i")),
                strikeout=style.get("strike", "noStrike") != "noStrike",
                superscript=baseline > 0,
                subscript=baseline < 0,
                link=part.link(value(element, "rPr/hlinkClick", "r:id")),
            )


def graphic(element: Element, part: Part, page_number: int) -> Iterator[Block]:
    """Yields the blocks of the table, chart or SmartArt in a graphic frame."""
    if element.tag == "tbl":
        yield from _table(element, part, page_number)
    elif element.tag == "chart" and (chart := part.follow(element.get("r:id"))):
        yield from _chart(chart, page_number)
    elif element.tag == "relIds" and (diagram := part.follow(element.get("r:dm"))):
        for body in diagram.parse(page_number).findall("ptLst/pt/t"):
            yield from text_body(body, diagram, page_number)


def _table(table: Element, part: Part, page_number: int) -> Iterator[Block]:
    rows = [row.findall("tc") for row in table.findall("tr")]
    part.budget.check_records(len(rows) * max(map(len, rows), default=0), "a table")
    cells = [
        cell_of(
            text_body(cell.find("txBody"), part, page_number),
            number,
            column,
            min(max(integer(cell.get("rowSpan")), 1), len(rows) - number),
            min(max(integer(cell.get("gridSpan")), 1), len(row) - column),
        )
        for number, row in enumerate(rows)
        for column, cell in enumerate(row)
        if not (is_on(cell.get("hMerge")) or is_on(cell.get("vMerge")))
    ]
    if any(cell.text for cell in cells):
        yield table_block(Table.from_cells(cells, int(is_on(value(table, "tblPr", "firstRow")))), page_number)


def _chart(part: Part, page_number: int) -> Iterator[Block]:
    """Yields a chart's titles, and its cached values as tables with a column for each series."""
    chart = part.parse(page_number)
    for title in (*chart.findall("chart/title"), *chart.findall("chart/plotArea/*/title")):
        text = " ".join(block.text for block in text_body(title.find("tx/rich"), part, page_number))
        yield from text_block("caption", [Run(text or title.findtext(".//v", ""))], page_number)
    # Series share a table as long as they share their categories.
    groups: dict[tuple[tuple[int, str], ...], list[Element]] = {}
    for series in chart.iter("ser"):
        groups.setdefault(tuple(_points(series, "cat", "xVal").items()), []).append(series)
    for categories, group in groups.items():
        columns = [dict(categories), *(_points(series, "val", "yVal") for series in group)]
        indexes = sorted({index for column in columns for index in column})
        part.budget.check_records(len(indexes) * len(columns), "a chart")
        names = ["", *(series.findtext("tx//v", "") for series in group)]
        rows = [names, *([column.get(index, "") for column in columns] for index in indexes)]
        if indexes:
            yield table_block(Table.from_rows(rows, 1), page_number)


def _points(series: Element, *tags: str) -> dict[int, str]:
    points: dict[int, str] = {}
    for data in (child for child in series if child.tag in tags):
        code = data.findtext(".//formatCode")
        for point in data.iter("pt"):
            index, text = integer(point.get("idx")), point.findtext("v", "")
            text = text if code is None else format_number(text, code)
            points[index] = f"{text} {points.get(index, '')}".strip()  # categories may have several levels
    return points
