"""The kinds of document, and how one is composed from a seed."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from . import blocks, business, flow, panels, schedules
from .blocks import heading, text
from .figures import chart, paint_photo, photo
from .furniture import Furniture
from .model import Box, Canvas, Columns, Document, Node, PageBreak, Placed, Row
from .prose import LANGUAGES, Dice
from .tables import table
from .theme import WHITE, Theme, make_theme


def _report(theme: Theme, document: Document, varied: bool = False) -> list[Node]:
    nodes: list[Node] = []
    for _ in document.sheets:
        titled = theme.dice.chance(0.4 if nodes else 0.6)
        nodes += [PageBreak()] if nodes and titled else []
        nodes += flow.bands(theme, document.measure, document.depth, titled, varied)
    return nodes


def _brochure(theme: Theme, document: Document) -> list[Node]:
    return _report(theme, document, varied=True)


def _spread(theme: Theme, document: Document) -> list[Node]:
    gap, nodes = document.margins[1] * 2, list[Node]()
    half = (document.measure - gap) / 2
    for _ in document.sheets:
        pages = [flow.bands(theme, half, document.depth * 0.95, theme.dice.chance(chance)) for chance in (0.8, 0.2)]
        nodes += [Row([Box(page) for page in pages], [half, half], gap), PageBreak()]
    return nodes[:-1]


def _contents(theme: Theme, document: Document) -> list[Node]:
    width = document.measure
    nodes = [heading(theme, 1, width, theme.say("contents"), first=True)]
    if not theme.designed:
        return nodes + panels.contents(theme, width, theme.dice.randint(12, 34))
    half = width / 2 - 15
    other = theme.dice.pick(panels.contents(theme, half, 14), panels.highlights(theme, half), panels.note(theme, half))
    nodes.append(Row([Box(panels.contents(theme, half, theme.dice.randint(10, 22))), Box(other)], [half] * 2, 30, 16))
    return nodes + flow.band(theme, width, 150, varied=True)


def _cover(theme: Theme, document: Document) -> list[Node]:
    """A cover, or the page that opens a chapter."""
    dice, say, width = theme.dice, theme.say, document.measure * theme.dice.uniform(0.6, 1)
    style = replace(theme.headings[0], size=dice.uniform(24, min(56, width / 8)), before=0, after=14, leading=1.1)
    nodes: list[Node] = [text(say.short(dice.pick("title", "Heading"), 45), style, "title", "heading", level=1)]
    if dice.chance(0.5):
        byline = replace(theme.plain(dice.uniform(1.2, 1.9), align=style.align), after=6)
        nodes += [text(say(symbol), byline, "byline") for symbol in dice.sample(["Phrase", "date", "company"], 2)]
    else:
        nodes += [blocks.standfirst(theme), *panels.contents(theme, min(width, 260), dice.randint(0, 6))]
    place = Placed(0, document.depth * dice.uniform(0, 0.35), width, Box(nodes))
    return [Canvas(document.measure, document.depth - 2, items=[place])]


def _slides(theme: Theme, document: Document) -> list[Node]:
    dice, width, nodes = theme.dice, document.measure, list[Node]()
    half = width / 2 - 15
    for _ in document.sheets:
        title = heading(theme, 1, width, theme.say.short(dice.pick("Heading", "Clause"), 70), first=True)
        small = replace(theme, body=replace(theme.body, size=theme.body.size * 0.75))
        match dice.randrange(6):
            case 0 | 1:
                content = blocks.list_items(theme, width, count=dice.randint(3, 5))
            case 2:
                content = panels.cards(small, width)[:1]
            case 3:
                content = table(small, width, 4)
            case _:
                left = [heading(theme, 3, half, first=True), *blocks.list_items(small, half, count=3)]
                right: list[Node] = dice.pick(
                    [chart(small, half)], [photo(small, half)], [panels.panel(small, half, panels.note)]
                )
                content = [Row([Box(left), Box(right)][:: dice.pick(1, -1)], [half, half], 30)]
        nodes.append(Canvas(width, document.depth - 2, items=[Placed(0, 0, width, Box([title, *content]))]))
    return nodes


def _word(theme: Theme, document: Document) -> list[Node]:
    dice, width, nodes = theme.dice, document.measure, list[Node]()
    depth = document.depth * (len(document.sheets) + dice.pick(0.1, 0.1, -0.4))
    if dice.chance(0.35):
        style = replace(theme.headings[0], size=theme.headings[0].size * 1.3, before=0, after=8)
        style = replace(style, align=dice.pick("start", "center"))
        nodes.append(text(theme.say("Heading"), style, "title", "heading", level=1))
        byline = replace(theme.plain(dice.pick(1, 1.2), align=style.align), after=14)
        nodes.append(text(theme.say(dice.pick("date", "company", "person")), byline, "byline"))
        return nodes + flow.running_text(theme, width, depth)
    nodes += [blocks.continuation(theme)] if dice.chance(0.4) else []
    return nodes + flow.running_text(theme, width, depth, 0.1, top=1)


def _policy(theme: Theme, document: Document) -> list[Node]:
    dice, width, depth = theme.dice, document.measure, document.depth * (len(document.sheets) + 0.05)
    theme.lists = dice.pick(0.25, 0.45)
    nodes = [heading(theme, 1, width, first=True)] if dice.chance(0.5) else []
    if dice.chance(0.15):
        return nodes + flow.side_headings(theme, width, depth)
    return nodes + flow.columns(theme, width, depth, dice.pick(1, 2), cut=True, legal=dice.chance(0.5))


def _paper(theme: Theme, document: Document) -> list[Node]:
    dice, say, width, nodes = theme.dice, theme.say, document.measure, list[Node]()
    theme.lists, theme.decorations = 0.04, [""] * 4
    theme.body = replace(theme.body, align="justify", indent=theme.body.size * 1.2, after=dice.pick(0, 0, 0, 4))
    count, depth = dice.pick(1, 2, 2), document.depth * (len(document.sheets) + 0.05)
    if dice.chance(0.45):
        align, small = dice.pick("start", "center"), replace(theme.plain(0.92, align="justify"), after=6)
        title = replace(theme.plain(dice.uniform(1.5, 2.2), dice.pick(400, 700), align=align), after=10)
        authors = ", ".join(say("person") for _ in range(dice.randint(1, 5)))
        nodes += [text(say("Phrase"), title, "title", "heading", level=1)]
        nodes += [text(authors, replace(theme.plain(1.15, align=align), after=4), "byline")]
        nodes += [text(f"{say('company')}, {say('town')}", replace(small, italic=True, align=align), "byline")]
        abstract = [heading(theme, 2, width, say("section")), text(say.sentences(5), small, "abstract")]
        nodes.append(Box(abstract, pad=(6, dice.pick(0, 30)), after=8))
        depth -= 170
    each, cited = (width + 16) / count - 16, dice.chance(0.3)
    body: list[Node] = [] if nodes else [blocks.continuation(theme)]
    body += flow.running_text(theme, each, depth * count - 330 * cited, 0.13)
    if cited:
        body += [heading(theme, 2, each, say("Noun")), *blocks.references(theme, 14)]
    return nodes + ([Columns(body, count, 16)] if count > 1 else body)


@dataclass(frozen=True)
class Kind:
    body: Callable[[Theme, Document], list[Node]]
    share: int
    designed: float  # the share that look designed, and not word-processed
    office: float  # the share that LibreOffice sets
    landscape: float = 0


KINDS = {
    "report": Kind(_report, 27, 1, 0.02, 0.3),
    "brochure": Kind(_brochure, 10, 1, 0, 0.3),
    "spread": Kind(_spread, 5, 1, 0),
    "contents": Kind(_contents, 2, 0.6, 0, 0.2),
    "cover": Kind(_cover, 2, 0.8, 0, 0.3),
    "slides": Kind(_slides, 5, 1, 0),
    "policy": Kind(_policy, 9, 0.5, 0.25, 0.05),
    "word": Kind(_word, 15, 0, 0.7, 0.04),
    "paper": Kind(_paper, 6, 0, 0.05),
    "letter": Kind(business.letter, 4, 0.2, 0.5),
    "invoice": Kind(business.invoice, 4, 0.4, 0.3),
    "statement": Kind(business.statement, 3, 0.5, 0.2),
    "financial": Kind(business.financial, 8, 0.5, 0.2, 0.2),
    "form": Kind(business.form, 2, 0.3, 0.5),
    "schedules": Kind(schedules.body, 20, 0.3, 0.2, 0.1),
}
USUAL_KINDS = [name for name in KINDS if name != "schedules"]  # those have too many tables to be ordinary pages


def _page_size(dice: Dice, name: str) -> tuple[int, int]:
    """In multiples of 3 points, which are whole CSS pixels."""
    if name == "slides":
        return dice.pick((960, 540), (960, 540), (720, 540), (720, 405))
    if name == "spread":
        return dice.pick((1191, 843), (1224, 792), (1191, 795))
    if dice.chance(KINDS[name].landscape):
        return dice.pick((843, 594), (843, 594), (792, 612), (960, 540), (1023, 768))
    small = 2 * (name in ("policy", "brochure"))
    return dice.weighted({(594, 843): 10, (612, 792): 10, (594, 795): 1, (612, 1008): 1, (420, 594): small})


def _paint_pages(theme: Theme, document: Document, dark: bool) -> Theme:
    """Gives the pages a colour or a photograph, and returns the theme that suits it."""
    document.sheets_first, pictured = True, dark and theme.dice.chance(0.4)
    for sheet in document.sheets:
        if pictured:
            paint_photo(theme, sheet, dark=True)
        else:
            sheet.rect(0, 0, sheet.width, sheet.height, theme.dark if dark else theme.tint)
    return replace(theme.on_dark(), tint=theme.palette[0]) if dark else replace(theme, tint=WHITE)


def compose(seed: str, kinds: list[str], producer: str = "") -> tuple[str, str, Document]:
    """The kind, the producer and the content of the document for `seed`."""
    dice = Dice(seed)
    name = dice.weighted({name: KINDS[name].share for name in kinds})
    kind, language = KINDS[name], dice.weighted(LANGUAGES)
    usual = "soffice" if dice.chance(kind.office) else dice.weighted({"chromium": 13, "typst": 6, "weasyprint": 1})
    usual = (
        "chromium" if (language, usual) == ("ja", "typst") else usual
    )  # the fonts have no bold, and Typst fakes none
    chosen = producer or ("chromium" if language == "ar" else usual)
    language = "en" if language == "ar" and chosen != "chromium" else language
    designed, (width, height) = dice.chance(kind.designed), _page_size(dice, name)
    size = dice.triangular(6.5, 11.5, 8.7) if designed else dice.pick(9, 10, 10, 10.5, 11, 11, 12, 12, 8, 14)
    size = min(size, dice.pick(9, 10, 11)) if name in ("paper", "invoice", "statement", "financial") else size
    size = height / dice.uniform(27, 40) if name == "slides" else min(size, 9.5) if width < 500 else size
    theme = make_theme(dice, language, chosen, designed, size)
    single = name in ("contents", "cover") or dice.chance(
        0.75 if name in ("letter", "invoice", "spread", "form") else 0.5
    )
    pages = 1 if single else 2 if chosen == "weasyprint" else dice.weighted({2: 12, 3: 6, 4: 3, 5: 1, 6: 1, 8: 1})
    side = dice.uniform(28, 60) if designed or width < 500 else dice.pick(72, 72, 57, 50, 43, 36, 85)
    margins = [side * dice.uniform(0.9, 1.4), side, side, side * dice.pick(1, 1, 1, 1.3)]
    bare = Dice(f"{seed} bare")  # a web page is printed with no furniture, and often with next to no margins
    if is_bare := bare.chance(0.12):
        margins = [round(bare.pick(6, 10, 18, 28, 36, side))] * 4
    document = Document(width, height, margins, language == "ar", [Canvas(width, height) for _ in range(pages)])
    document.sheets_first = dice.chance(0.5)
    if designed and chosen in ("chromium", "typst") and dice.chance(0.7 if name == "cover" else 0.14):
        theme = _paint_pages(theme, document, dark=dice.chance(0.8 if name == "cover" else 0.3))
    if (name != "cover" or dice.chance(0.4)) and not is_bare:
        Furniture(theme, document, name).draw()
    document.body = kind.body(theme, document)
    return name, chosen, document
