"""The bodies of letters, invoices, bank statements, forms and financial statements."""

from dataclasses import replace

from . import blocks, tables
from .blocks import heading, paragraph, text
from .flow import running_text
from .grids import Grid, set_table
from .model import Box, Document, Node, Row, height
from .panels import logo
from .theme import Theme


def _address(theme: Theme, role: str, align: str = "start", scale: float = 1) -> Node:
    symbols = ["person", "company", "street", "town"] if role == "address" else ["street", "town", "phone", "url"]
    lines = "\n".join(theme.say(symbol) for symbol in symbols[theme.dice.pick(0, 0, 1) :])
    return text(lines, replace(theme.plain(scale, align=align), after=theme.gap), role)


def _halves(left: list[Node], right: list[Node], width: float, after: float) -> Node:
    return Row([Box(left), Box(right)], [width / 2 - 10] * 2, 20, after)


def _letterhead(theme: Theme, width: float) -> Node:
    dice, name = theme.dice, logo(theme, theme.say("company"), "letterhead")
    if dice.chance(0.55):
        return _halves([name], [_address(theme, "letterhead", "end", 0.85)], width, dice.uniform(8, 30))
    name.style = replace(name.style, align=dice.pick("start", "center", "end"))
    line = dice.pick(" · ", " | ", ", ").join(map(theme.say, ("street", "town", "phone")))
    rules = dice.pick({}, {"bottom": (1.0, theme.accent)})
    nodes: list[Node] = [name, text(line, theme.plain(0.85, align=name.style.align), "letterhead")]
    return Box(nodes, None, (4, 0), rules, after=dice.uniform(12, 36))


def _parties(theme: Theme, width: float, title: str) -> list[Node]:
    """The letterhead, the title, and the blocks of addresses and references."""
    dice, say, half = theme.dice, theme.say, width / 2 - 10

    def party() -> list[Node]:
        name = text(say("party") + ":", theme.plain(1, theme.bold), "field")
        return [name, _address(theme, "address")][dice.chance(0.3) :]

    if dice.chance(0.5):
        facts: list[Node] = [set_table(theme, tables.fields(theme, half, dice.randint(2, 5)), half)]
    else:
        style = replace(theme.plain(align=dice.pick("start", "end")), after=2)
        facts = [text(f"{say('field')}: {say('value')}", style, "field") for _ in range(dice.randint(2, 5))]
    nodes = [_letterhead(theme, width), _halves(party(), facts, width, 12)]
    nodes += [_halves(party(), party(), width, 10)] if dice.chance(0.25) else []
    nodes.insert(dice.pick(0, 1, 1, 2), heading(theme, 1, width, say(title) + dice.pick("", f" {say('code')}")))
    return nodes


def letter(theme: Theme, document: Document) -> list[Node]:
    dice, say, width = theme.dice, theme.say, document.measure
    style = replace(theme.plain(), after=theme.body.size)
    nodes = [_letterhead(theme, width), _address(theme, "address")]
    nodes.insert(dice.pick(1, 2), text(say("date"), replace(style, align=dice.pick("start", "end")), "date"))
    if dice.chance(0.6):
        nodes.append(text(say("Heading"), replace(style, weight=700, before=8), "subject", "heading", level=1))
    nodes.append(text(say("greeting"), style, "salutation"))
    if len(document.sheets) > 1 or dice.chance(0.3):
        nodes += running_text(theme, width, document.depth * (len(document.sheets) - 0.6), 0.04, 3)
    else:
        nodes += [paragraph(theme) for _ in range(dice.randint(2, 4))]
    nodes.append(text(say("closing"), replace(style, before=8, after=28), "salutation"))
    name = replace(style, after=0, weight=dice.pick(400, 700))
    return [*nodes, text(say("person"), name, "signature"), text(say("job"), style, "signature")]


def invoice(theme: Theme, document: Document) -> list[Node]:
    dice, say, width, joined = theme.dice, theme.say, document.measure, theme.dice.chance(0.5)
    nodes = _parties(theme, width, "invoice") + [paragraph(theme, 1)] * dice.chance(0.3)
    length = dice.randint(1, 9) + 24 * (len(document.sheets) - 1)
    nodes.append(set_table(theme, tables.order(theme, length, joined), width))
    if not joined:
        rows: list[tables.Cells] = [[say(name), tables.amount(theme, 4, 2)] for name in ("sum", "sum", "due")]
        totals = set_table(theme, Grid("totals", rows, "tn", 0, {2: "total"}), width / 2 - 10)
        due = text(f"{say('due')}: {rows[2][1]}", theme.plain(dice.uniform(1, 1.5), 700, align="end"), "total")
        nodes.append(_halves([], [totals if dice.chance(0.7) else due], width, 14))
    nodes += [heading(theme, 3, width)] if dice.chance(0.4) else []
    return nodes + [paragraph(theme, 1) for _ in range(dice.randint(0, 2))]


def statement(theme: Theme, document: Document) -> list[Node]:
    dice, width = theme.dice, document.measure
    nodes = _parties(theme, width, "statement")
    if dice.chance(0.5):
        nodes += [heading(theme, 2, width), set_table(theme, tables.figures(theme, width, dice.randint(1, 3)), width)]
    nodes += [heading(theme, 2, width)] if dice.chance(0.5) else []
    length = dice.randint(6, 18) + 28 * (len(document.sheets) - 1)
    return [*nodes, set_table(theme, tables.ledger(theme, length), width), paragraph(theme, 2)]


def form(theme: Theme, document: Document) -> list[Node]:
    dice, say, width = theme.dice, theme.say, document.measure
    nodes = [heading(theme, 1, width, first=True), paragraph(theme, 2)]
    style = replace(theme.plain(), after=theme.gap + 3)
    while height(nodes, width) < document.depth * (len(document.sheets) - 0.2):
        nodes.append(heading(theme, 2, width))
        nodes += [paragraph(theme, 1)] * dice.chance(0.4)
        match dice.randrange(5):
            case 0:
                nodes += [text(f"{say('field')}: {'_' * dice.randint(15, 40)}", style, "field") for _ in range(3)]
            case 1:
                nodes += blocks.list_items(replace(theme, bullets=["☐"] * 3), width)
            case 2:
                nodes.append(set_table(theme, tables.order(theme, dice.randint(1, 3), False), width))
            case _:
                nodes.append(set_table(theme, tables.fields(theme, width, dice.randint(2, 6), blank=True), width))
    return nodes


def financial(theme: Theme, document: Document) -> list[Node]:
    """Whole statements, the notes to them, or an insurer's illustration."""
    dice, width = theme.dice, document.measure
    nodes = [heading(theme, 1, width, first=True)] if dice.chance(0.6) else []
    if dice.chance(0.3):  # a title of several lines, as filings have
        lines = [theme.say("company").upper(), theme.say("Topic").upper(), f"{theme.say('Topic')} {theme.say('date')}"]
        style = replace(theme.plain(dice.pick(1, 1, 1.15), theme.bold, align="center"), after=theme.gap + 4)
        nodes = [text("\n".join(lines[dice.pick(0, 0, 1) : dice.pick(2, 3, 3)]), style, "title", "heading", level=1)]
    while height(nodes, width) < document.depth * (len(document.sheets) - 0.25):
        if dice.chance(0.7):
            nodes += running_text(theme, width, dice.uniform(10, 90), 0)
        make = dice.pick(tables.financial, tables.financial, tables.financial, tables.figures)
        nodes += tables.table(theme, width, grid=make(theme, width, dice.pick(3, 5, 8, 12, 20, 30)))
    return nodes
