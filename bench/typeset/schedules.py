"""Pages of tables in all their variety, and of the things that are most easily taken for tables."""

from dataclasses import replace

from . import blocks, tables
from .blocks import caption, heading, paragraph, text
from .grids import Grid
from .looks import set_freely
from .model import Box, Columns, Document, Node, Row, height
from .tables import Cells, amount
from .theme import MONO, Theme


def results(theme: Theme, width: float, length: int) -> Grid:
    """Measurements as papers print them: short labels, perhaps in groups, and numbers in several notations."""
    dice, say = theme.dice, theme.say
    count = max(1, min(dice.randint(1, 8), int(width / theme.body.size / 6) - 2))
    notations = ["{}"] * 6 + ["{}%", "{} %", "{} ± 0.4", "{} (1.2)", "({})", "{}k", "{} ms", "Yes", "x = {}", "[0, {}]"]
    forms = [(dice.pick(*notations), dice.randint(1, 3), dice.pick(0, 1, 2, 3)) for _ in range(count)]
    forms = [forms[0]] * count if dice.chance(0.5) else forms
    grouped, name = dice.chance(0.35), dice.pick("acronym", "brand", "Noun", "Topic", "letter", "year")
    style, step = dice.pick("column", "acronym", "Noun", "letter", "number"), dice.pick(1, 5, 10, 50)
    names = [str(step * (index + 1)) if style == "number" else say(style) for index in range(count)]
    names = [f"{name}\n({dice.pick('%', 'kg', 'n', '$')})" for name in names] if dice.chance(0.15) else names
    stubs = [dice.pick("", say("Noun"), say("Noun")), *[say("Noun")] * grouped]
    rows: list[Cells] = [[*stubs, *names]]
    if (period := dice.pick(2, 3, count)) > 1 and count % period == 0 and dice.chance(0.5):
        rows[0] = [*stubs, *names[:period] * (count // period)]
        rows.insert(
            0, [*[""] * len(stubs), *(None if i % period else say(dice.pick("Topic", "acronym")) for i in range(count))]
        )
    grid = Grid("results", rows, "s" * len(stubs) + "n" * count, len(rows))
    grid.leaders = not grouped and dice.chance(0.08)
    has_sections, missing = not grouped and dice.chance(0.3), dice.pick("–", "-", "", "n/a")
    while len(rows) < grid.header_rows + length:
        size = dice.randint(2, 4)
        if grouped:
            grid.groups[len(rows)] = size
        elif has_sections:
            grid.row_kinds[len(rows)] = "section"
            rows.append([say(dice.pick("Topic", "Topic", "year")), *[dice.pick(None, "")] * count])
        for index in range(size):
            values = [missing if dice.chance(0.06) else form.format(amount(theme, *digits)) for form, *digits in forms]
            rows.append([*[say("Noun") if not index else ""] * grouped, say(name), *values])
    return grid


def words(theme: Theme, width: float, length: int) -> Grid:
    """Short words alone, where only the look and the alignment show a table."""
    dice, say = theme.dice, theme.say
    count = max(2, min(dice.randint(2, 6), int(width / theme.body.size / 10)))
    symbols = [
        dice.pick(
            "Noun", "given", "person", "brand", "city", "acronym", "code", "status", "date", "noun", "letter", "Topic"
        )
        for _ in range(count)
    ]
    gaps = dice.pick(0, 0, 0.2)
    rows: list[Cells] = [
        ["" if i and dice.chance(gaps) else say(s) for i, s in enumerate(symbols)] for _ in range(length + 1)
    ]
    grid = Grid("words", [[say("Noun") for _ in symbols], *rows], "t" * count)
    if count > 2 and length > 2 and dice.chance(0.5):
        first = 1
        while first < len(grid.rows):
            size = grid.groups[first] = min(dice.randint(1, 6), len(grid.rows) - first)
            for row in grid.rows[first + 1 : first + size]:
                row[0] = ""
            first += size
    return grid


def glossary(theme: Theme, width: float, length: int) -> Grid:
    """Long cells, with paragraphs and bullets in them."""
    dice, say = theme.dice, theme.say

    def cell(kind: str) -> str:
        match kind:
            case "bullets":
                return "\n\n".join(f"• {say(dice.pick('Phrase', 'sentence'))}" for _ in range(dice.randint(1, 4)))
            case "paragraphs":
                return "\n\n".join(say.sentences(dice.randint(1, 2)) for _ in range(dice.randint(1, 3)))
            case "lines":
                return "\n".join(map(say, ("person", "street", "town")[: dice.randint(1, 3)]))
        return say(kind) if kind else ""

    count = max(2, min(dice.pick(2, 2, 3, 3, 4), int(width / theme.body.size / 12)))
    kinds = [dice.pick("Topic", "Topic", "acronym", "Noun", "code", "question", "bullets")]
    kinds += [dice.pick("sentence", "sentence", "Phrase", "bullets", "paragraphs", "lines")]
    kinds += [dice.pick("sentence", "Phrase", "bullets", "status", "percent", "") for _ in range(count - 2)]
    rows: list[Cells] = [[cell(kind) for kind in kinds] for _ in range(1 if kinds[0] == "bullets" else min(length, 6))]
    return Grid("glossary", [[say(dice.pick("Noun", "Topic")) for _ in kinds], *rows], "t" * count)


def _grid(theme: Theme, width: float) -> Grid:
    dice = theme.dice
    length = dice.pick(1, 2, 3, 3, 4, 5, 6, 8, 12)
    makers = {results: 9, words: 4, glossary: 5, tables.financial: 4, tables.figures: 3, tables.textual: 3}
    if width < 330 or dice.chance(0.65):
        grid = dice.weighted(makers)(theme, width, length)
    else:
        grid = tables.ledger(theme, length + 1) if dice.chance(0.65) else tables.order(theme, length, dice.chance(0.5))
        grid.amounts_last = dice.chance(0.45 if grid.role == "statement" else 0.25)
        if grid.role == "statement" and dice.chance(0.6):
            del grid.rows[-1]
            grid.row_kinds.clear()
        if len(grid.rows) > 3 and not grid.row_kinds and dice.chance(0.35):
            at, indent = dice.randint(1, len(grid.rows) - 1), dice.pick(0, 1)
            grid.rows.insert(
                at, [*[""] * indent, theme.say.short("sentence", 70), *[None] * (len(grid.columns) - 1 - indent)]
            )
            grid.row_kinds[at] = "note"
    grid.split_signs = False
    if grid.header_rows == 1 and "n" in grid.columns and len(grid.rows) > 4 and dice.chance(0.1):
        kinds, groups = ({row - 1: value for row, value in some.items()} for some in (grid.row_kinds, grid.groups))
        grid = replace(grid, rows=grid.rows[1:], header_rows=0, row_kinds=kinds, groups=groups)  # type: ignore[arg-type]
    return grid


def _title_bar(theme: Theme) -> Node:
    style = theme.plain(1, theme.bold, "#ffffff", theme.dice.pick("start", "center"))
    return Box([text(theme.say("Topic"), style, "title", "heading", level=2)], theme.dark, (2, 4))


def _table(theme: Theme, width: float) -> list[Node]:
    """A table, with a caption above or below it, or a title."""
    dice, grid = theme.dice, _grid(theme, width)
    title = caption(theme, "table_word", width) if dice.chance(0.4) else None
    grid.caption = " ".join(run.text.strip() for run in title.runs) if title else ""
    nodes = [set_freely(theme, grid, width)]
    if title:
        is_above = theme.habit("caption above").chance(0.7)
        title.style = replace(title.style, sticky=is_above, after=4 if is_above else 16)
        nodes.insert(0 if is_above else 1, title)
    elif dice.chance(0.3):
        nodes.insert(0, _title_bar(theme) if dice.chance(0.3) else heading(theme, dice.pick(2, 3, 4), width))
    return nodes + [Box(blocks.notes(theme, dice.randint(1, 3), 120), after=8)] * dice.chance(0.12)


def _side_by_side(parts: list[list[Node]], shares: list[float], width: float, gap: float, after: float = 0) -> Node:
    room = width - gap * (len(parts) - 1)
    return Row([Box(part) for part in parts], [room * share / sum(shares) for share in shares], gap, after)


def _lookalike(theme: Theme, width: float) -> list[Node]:
    """Text that has gaps in line, and is no table."""
    dice, say, plain = theme.dice, theme.say, theme.plain()
    count, gap = dice.randint(2, 6), dice.uniform(10, 30)
    match dice.randrange(8):
        case 0:  # addresses or signatures
            lines = ("party", "person", "company", "street", "town")[dice.pick(0, 1) : dice.randint(3, 5)]
            parts: list[list[Node]] = [
                [text("\n".join(map(say, lines)), plain, "address")] for _ in range(dice.pick(2, 2, 3))
            ]
            return [_side_by_side(parts, [1] * len(parts), width, gap, 12)]
        case 1:  # numbered equations
            centred, end = replace(plain, align="center", italic=True), replace(plain, align="end")
            pairs = [
                (text(say("formula"), centred, "formula"), text(f"({n + 1})", end, "formula")) for n in range(count)
            ]
            return [_side_by_side([[a], [b]], [9, 1], width, 0, 5) for a, b in pairs]
        case 2:  # an algorithm with numbered lines
            steps = [(f"{n + 1}:", replace(plain, left=plain.size * dice.pick(0, 1, 1, 2))) for n in range(count + 3)]
            rows = [
                _side_by_side(
                    [[text(n, plain, "code")], [text(say(dice.pick("program", "formula", "phrase")), style, "code")]],
                    [1, 12],
                    width,
                    4,
                )
                for n, style in steps
            ]
            rules = dict.fromkeys(("top", "bottom"), (0.6, plain.color))
            return [
                Box([text(f"Algorithm {count} {say('Topic')}", plain, "code")], None, (2, 0), rules),
                Box(rows, None, (2, 0), rules, after=10),
            ]
        case 3:  # code with comments
            typed = replace(theme.plain(0.85), font=MONO)
            pairs = [
                (text(say("program"), typed, "code"), text(f"# {say('topic')}", typed, "code")) for _ in range(count)
            ]
            return [Box([_side_by_side([[a], [b]], [3, 2], width, 6) for a, b in pairs], after=8)]
        case 4:  # a questionnaire in two columns
            items = [
                [
                    *[text(f"{n + side}. {say('question')}", replace(plain, after=3), "field")],
                    text("☐ Yes\n☐ No\n☐ " + say("Topic"), replace(plain, after=8, left=14), "field"),
                ]
                for side in (1, 7)
                for n in range(3)
            ]
            halves: list[list[Node]] = [[node for item in half for node in item] for half in (items[:3], items[3:])]
            return [_side_by_side(halves, [1, 1], width, gap, 8)]
        case 5:  # prose in columns, each with its footnotes
            columns: list[list[Node]] = [
                [paragraph(theme, 2), *blocks.notes(theme, dice.randint(1, 2), 90)] for _ in range(2)
            ]
            return [_side_by_side(columns, [1, 1], width, gap, 8)]
        case 6:  # key figures in a row
            return [_side_by_side([blocks.key_figure(theme, width / 4) for _ in range(3)], [1] * 3, width, gap, 10)]
    return blocks.clauses(theme) if dice.chance(0.5) else blocks.list_items(theme, width)


def _fill(theme: Theme, width: float, depth: float) -> list[Node]:
    dice, nodes = theme.dice, list[Node]()
    while height(nodes, width) < depth:
        nodes += [paragraph(theme, dice.randint(1, 3), run_in=False)] * dice.chance(0.5)
        nodes += _lookalike(theme, width) if dice.chance(0.2) else _table(theme, width)
    return nodes


def body(theme: Theme, document: Document) -> list[Node]:
    width, depth = document.measure, document.depth * (len(document.sheets) - 0.15)
    match theme.dice.randrange(10):
        case 0 | 1:
            return [Columns(_fill(theme, width / 2 - 10, 2 * depth), 2, 20)]
        case 2:  # a form in a frame
            rules = dict.fromkeys(("top", "bottom", "left", "right"), (0.8, theme.body.color))
            pad = theme.dice.pick(0, 0, 6)
            return [Box(_fill(theme, width - 2 * pad - 2, document.depth * 0.6), None, (pad, pad), rules)]
    return _fill(theme, width, depth)
