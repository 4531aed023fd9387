"""Sets the cells of a table in one of many looks, and labels them."""

from dataclasses import dataclass, field, replace

from .model import Box, Label, Run, Table, Text, text_width
from .theme import WHITE, Theme


@dataclass
class Grid:
    """A table's content. A cell is None where the cell to its left spans it."""

    role: str
    rows: list[list[str | None]]
    columns: str  # a letter for each: t is text that wraps, s is short text, n is a number
    header_rows: int = 1
    row_kinds: dict[int, str] = field(default_factory=dict)  # section, total, indented or note
    amounts_last: bool = False  # whether the amounts stand on an entry's last line
    split_signs: bool = False  # whether currency signs and closing parentheses have columns of their own
    leaders: bool = False
    caption: str = ""
    groups: dict[int, int] = field(default_factory=dict)  # the rows whose first cell spans several, and how many


def column_widths(grid: Grid, size: float, pad: float, width: float, stretch: float) -> list[float]:
    widths = []
    for index, kind in enumerate(grid.columns):
        pieces = [""]
        for number, row in enumerate(grid.rows):
            if None not in row[index : index + 2]:
                wraps = kind == "t" or number < grid.header_rows
                pieces += str(row[index]).split() if wraps else [str(row[index])]
        longest = max(text_width(piece, size) for piece in pieces)
        widths.append(min(longest, size * 9) * 1.2 + 2 * pad + 2 + size * 1.4 * (grid.split_signs and kind == "n"))
    spare = width - sum(widths)
    texts = [min(max(len(row[i] or "") for row in grid.rows), 90) * (k == "t") for i, k in enumerate(grid.columns)]
    stretch = stretch if any(texts) and spare > 0 else 1
    shares = [stretch / len(widths) + (1 - stretch) * length / max(sum(texts), 1) for length in texts]
    return [own + spare * share for own, share in zip(widths, shares, strict=True)]


def _rules(look: str, grid: Grid, row: int, column: int, spans: bool) -> list[str]:
    """The sides of a cell that have a rule."""
    last_header, kind = row == grid.header_rows - 1, grid.row_kinds.get(row)
    if look == "grid":
        return ["top", "bottom", "left", "right"]
    if look == "columns":
        return ["left", "right"] + ["top"] * (row == 0) + ["bottom"] * (last_header or row == len(grid.rows) - 1)
    if look == "none":
        return []
    if row < grid.header_rows - 1:
        return ["bottom"] * spans + ["top"] * (look == "booktabs" and row == 0)
    if look == "booktabs":
        return ["top"] * (row == 0) + ["bottom"] * (last_header or row == len(grid.rows) - 1)
    if kind == "total" and (look == "rows" or grid.columns[column] == "n"):
        return ["top", "bottom"]
    return ["bottom"] * (look == "rows" or last_header)


def set_table(theme: Theme, grid: Grid, width: float) -> Table:
    habit = theme.habit(f"table {grid.role}")
    look = habit.weighted(
        {"grid": 2 if theme.designed else 7, "rows": 6, "header": 4, "zebra": 3, "none": 2, "booktabs": 2, "columns": 1}
    )
    look = theme.dice.pick("grid", "grid", "rows") if grid.role == "form" else look
    base = theme.plain(habit.pick(0.8, 0.9, 0.9, 1))
    base = replace(base, size=min(base.size, max(width / len(grid.columns) / 6.3, 5.5)))
    pad = (base.size * habit.triangular(0.05, 0.65, 0.2), habit.uniform(2, 5.5))
    head_fill = habit.pick(None, None, None, theme.tint, theme.palette[0], theme.dark)
    head_ink = WHITE if head_fill not in (None, theme.tint) else habit.pick(theme.accent, base.color)
    head = replace(base, weight=habit.pick(theme.bold, theme.bold, theme.bold, 400), color=head_ink)
    rule = habit.pick(0.4, 0.5, 0.75, 1), habit.pick(theme.grey, "#cccccc", theme.body.color, theme.accent)
    centred, marked = habit.chance(0.3), habit.pick(0, 0, 0, 1) * grid.columns.find("n") * (grid.role == "financial")
    bold_stub, figures = (
        habit.chance(0.35) and "n" not in grid.columns,
        habit.pick("end", "end", "end", "end", "center"),
    )
    widths = column_widths(grid, base.size, pad[1], width, habit.pick(0, 0.15, 0.35, 0.6))
    split = [grid.split_signs and look not in ("grid", "columns") and kind == "n" for kind in grid.columns]
    label = Label("table", grid.role, {"rows": grid.rows, "header_rows": grid.header_rows, "caption": grid.caption})
    rows = []
    for r, row in enumerate(grid.rows):
        cells, header, kind = [], r < grid.header_rows, grid.row_kinds.get(r)
        for c, words in enumerate(row):
            if words is None:
                continue
            span = next((i for i, cell in enumerate(row[c + 1 :], 1) if cell is not None), len(row) - c)
            numeric = grid.columns[c] == "n"
            align = "center" if header and c and (centred or span > 1) else "start"
            align = ("end" if split[c] else figures) if numeric and align == "start" else align
            bold = kind in ("section", "total") or (bold_stub and not c) or (0 < marked == c)
            style = replace(head if header else replace(base, weight=theme.bold) if bold else base, align=align)
            style = replace(style, left=base.size * (kind == "indented" and not c))
            striped = (look == "zebra" and r % 2) or 0 < marked == c
            fill = head_fill if header else theme.tint if striped else None
            rules = dict.fromkeys(_rules(look, grid, r, c, span > 1), rule)
            parts = [(words, style, pad, span + 2 * sum(split[c : c + span]))]
            if split[c] and not header:
                sign, close = words[:1] * (words[:1] in "$€£"), ")" * words.endswith(")")
                start, tight = replace(style, align="start"), (pad[0], 0.0)
                number = words.removeprefix(sign).removesuffix(close)
                parts = [(sign, start, tight, 1), (number, style, tight, 1), (close, start, tight, 1)]
            for part, part_style, padding, count in parts:
                node = Text(label, [Run(part)], part_style, cell=(r, c))
                node.leader = grid.leaders and not (c or header or kind == "section")
                node.leader &= text_width(part, base.size) * 1.3 + 25 < widths[0]
                cells.append((Box([node] if part else [], fill, padding, rules), count))
        rows.append(cells)
    lengths, valign = [], []
    for own, column, divided in zip(widths, grid.columns, split, strict=True):
        lengths += [base.size * 0.8, own - base.size * 1.8, base.size] if divided else [own]
        valign += ["bottom" if grid.amounts_last and column == "n" else "top"] * (3 if divided else 1)
    valign = ["middle"] * len(valign) if habit.chance(0.12) else valign
    return Table(rows, lengths, grid.header_rows * habit.chance(0.85), valign, theme.gap + 4)
