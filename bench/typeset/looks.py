"""Sets a table in a look of its own, drawn from a wider range than one document's style would allow."""

from dataclasses import dataclass, replace

from .grids import Grid, column_widths
from .model import Box, Label, Node, Row, Rule, Run, Style, Table, Text, text_width
from .theme import MONO, WHITE, Theme

# Each names the rules that are drawn. See `_sides`.
RULES = {
    "": 7,
    "under_header": 3,
    "under_names totals": 3,
    "over under_header under_groups under": 4,
    "over under_header under_groups under sections": 3,
    "over under_header under": 2,
    "under_header rows": 3,
    "over under_header rows under under_groups": 2,
    "over under_header rows under under_groups columns frame": 6,
    "over under_header under under_groups columns frame": 2,
    "over under_header under under_groups columns sections": 3,
    "over under_header under under_groups columns sections frame": 1,
    "under_header stub": 1,
    "over under frame": 1,
    "over under_header under_groups boxed_header": 1.5,
    "totals": 1,
}


@dataclass
class Look:
    rules: list[str]
    rule: Rule
    base: Style
    head: Style
    head_fill: str | None
    stripe: str | None
    pad: tuple[float, float]
    aligns: list[str]
    head_aligns: list[str]
    valigns: list[str]
    head_valign: str
    bold_stub: bool
    bold_totals: bool
    space: float  # before a section and after the header


def _look(theme: Theme, grid: Grid, width: float) -> Look:
    dice = theme.dice
    base = theme.plain(dice.pick(0.8, 0.9, 1, 1, 1))
    size = min(base.size, max(width / len(grid.columns) / 6, 5.5))
    base = replace(base, size=size, leading=dice.pick(1.1, 1.15, 1.2, 1.2, 1.25, 1.35, 1.5))
    base = replace(base, font=MONO, size=size * 0.85) if dice.chance(0.05) else base
    base = replace(base, upper=dice.chance(0.3 if grid.role == "statement" else 0.04))
    fill = dice.weighted({None: 14, theme.tint: 3, theme.dark: 3})
    weight = theme.bold if dice.chance(0.55) else base.weight
    head = replace(base, weight=weight, color=WHITE if fill == theme.dark else base.color, upper=dice.chance(0.08))
    head = replace(head, size=base.size * dice.pick(1, 1, 1, 1, 0.88, 1.1), italic=dice.chance(0.05))
    figures, words = dice.pick("end", "end", "end", "center", "center", "start"), dice.pick(*["start"] * 5, "center")
    aligns = [figures if kind == "n" else words for kind in grid.columns]
    names = dice.pick("", "", "", "center", "center", "start")
    valign = dice.weighted({"top": 12, "middle": 3, "bottom": 1})
    valign = "top" if grid.amounts_last else valign
    return Look(
        dice.weighted(RULES).split(),
        (dice.pick(0.3, 0.5, 0.75, 1), dice.pick(base.color, base.color, theme.grey)),
        base,
        head,
        fill,
        theme.tint if dice.chance(0.12) else None,
        (base.size * dice.pick(0, 0, 0, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.7), dice.pick(0, 2, 3, 5, 5.5, 6, 9)),
        aligns,
        [names if names and (column or dice.chance(0.4)) else align for column, align in enumerate(aligns)],
        ["bottom" if grid.amounts_last and kind == "n" else valign for kind in grid.columns],
        dice.pick("bottom", "bottom", "top", "middle"),
        dice.chance(0.15),
        dice.chance(0.5),
        base.size * dice.pick(0, 0, 0.4, 0.7, 1.2),
    )


def _sides(look: Look, grid: Grid, row: int, column: int, span: int) -> list[str]:
    """The sides of a cell that have a rule."""
    in_header, last = row < grid.header_rows, row + (grid.groups.get(row, 1) if not column else 1) - 1
    is_name, kind = row == grid.header_rows - 1, grid.row_kinds.get(row)
    drawn = {
        "over": ["top"] * (row == 0),
        "under": ["bottom"] * (last == len(grid.rows) - 1),
        "under_header": ["bottom"] * is_name,
        "under_names": ["bottom"] * (in_header and column > 0 and bool(grid.rows[row][column])),
        "under_groups": ["bottom"] * (in_header and span > 1),
        "rows": ["bottom"] * (not in_header),
        "sections": ["top"] * (kind in ("section", "total") or row in grid.groups),
        "totals": ["top", "bottom"] * (kind == "total" and grid.columns[column] == "n"),
        "columns": ["left"] * (column > 0),
        "stub": ["left"] * (column == 1),
        "frame": ["left"] * (column == 0) + ["right"] * (column + span == len(grid.columns)),
        "boxed_header": ["left", "right"] * in_header,
    }
    return [side for name in look.rules for side in drawn[name]]


def _paragraphs(label: Label, words: str, style: Style, place: tuple[int, int], gap: float) -> list[Node]:
    """A blank line parts the paragraphs of a cell, and one that starts with a bullet hangs."""
    nodes: list[Node] = []
    for part in filter(None, words.split("\n\n")):
        node = Text(label, [Run(part.removeprefix("• "))], replace(style, before=gap * bool(nodes)), cell=place)
        if part.startswith("• "):
            node.marker, node.marker_width = Run("•"), style.size * 1.2
            node.style = replace(node.style, align="start", left=node.marker_width, indent=-node.marker_width)
        nodes.append(node)
    return nodes


def _row(
    look: Look, grid: Grid, label: Label, number: int, widths: list[float], bold: int, gap: float
) -> list[tuple[Box, int]]:
    row, kind, in_header = grid.rows[number], grid.row_kinds.get(number), number < grid.header_rows
    is_covered = any(first < number < first + count for first, count in grid.groups.items())
    cells = []
    for column, words in enumerate(row):
        if words is None or (is_covered and not column):
            continue
        span = next((i for i, cell in enumerate(row[column + 1 :], 1) if cell is not None), len(row) - column)
        if in_header:
            style = replace(look.head, align="center" if span > 1 else look.head_aligns[column])
        else:
            is_bold = (kind in ("section", "total") and look.bold_totals) or (look.bold_stub and not column)
            style = replace(look.base, align=look.aligns[column], weight=bold if is_bold else look.base.weight)
            style = replace(style, left=style.size * (kind == "indented" and not column))
        nodes = _paragraphs(label, words, style, (number, column), gap)
        if grid.leaders and nodes and not (column or in_header or kind in ("section", "note")):
            assert isinstance(nodes[0], Text)
            nodes[0].leader = text_width(words, style.size) * 1.3 + 25 < widths[0]
        fill = look.head_fill if in_header else look.stripe if number % 2 else None
        rules = dict.fromkeys(_sides(look, grid, number, column, span), look.rule)
        box = Box(nodes, fill, look.pad, rules, valign=look.head_valign if in_header else look.valigns[column])
        if not column and number in grid.groups:
            box.rowspan, box.valign = grid.groups[number], "middle" if look.head_valign != "top" else "top"
        cells.append((box, span))
    return cells


def set_freely(theme: Theme, grid: Grid, width: float) -> Node:
    """Sets the table across `width`, or only as wide as it needs."""
    dice, look = theme.dice, _look(theme, grid, width)
    grid.groups = {} if theme.producer == "soffice" else grid.groups
    widths = column_widths(grid, look.base.size, look.pad[1], width, dice.pick(0, 0.15, 0.35, 0.6, 1))
    longest = [
        max(
            text_width(row[i] or "", look.base.size) * (1 + look.base.upper / 3) * (None not in row)
            for row in grid.rows
        )
        for i in range(len(widths))
    ]
    natural = [1.15 * length + 2 * look.pad[1] + look.base.size for length in longest]
    if sum(natural) < width and dice.chance(0.55):
        widths = natural
    label = Label("table", grid.role, {"rows": grid.rows, "header_rows": grid.header_rows, "caption": grid.caption})
    label.facts["groups"] = list(grid.groups)
    if "rows" not in look.rules and "columns" not in look.rules:
        look.pad = look.pad[0], look.pad[1] or 3 * ("t" in grid.columns[1:])
    else:
        look.pad = look.pad[0], look.pad[1] or 1
    rows, gap = [], look.base.size * dice.pick(0, 0.3, 0.6, 1)
    for number in range(len(grid.rows)):
        is_spaced = number == grid.header_rows or grid.row_kinds.get(number) == "section" or number in grid.groups
        if number and is_spaced and look.space and "rows" not in look.rules and "columns" not in look.rules:
            rows.append([(Box([], None, (look.space / 2, 0)), len(widths))])
        rows.append(_row(look, grid, label, number, widths, theme.bold, gap))
    table = Table(rows, widths, grid.header_rows * dice.chance(0.6), look.valigns, 0)
    spare, after = width - sum(widths), look.base.size * dice.pick(0.5, 0.8, 1, 1.5, 2, 3)
    if spare > 20 and dice.chance(0.55):
        return Row([Box([]), Box([table])], [spare / 2, sum(widths) + spare / 2], 0, after)
    table.space = after
    return table
