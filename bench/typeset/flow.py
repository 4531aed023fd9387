"""Running text in sections, and the arrangements of it that fill a page."""

from dataclasses import replace

from . import blocks, panels
from .blocks import heading, paragraph
from .figures import chart, photo
from .model import Box, Columns, Node, Row, Run, height
from .tables import table
from .theme import Theme


def _display(theme: Theme, width: float) -> list[Node]:
    """Something that is not running text."""
    shapes, designed = theme.producer != "soffice", theme.designed
    weights = {
        "table": 5 * (width > theme.body.size * 20),
        "chart": 3 * shapes,
        "photo": (1 + designed) * shapes,
        "panel": 1 + 2 * designed,
    }
    weights |= {"quote": 2 * designed, "figure": 2 * designed, "icons": designed * shapes, "code": 2 * (not designed)}
    match theme.dice.weighted(weights):
        case "table":
            return [Box(table(theme, width), whole=True)]
        case "chart":
            return [chart(theme, min(width, 420))]
        case "photo":
            return [photo(theme, width)]
        case "quote":
            return blocks.pull_quote(theme, width)
        case "figure":
            return blocks.key_figure(theme, width)
        case "icons":
            return panels.icon_rows(theme, width)
        case "code":
            return [theme.dice.pick(blocks.code, blocks.formula)(theme)]
    return [panels.panel(theme, width, panels.note)]


def _interrupted(theme: Theme, width: float) -> Node:
    """A paragraph with a float in the middle of it, across the column or to one side."""
    dice, node = theme.dice, paragraph(theme, 2, run_in=False)
    node.runs += [Run(f" {theme.say('Clause')} "), Run(f"{theme.say('pp')}. {theme.say.sentences(3)}")]
    room = width * dice.uniform(0.33, 0.45) if width > 330 else width - 9
    content = dice.pick(blocks.pull_quote(theme, room), [photo(theme, room)], [chart(theme, room)])
    node.inset = Box(content, side=dice.pick("left", "right") if width > 330 else "left", width=room)
    return node


def running_text(
    theme: Theme, width: float, depth: float, displays: float = 0.08, top: int = 2, legal: bool = False
) -> list[Node]:
    """Sections that fill about `depth`, with headings from level `top` down."""
    dice, nodes, level, used = theme.dice, list[Node](), top, 0.0
    frequency, headed = theme.habit("sections").pick(0.08, 0.15, 0.25, 0.35, 0.55), dice.chance(0.6)
    while used < depth:
        part: list[Node] = []
        if headed:
            part.append(heading(theme, level, width, first=not nodes))
            if level < 4 and dice.chance(0.18):
                level += 1
                part.append(heading(theme, level, width))
        if legal and dice.chance(0.6):
            part += blocks.clauses(theme)
        elif dice.chance(theme.lists):
            if dice.chance(0.6):
                style = replace(theme.body, after=theme.body.after * theme.habit("intro").pick(0.3, 1))
                part.append(blocks.text(theme.say("intro"), style))
            part += blocks.list_items(theme, width)
        elif dice.chance(0.035):
            part += blocks.facts(theme, width)
        elif dice.chance(displays):
            part += _display(theme, width)
        elif theme.producer == "chromium" and depth - used > 250 and dice.chance(displays * 0.4):
            part.append(_interrupted(theme, width))
        else:
            part.append(paragraph(theme, run_in=not headed))
            part += [blocks.aside(theme)] if dice.chance(0.08) else []
        nodes += part
        used += height(part, width)
        if headed := dice.chance(frequency):
            level = max(top, min(dice.pick(level + 1, level, level, level - 1, top, top + 1), 4))
    return nodes


def column_count(theme: Theme, width: float) -> int:
    """As many as leave lines of a readable length."""
    return max(1, min(4, round(width / theme.body.size / theme.habit("columns").uniform(17, 34))))


def columns(
    theme: Theme,
    width: float,
    depth: float,
    count: int = 0,
    cut: bool = False,
    legal: bool = False,
    balanced: bool = False,
) -> list[Node]:
    """Running text in columns. If `cut`, it may start in the middle of a paragraph."""
    count, gap = count or column_count(theme, width), theme.habit("gutter").uniform(1.1, 2.6) * theme.body.size
    each = (width + gap) / count - gap
    nodes: list[Node] = [blocks.continuation(theme)] if cut and theme.dice.chance(0.5) else []
    nodes += running_text(theme, each, depth * count, 0.1, 2 if theme.designed or cut else 1, legal)
    if count == 1:
        return nodes
    if balanced and theme.producer == "typst":  # Typst fills its first column to the foot of the page
        cells = [Box(running_text(theme, each, depth * 0.9)) for _ in range(count)]
        return [Row(cells, [each] * count, gap, gap)]
    return [Columns(nodes, count, gap)]


def opening(theme: Theme, width: float) -> list[Node]:
    """A title, perhaps with a kicker above it and a standfirst below."""
    dice, nodes = theme.dice, list[Node]()
    if theme.producer != "soffice" and dice.chance(0.15):
        return panels.banner(theme, width)
    if dice.chance(0.25):
        style = theme.plain(dice.uniform(0.9, 1.3), theme.bold, theme.grey, theme.headings[0].align)
        nodes.append(blocks.text(theme.say("section"), replace(style, upper=dice.chance(0.6), after=4), "kicker"))
    nodes.append(heading(theme, 1, width, first=True))
    nodes += [blocks.standfirst(theme)] if dice.chance(0.5) else []
    room = min(width, theme.body.size * dice.uniform(45, 75))
    return [Row([Box(nodes, whole=True), Box([])], [room - 2, width - room + 1], 1, 4)] if room < width else nodes


def _sidebar(theme: Theme, width: float, depth: float) -> list[Node]:
    dice = theme.dice
    side, gap = width * dice.uniform(0.24, 0.4), dice.uniform(12, 28)

    def fill(inner: Theme, room: float) -> list[Node]:
        nodes: list[Node] = []
        while not nodes or height(nodes, room) < depth * dice.uniform(0.35, 0.7):
            nodes += dice.pick(panels.note, panels.note, panels.highlights, blocks.pull_quote)(inner, room)
            nodes.append(Box([], pad=(4, 0)))
        return nodes

    if theme.producer != "soffice" and dice.chance(0.35):
        aside = Box([dice.pick(chart, photo)(theme, side), *_display(theme, side)])
    else:
        aside = panels.panel(theme, side, fill)
        aside = dice.pick(aside, Box([aside]))
    room, order = width - side - gap, dice.pick(1, 1, -1)
    main = Box(columns(theme, room, depth, 0 if theme.producer in ("chromium", "typst") else 1, balanced=True))
    aside.whole = False
    return [Row([main, aside][::order], [room, side][::order], gap, gap * 0.7)]


def side_headings(theme: Theme, width: float, depth: float) -> list[Node]:
    """Headings, or notes, in a column of their own."""
    side, rows, noted = width * theme.dice.uniform(0.2, 0.3), list[Node](), theme.dice.chance(0.2)
    rules = theme.dice.pick({}, {"top": (0.5, theme.grey)})
    while height(rows, width) < depth:
        note = blocks.text(
            theme.say("Phrase"), replace(theme.plain(0.85, color=theme.grey), italic=True), "margin_note"
        )
        left = note if noted else heading(theme, 2, side, first=True)
        right = running_text(theme, width - side - 14, theme.dice.uniform(25, 120), top=4)
        rows.append(Box([Row([Box([left]), Box(right)], [side, width - side - 14], 14)], None, (5, 0), rules))
    return rows


def band(theme: Theme, width: float, depth: float, cut: bool = False, varied: bool = False) -> list[Node]:
    """A stretch of a designed page at its full width, about `depth` high at most."""
    dice, shapes = theme.dice, theme.producer != "soffice"
    weights = {"columns": 3 if varied else 12, "sidebar": 6, "cards": (9 if varied else 4) * shapes, "table": 2}
    weights |= {"side": 1, "timeline": int(shapes), "panel": 2, "pair": 2}
    form = dice.weighted(weights)
    title = [heading(theme, 2, width)] if dice.chance(0.55) else []
    match form:
        case "columns":
            share = dice.pick(1, 1, 0.6, 0.4)
            return columns(theme, width, depth * share, cut=cut, balanced=share < 1 or varied)
        case "sidebar":
            return _sidebar(theme, width, depth * dice.pick(0.85, 0.7, 0.45))
        case "cards":
            return title + panels.cards(theme, width)
        case "table":
            return title + table(theme, width, dice.randint(4, 12))
        case "side":
            return side_headings(theme, width, depth * 0.6)
        case "timeline":
            return title + panels.timeline(theme, width)
        case "panel":
            count = max(1, min(3, int(width / theme.body.size / 24)))

            def fill(inner: Theme, room: float) -> list[Node]:
                each = (room + 14) / count - 14
                cells = [Box(running_text(inner, each, min(depth / 4, 90), 0, 3)) for _ in range(count)]
                return [heading(inner, 2, room, first=True), Row(cells, [each] * count, 14)]

            return [panels.panel(theme, width, fill)]
    each = width / 2 - 9
    return [*title, Row([Box(_display(theme, each), whole=True) for _ in range(2)], [each, each], 18, 6)]


def bands(theme: Theme, width: float, depth: float, titled: bool, varied: bool = False) -> list[Node]:
    """About one designed page."""
    nodes = opening(theme, width) if titled else []
    while (left := depth - height(nodes, width)) > depth * 0.13:
        nodes += band(theme, width, max(left, 110), cut=not nodes, varied=varied)
    return nodes
