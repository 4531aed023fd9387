"""What stands in a page's margins: running heads, navigation bars, page numbers, tabs, stamps and footnotes."""

from dataclasses import replace

from . import blocks
from .model import Box, Canvas, Document, Label, Node, Placed, Run, Style, Text, text_width
from .theme import WHITE, Theme


class Furniture:
    """One document's scheme. Each page draws it with dice that fall the same way, so that only its words change."""

    def __init__(self, theme: Theme, document: Document, kind: str) -> None:
        self.theme, self.document, self.kind = theme, document, kind
        dice, say = theme.dice, theme.say
        self.business = kind in ("letter", "invoice", "statement", "form")
        self.first = 1 if self.business or dice.chance(0.15) else int(dice.triangular(2, 260, 2))
        self.total = self.first + len(document.sheets) - 1 + dice.randint(0, 30) * (not self.business)
        self.folio, self.company, self.title = say("folio"), say("company"), say("title")
        self.sections = list(dict.fromkeys(say.short("section", 22) for _ in range(dice.randint(4, 8))))
        self.subsections = list(dict.fromkeys(say.short("Topic", 18) for _ in range(dice.randint(3, 6))))
        self.lines = {name: say(name) for name in ("legal", "journal", "date", "url", "stamp", "code")}
        self.small_print = say.sentences(dice.randint(1, 3))
        self.chapter, self.page, self.edge = dice.randrange(len(self.sections)), 0, -1
        size = min(theme.body.size * dice.uniform(0.7, 1.05 if theme.designed else 1.15), 10.5)
        ink = dice.pick(theme.body.color, theme.body.color, theme.grey, theme.accent)
        self.style = Style(dice.pick(theme.body.font, theme.headings[1].font), max(size, 5.5), ink, leading=1.2)
        self.style = replace(self.style, upper=dice.chance(0.12), italic=not theme.designed and dice.chance(0.15))
        self.shapes = theme.producer != "soffice"

    def piece(self, words: str, role: str, style: Style) -> Text:
        return blocks.text(words, style, role, "furniture", edge=self.edge, sheet=self.page)

    def number(self, offset: int = 0) -> str:
        spread = 2 if self.kind == "spread" else 1
        page = self.first + self.page * spread + offset
        return self.folio.replace("#", str(page)).replace("@", str(max(self.total * spread, page)))

    def line(self, sheet: Canvas, y: float, numbered: bool, style: Style) -> None:
        """Up to three pieces: at the left, in the middle and at the right."""
        habit, document = self.theme.habit(f"line {self.edge}"), self.document
        section, joint = self.sections[self.chapter], habit.pick(" | ", " ", " – ", " / ", " · ")
        pool = [self.title, f"{self.company}{joint}{self.title}", self.company, section]
        pool += [f"{section}{joint}{self.subsections[self.chapter % len(self.subsections)]}"]
        pool += [self.lines[name] for name in ("legal", "url", "date")] * (self.edge > 0 or not self.theme.designed)
        if self.kind == "paper":
            pool = [self.lines["journal"], self.lines["journal"], self.subsections[0], self.lines["url"]]
        elif self.business:
            pool = [self.lines["legal"], self.lines["url"], self.lines["code"], self.company]
        words = habit.sample(list(dict.fromkeys(pool)), habit.pick(0, 1, 1, 1, 2) if numbered else habit.pick(1, 1, 2))
        pieces = [self.piece(one, "running_head" if self.edge < 0 else "running_foot", style) for one in words]
        if pieces and self.edge < 0 and len(words[0]) < 45 and habit.chance(0.15):
            pieces[0].runs.append(Run("\n" + habit.pick(self.lines["date"], self.subsections[0])))
        if pieces and habit.chance(0.3):
            pieces[0].style = replace(style, weight=700)
        if pieces and self.theme.designed and habit.chance(0.2):
            mark = replace(style, size=habit.uniform(10, 14), weight=700, font=self.theme.headings[0].font)
            pieces[0] = self.piece(self.company.split()[0], "logo", mark)
        bold = replace(style, weight=habit.pick(400, 700), size=style.size * habit.pick(1, 1, 1.2))
        mirrored = habit.chance(0.5) and (self.first + self.page) % 2 == 0 and self.kind != "spread"
        if numbered and pieces and habit.chance(0.35) and self.kind != "spread":
            gap = habit.pick(" | ", "\xa0" * 3, "\xa0" * 7)
            run = Run(self.number() + gap if mirrored else gap + self.number(), bold)
            pieces[-1].runs.insert(0 if mirrored else len(pieces[-1].runs), run)
        elif numbered and self.kind == "spread":
            pieces = [self.piece(self.number(), "page_number", bold), *pieces[:1]]
            pieces.append(self.piece(self.number(1), "page_number", bold))
        elif numbered:
            pieces.insert(habit.pick(9, 9, 9, 1), self.piece(self.number(), "page_number", bold))
        alone = habit.pick("center", "end") if numbered else habit.pick("start", "start", "center", "end")
        aligns = [[alone], ["start", "end"], ["start", "center", "end"]][len(pieces) - 1]
        if mirrored:
            pieces, aligns = pieces[::-1], [{"start": "end", "end": "start"}.get(a, a) for a in aligns[::-1]]
        lengths = [sum(len(run.text) for run in piece.runs) + 12 for piece in pieces]
        x = document.margins[3]
        for piece, align, length in zip(pieces, aligns, lengths, strict=True):
            piece.style, width = replace(piece.style, align=align), document.measure * length / sum(lengths)
            sheet.items.append(Placed(x, y, width - 2, piece))
            x += width

    def navigation(self, sheet: Canvas, y: float, style: Style, names: list[str]) -> None:
        habit, document, theme = self.theme.habit("navigation"), self.document, self.theme
        look, x = habit.pick("bold", "underline", "pill", "tabs", "joined"), document.margins[3]
        style, room = replace(style, size=min(style.size, 8.5), align="center"), document.measure - 30
        if habit.chance(0.3) and names is self.sections:
            brand = replace(style, size=style.size * 1.4, weight=700, align="start")
            sheet.items.append(Placed(x, y - 2, 95, self.piece(self.company.split()[0], "logo", brand)))
            x, room = x + 100, room - 100
        widths = [text_width(name, style.size) * (1.45 if style.upper else 1.15) + 12 for name in names]
        while sum(widths) > room:
            widths.pop()
        scale, current = habit.pick(1, room / sum(widths)), self.chapter % len(widths)
        x += habit.pick(0, 0, room - sum(widths) * scale)
        for index, (name, width) in enumerate(zip(names, (width * scale for width in widths), strict=False)):
            own = style
            if index == current:
                own = replace(style, weight=700, color=style.color if style.color == WHITE else theme.accent)
                if look in ("pill", "tabs") and self.shapes:
                    sheet.rect(x, y - 3, width - 2, style.size + 8, theme.palette[0], 6 * (look == "pill"))
                    own = replace(own, color=WHITE)
                elif look == "underline":
                    sheet.rect(x + 4, y + style.size + 4, width - 8, 1.5, own.color)
            elif look == "tabs" and style.color != WHITE:
                sheet.rect(x, y - 3, width - 2, style.size + 8, theme.tint)
            if look == "joined" and index:
                sheet.rect(x, y, 0.5, style.size + 2, style.color)
            sheet.items.append(Placed(x, y, width, self.piece(name, "navigation", own)))
            x += width

    def side(self, sheet: Canvas, form: str) -> None:
        theme, habit, self.edge = self.theme, self.theme.habit("side"), 2
        style, top = replace(self.style, size=min(self.style.size, 8)), self.document.margins[0]
        if form == "menu":
            for index, name in enumerate(self.sections):
                own = replace(style, weight=700, color=theme.accent) if index == self.chapter else style
                sheet.items.append(Placed(18, top + index * 27, 82, self.piece(name, "navigation", own)))
                sheet.rect(18, top + index * 27 - 4, 82, 0.5, theme.grey)
        elif form == "stamp":
            node = self.piece(self.lines["stamp"], "stamp", replace(style, color=theme.grey, align="center"))
            sheet.items.append(Placed(8, sheet.height - 40, sheet.height - 80, node, -90))
        else:
            every, pitch = habit.chance(0.6), min(115, (sheet.height - top - 30) / len(self.sections))
            for index, name in enumerate(self.sections):
                current, y = index == self.chapter, top + index * pitch
                if current or every:
                    sheet.rect(sheet.width - 23, y, 23, pitch - 2, theme.palette[0] if current else theme.tint)
                    own = replace(style, color=WHITE if current else style.color, align="center", upper=False)
                    sheet.items.append(Placed(sheet.width - 6, y, pitch - 2, self.piece(name, "side_tab", own), 90))

    def foot(self, sheet: Canvas, y: float, nodes: list[Node]) -> None:
        for node in nodes:
            assert isinstance(node, Text)
            node.label = Label(node.label.kind, node.label.role, {"edge": self.edge, "sheet": self.page})
        sheet.items.append(Placed(self.document.margins[3], y, self.document.measure, Box(nodes)))

    def draw(self) -> None:
        """Fills the sheets, and widens the margins to make room."""
        theme, dice, document, margins = self.theme, self.theme.dice, self.document, self.document.margins
        designed, size = theme.designed and self.kind != "slides" and not self.business, self.style.size
        head = dice.weighted(
            {"": 14 if self.business or self.kind == "slides" else 4, "line": 7, "navigation": 5 * designed}
        )
        foot = dice.weighted({"": 2, "line": 12, "navigation": int(designed)})
        side = dice.weighted({"": 30, "tabs": 4 * designed, "menu": 3 * designed * (document.width > 700), "stamp": 2})
        side, rows = side * self.shapes, 1 + (head == "navigation" and dice.chance(0.3))
        numbered = -1 if head and (not foot or dice.chance(0.25)) else dice.pick(1, 1, 1, 1, 1, 1, 0)
        top, bottom = dice.uniform(13, 32 if designed else 42), document.height - dice.uniform(25, 48)
        bottom += 18 * (not foot)
        band = designed and self.shapes and dice.chance(0.2)
        rules = dice.chance(0.35), dice.chance(0.3)
        if head:
            margins[0] = max(margins[0] * dice.pick(1, 1, 0), top + rows * (size + 9) + dice.uniform(11, 34))
        small = replace(
            self.style, size=min(size, dice.uniform(5.5, 7.5)), upper=False, align=dice.pick("start", "center")
        )
        printed = dice.chance(0.45 if self.business or self.kind in ("policy", "brochure") else 0.04)
        depth = printed * (text_width(self.small_print, small.size) * 1.15 // document.measure + 1.6) * small.size * 1.2
        notes = dice.pick(1, 2, 3) * (not self.business and dice.chance(0.4 if self.kind == "paper" else 0.14))
        floor = bottom - depth - notes * theme.body.size * 1.5 - 8 * bool(notes)
        margins[2] = max(margins[2], document.height - floor + dice.uniform(6, 20))
        margins[3] = max(margins[3], {"menu": 122, "stamp": 34}.get(side, 0))
        margins[1] = max(margins[1], 38 * (side == "tabs"))
        margins[:] = map(round, margins)
        for self.page, sheet in enumerate(document.sheets):
            self.chapter = (self.chapter + dice.chance(0.35)) % len(self.sections)
            self.edge, style = -1, replace(self.style, color=WHITE) if band else self.style
            if head and not (self.business and not self.page):
                if band:
                    sheet.rect(0, 0, sheet.width, top + rows * (size + 9) + 5, theme.dark)
                elif rules[0]:
                    sheet.rect(margins[3], top + rows * (size + 9) + 5, document.measure, 0.6, style.color)
                if head == "line":
                    self.line(sheet, top, numbered < 0, style)
                for row in range(rows * (head == "navigation")):
                    self.navigation(sheet, top + row * (size + 10), style, (self.sections, self.subsections)[row])
            if notes and (not self.page or dice.chance(0.6)):
                self.edge = 1
                sheet.rect(margins[3], floor - 3, 110 * (not designed), 0.5, theme.body.color)
                self.foot(sheet, floor, blocks.notes(theme, notes, document.measure / theme.body.size * 2))
            self.edge = 2
            if printed:
                self.foot(sheet, bottom - depth, [self.piece(self.small_print, "legal_footer", small)])
            if foot and rules[1]:
                sheet.rect(margins[3], bottom - 4, document.measure, 0.5, self.style.color)
            if foot == "line":
                self.line(sheet, bottom, numbered > 0, self.style)
            elif foot:
                self.navigation(sheet, bottom, self.style, self.sections)
            if numbered and (head if numbered < 0 else foot) == "navigation":
                self.edge, own = 2 if numbered > 0 else -1, self.style if numbered > 0 else style
                node = self.piece(str(self.first + self.page), "page_number", replace(own, align="end"))
                sheet.items.append(Placed(sheet.width - margins[1] - 26, bottom if numbered > 0 else top, 26, node))
            if side:
                self.side(sheet, side)
