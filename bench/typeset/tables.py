"""What tables say: financial statements, ledgers, invoices' items, forms, and tables of text or figures."""

from dataclasses import replace

from .blocks import caption, notes, text
from .grids import Grid, set_table
from .model import Box, Node
from .theme import Theme

Cells = list[str | None]


def amount(theme: Theme, digits: int, decimals: int, negative: float = 0) -> str:
    dice = theme.dice
    number = f"{dice.uniform(1, 10) * 10 ** dice.randint(max(digits - 3, 0), digits - 1):,.{decimals}f}"
    if theme.say.language in ("de", "es", "fr", "ru"):
        number = number.translate({44: "." if theme.say.language in ("de", "es") else "\xa0", 46: ","})
    return theme.habit("minus").pick("({})", "({})", "-{}", "−{}").format(number) if dice.chance(negative) else number


def financial(theme: Theme, width: float, length: int) -> Grid:
    dice, say = theme.dice, theme.say
    count = max(1, min(dice.pick(2, 2, 3, 4, 4, 5, 6, 8), int(width / theme.body.size / 6.2) - 2))
    year, note = int(say("year")), count < 5 and width > 300 and dice.chance(0.3)
    grouped, dated = count in (4, 6) and dice.chance(0.7), dice.chance(0.7)
    period, suffix = count // 2 if grouped else count, dice.pick("", "", "", "\n£m", "\n$000")
    names = [f"{year - index % period}{suffix}" if dated else say("column") for index in range(count)]
    rows: list[Cells] = [[dice.pick("", "", say.short("units", 14)), *[say("Noun")[:4]] * note, *names]]
    if grouped or (count > 1 and dice.chance(0.25)):
        rows.insert(0, [*[""] * (1 + note), *(None if i % period else say("group") for i in range(count))])
    grid = Grid("financial", rows, "t" + "s" * note + "n" * count, len(rows), amounts_last=dice.chance(0.7))
    sign, digits, decimals = (
        dice.pick("", "", "$", "$", "€"),
        dice.randint(3, 6 if count < 6 else 4),
        dice.pick(0, 0, 1),
    )
    grid.split_signs, grid.leaders = bool(sign) and dice.chance(0.7), dice.chance(0.14)
    sections, indent = length > 7 and dice.chance(0.8), dice.pick("indented", "")
    while len(rows) < length:
        if sections:
            grid.row_kinds[len(rows)] = "section"
            rows.append([say("item") + ":" * bool(sign), *[""] * (count + note)])
        size = dice.randint(2, 7) if sections else length
        for index in range(size + 1):
            grid.row_kinds[len(rows)] = "total" if index == size else indent * sections
            prefix = sign * (index in (0, size))
            figures = [prefix + ("–" if dice.chance(0.06) else amount(theme, digits, decimals, 0.15)) for _ in names]
            stub = say("total" if index == size else "Phrase" if dice.chance(0.1) else "item")
            rows.append([stub, *[dice.pick("", str(dice.randint(2, 30)))] * note, *figures])
    return grid


def figures(theme: Theme, width: float, length: int) -> Grid:
    """A table of measurements, or the year-by-year values of an insurance illustration."""
    dice, say = theme.dice, theme.say
    count = max(1, min(dice.randint(2, 9), int(width / theme.body.size / 6) - 1))
    forms = [(dice.randint(1, 5), dice.pick(0, 0, 1, 2), dice.pick("", "", "", "%")) for _ in range(count)]
    forms = [(2, 1, unit) if unit else (digits, decimals, unit) for digits, decimals, unit in forms]
    yearly, stub, gaps = length > 15 or dice.chance(0.2), dice.pick("city", "Topic", "brand"), dice.pick(0, 0, 0.15)
    rows: list[Cells] = [[say("Noun"), *(say("column") for _ in forms)]]
    if count > 3 and dice.chance(0.45):
        rows.insert(0, ["", *(say("group") if index in (0, count // 2) else None for index in range(count))])
    grid = Grid("figures", rows, ("s" if yearly else "t") + "n" * count, len(rows))
    for index in range(length):
        values = ["" if dice.chance(gaps) else amount(theme, digits, places) + unit for digits, places, unit in forms]
        rows.append([str(index + 1) if yearly else say(stub), *values])
    return grid


def textual(theme: Theme, width: float, length: int) -> Grid:
    dice, say = theme.dice, theme.say
    count = max(2, min(dice.randint(2, 5), int(width / theme.body.size / 11)))
    symbols = [dice.pick("Topic", "Topic", "person", "code"), dice.pick("sentence", "Phrase")]
    symbols += [dice.pick("sentence", "Phrase", "status", "status", "date") for _ in range(count - 2)]
    rows: list[Cells] = [[say(symbol) for symbol in symbols] for _ in range(max(2, length * 2 // 3))]
    headed = dice.chance(0.8)
    if headed:
        rows.insert(0, [say(dice.pick("Noun", "Topic")) for _ in symbols])
    grid = Grid("text", rows, "t" * count, int(headed))
    if len(rows) > 4 and dice.chance(0.2):
        for at in int(headed), len(rows) - 1:
            rows.insert(at, [say("Topic"), *[None] * (count - 1)])
            grid.row_kinds[at] = "section"
    return grid


def fields(theme: Theme, width: float, length: int, blank: bool = False) -> Grid:
    """Names and values without a header."""
    dice, say = theme.dice, theme.say
    pairs, colon = 2 if width > 380 and dice.chance(0.5) else 1, dice.pick("", ":")
    rows: list[Cells] = [
        [
            cell
            for _ in range(pairs)
            for cell in (say("field") + colon, "" if blank and dice.chance(0.5) else say("value"))
        ]
        for _ in range(min(length, 7))
    ]
    return Grid("form" if blank else "fields", rows, "tt" * pairs, 0)


def ledger(theme: Theme, length: int) -> Grid:
    dice, say = theme.dice, theme.say
    rows: list[Cells] = [[*say("ledger").split(";")]]
    form, extra = dice.pick("{:02}/03", "{:02}.03.2024", "{} Mar", "Mar {}", "2024-03-{:02}"), dice.pick(0, 1, 2, 3)
    sparse, day = dice.chance(0.4), 0
    for index in range(length):
        lines = [say("entry"), *(f"{say('field')} {say('code')}" for _ in range(dice.randint(0, extra)))]
        paid, today = [amount(theme, 3, 2), ""][:: dice.pick(1, 1, -1)], 1 + index * 28 // length
        date, day = "" if sparse and today == day else form.format(today), today
        rows.append([date, "\n".join(lines), *paid, "" if sparse and dice.chance(0.5) else amount(theme, 5, 2)])
    rows.append(["", say("total"), *(amount(theme, 5, 2) for _ in range(3))])
    if dice.chance(0.3):
        rows = [[*row[:2], row[2] or row[3], row[4]] for row in rows]
    columns = "st" + "n" * (len(rows[0]) - 2)
    return Grid("statement", rows, columns, 1, {len(rows) - 1: "total"}, amounts_last=dice.chance(0.35))


def order(theme: Theme, length: int, totals: bool) -> Grid:
    dice, say = theme.dice, theme.say
    rows: list[Cells] = [[*say("order").split(";")]]
    coded, detail, sign = dice.chance(0.4), dice.pick(0, 0.4, 0.9), dice.pick("{}", "{}", "${}", "{}\xa0€")
    for index in range(length):
        words = say("item") + (f"\n{say('Phrase')}" if dice.chance(detail) else "")
        price, total = (sign.format(amount(theme, digits, 2)) for digits in (3, 4))
        number, rate = say("code") if coded else str(index + 1), f"{dice.pick(7, 19, 20)}%"
        rows.append([number, words, str(dice.randint(1, 24)), price, rate, total])
    for symbol in ("sum", "sum", "due") * totals:
        rows.append(["", say(symbol), "", "", "", sign.format(amount(theme, 5, 2))])
    kept = [index for index in range(6) if index not in (0, 4) or dice.chance(0.55)]
    rows, columns = [[row[index] for index in kept] for row in rows], "".join("stnnnn"[index] for index in kept)
    return Grid("invoice", rows, columns, 1, {len(rows) - 1: "total"} if totals else {}, amounts_last=dice.chance(0.2))


def table(theme: Theme, width: float, length: int = 0, grid: Grid | None = None) -> list[Node]:
    """A table with its caption and notes."""
    dice, nodes = theme.dice, list[Node]()
    make = dice.pick(financial, financial, figures, figures, textual, textual, fields)
    grid = grid or make(theme, width, length or dice.randint(3, 8))
    titles = [caption(theme, "table_word", width)] if dice.chance(0.45) else []
    if grid.role == "financial" and dice.chance(0.3):
        style = replace(theme.plain(0.85), italic=dice.chance(0.4), after=3)
        titles.append(text(theme.say("units"), style, "units", "caption"))
    for title in titles:
        title.style = replace(title.style, sticky=True)
    grid.caption = " ".join(run.text.strip() for title in titles for run in title.runs)
    narrow = width > 350 and len(grid.columns) < 4 and dice.chance(0.3)
    nodes += [*titles, set_table(theme, grid, width * (0.7 if narrow else 1))]
    if dice.chance(0.3):
        nodes.append(Box(notes(theme, dice.randint(1, 3)), after=theme.gap + 3))
    return nodes
