"""The parts of a designed page: panels, cards, banners, profiles, timelines and tables of contents."""

from collections.abc import Callable
from dataclasses import replace

from . import blocks
from .blocks import heading, paragraph, text
from .figures import chart, icon, paint_photo, photo
from .model import Box, Canvas, Label, Node, Placed, Row, Run, Text, height
from .prose import Dice
from .theme import WHITE, Theme

Filler = Callable[[Theme, float], list[Node]]
_SIDES = "top", "right", "bottom", "left"


def panel(theme: Theme, width: float, fill: Filler, dice: Dice | None = None) -> Box:
    """What `fill` makes, on a tint, on a dark ground, between rules or bare. `dice` choose the look."""
    dice = dice or theme.dice
    look = dice.weighted({"tint": 5, "dark": 2 * theme.designed, "frame": 2, "top": 2, "left": 1, "bare": 2})
    pad, inner = dice.uniform(6, min(15, max(width / 12, 6))), theme.in_panel()
    box = Box([], pad=(pad, pad), before=theme.gap, after=theme.gap + 4, whole=True, radius=dice.pick(0, 0, 4, 9))
    if look == "tint":
        box.fill = theme.tint
    elif look == "dark":
        box.fill, inner = dice.pick(theme.dark, theme.palette[0]), inner.on_dark()
    elif look == "frame":
        box.rules = dict.fromkeys(_SIDES, (dice.pick(0.5, 1.0), dice.pick(theme.accent, theme.grey)))
    else:
        box.rules = {} if look == "bare" else {look: (dice.pick(0.5, 1.0, 2.5), theme.accent)}
        box.pad, box.radius = (2, pad) if look == "left" else (5, 0), 0
    box.children = fill(inner, width - 2 * box.pad[1] - 3)
    return box


def note(theme: Theme, width: float) -> list[Node]:
    dice = theme.dice
    nodes = [heading(theme, 3, width, first=True)] if dice.chance(0.8) else []
    nodes += [paragraph(theme, dice.randint(1, 2)) for _ in range(dice.pick(0, 1, 1, 2))]
    return nodes + (blocks.list_items(theme, width, count=3) if len(nodes) < 2 or dice.chance(0.2) else [])


def highlights(theme: Theme, width: float) -> list[Node]:
    nodes = [heading(theme, 3, width, first=True)] if theme.dice.chance(0.5) else []
    return nodes + [node for _ in range(theme.dice.randint(1, 4)) for node in blocks.key_figure(theme, width)]


def _across(width: float, count: int, gap: float, make: Callable[[float], Box], after: float) -> Row:
    each = (width + gap) / count - gap
    return Row([make(each) for _ in range(count)], [each] * count, gap, after)


def cards(theme: Theme, width: float) -> list[Node]:
    """Rows of cards that look alike."""
    dice, say = theme.dice, theme.say
    count = max(1, min(dice.pick(2, 3, 3, 4, 5), int(width / theme.body.size / 12)))
    content = dice.weighted({"text": 5, "list": 2, "figure": 4, "profile": 2, "chart": 2, "label": 1})
    top, level = dice.pick("", "", "icon", "icon", "photo", "number"), dice.pick(3, 3, 4)
    align = (
        dice.pick("start", "start", "center") if content in ("text", "figure", "label") and top != "icon" else "start"
    )
    look, numbers, pattern = str(dice.random()), iter(range(1, 99)), dice.pick("{:02}", "{}")

    def fill(inner: Theme, room: float) -> list[Node]:
        headings = [replace(style, align=align) for style in inner.headings]
        inner, nodes = replace(inner, body=replace(inner.body, align=align), headings=headings, run_in=0), list[Node]()
        if content == "profile":
            nodes = [photo(inner, min(room, 80), 70, False), heading(inner, level, room, say("person"), True)]
            job = replace(inner.plain(1, color=inner.grey), italic=top == "icon", after=4)
            return [*nodes, text(say("job"), job, "job_title"), paragraph(replace(inner, run_in=0.6 * (not top)), 1)]
        if top == "icon":
            nodes.append(icon(inner, 24))
        elif top == "photo" and content != "figure":
            nodes.append(photo(inner, room, min(room * 0.5, 90), False))
        elif top == "number" and content != "figure":
            nodes.append(text(pattern.format(next(numbers)), inner.plain(2.2, 700, inner.accent, align), "card_number"))
        if content == "figure":
            return nodes + blocks.key_figure(inner, room, align)
        if content == "label":
            return [*nodes, text(say("Phrase"), inner.body, "card_text")]
        nodes.append(heading(inner, level, room, first=True))
        if content == "list":
            return nodes + blocks.list_items(inner, room, count=dice.randint(2, 4))
        return [*nodes, paragraph(inner, dice.pick(1, 1, 2))]

    def make(each: float) -> Box:
        return Box([chart(theme, each)], whole=True) if content == "chart" else panel(theme, each, fill, Dice(look))

    gap = dice.uniform(8, 20)
    return [_across(width, count, gap, make, gap) for _ in range(dice.pick(1, 1, 2))]


def banner(theme: Theme, width: float) -> list[Node]:
    """A title, or a quotation, on a photograph."""
    dice, inner = theme.dice, theme.in_panel().on_dark()
    room = min(width - 40, max(width * dice.uniform(0.5, 0.8), 220))
    nodes = [heading(inner, 1, room, first=True), dice.pick(blocks.standfirst, paragraph)(inner)]
    nodes = blocks.pull_quote(inner, room) if dice.chance(0.2) else nodes[: dice.pick(1, 2, 2)]
    needed = height(nodes, room) * 1.25 + 30
    canvas = Canvas(width, needed + dice.uniform(0, 60), after=theme.gap + 8)
    paint_photo(theme, canvas, dark=True)
    canvas.items.append(Placed(dice.pick(20, 20, width - room - 20), canvas.height - needed + 15, room, Box(nodes)))
    return [canvas]


def timeline(theme: Theme, width: float) -> list[Node]:
    dice, inner = theme.dice, theme.in_panel()
    years, style = iter(range(dice.randint(1950, 2015), 2100, dice.randint(1, 5))), theme.plain(1.4, 700, theme.accent)

    def event(_: float) -> Box:
        nodes: list[Node] = [text(str(next(years)), style, "timeline_date")]
        return Box([*nodes, text(theme.say("Phrase"), inner.body, "timeline_event")], whole=True)

    if dice.chance(0.4):
        events = [event(0).children for _ in range(dice.randint(3, 5))]
        side, rule = style.size * 3.5, {"left": (1.0, theme.accent)}
        return [Row([Box([a]), Box([b], None, (2, 8), rule)], [side, width - side - 6], 6, 3) for a, b in events]
    count, line = max(2, min(6, int(width / theme.body.size / 10))), Canvas(width, 10, after=3)
    line.path(f"M0 5H{width:.1f}", theme.grey, 1)
    for index in range(count):
        line.rect(index * (width + 10) / count, 1, 8, 8, theme.accent, 4)
    return [Box([line, _across(width, count, 10, event, 0)], after=theme.gap + 6, whole=True)]


def icon_rows(theme: Theme, width: float) -> list[Node]:
    inner, size, rows = theme.in_panel(), theme.dice.uniform(18, 34), list[Node]()
    room, titled = width - size - 10, theme.dice.chance(0.7)
    for _ in range(theme.dice.randint(2, 4)):
        nodes = [heading(inner, 4, room, first=True), paragraph(inner, 1, run_in=False)][not titled :]
        rows.append(Row([Box([icon(theme, size)], whole=True), Box(nodes)], [size, room], 10, 5))
    return rows


def contents(theme: Theme, width: float, count: int) -> list[Node]:
    dice, nodes, page = theme.dice, list[Node](), 1
    leaders, leading = dice.chance(0.2 if theme.designed else 0.8), theme.designed and dice.chance(0.3)
    space, side = dice.uniform(1, 7), theme.body.size * 2.4
    for index in range(count):
        major, label = not index or dice.chance(0.22), Label("paragraph", "contents_entry")
        page += dice.randint(0, 5)
        style = theme.plain(1, theme.bold, theme.accent) if major else replace(theme.plain(), left=10 * (not leading))
        words = theme.say.short("section" if major else "Heading", (width - 60) / style.size * 1.5)
        entry = Box([Text(label, [Run(words)], style, leader=leaders and not leading)], whole=True)
        number = Box([Text(label, [Run(str(page))], replace(style, left=0, align="start" if leading else "end"))])
        order = -1 if leading else 1
        nodes.append(Row([entry, number][::order], [width - side - 1, side][::order], 1, space))
    return nodes


def logo(theme: Theme, name: str, role: str, kind: str = "paragraph") -> Text:
    style = replace(theme.headings[0], size=theme.dice.uniform(13, 22), before=0, after=3, align="start", sticky=False)
    return text(name, replace(style, color=style.color if style.color != WHITE else theme.dark), role, kind)
