"""The look of one document: its fonts, colours, spacing and heading styles, drawn at random."""

import colorsys
from dataclasses import dataclass, replace

from .model import Style
from .prose import Dice, Prose

PACKAGES = """
chromium libreoffice-writer fonts-cabin fonts-crosextra-caladea fonts-crosextra-carlito fonts-dejavu-core
fonts-inter fonts-ipaexfont-gothic fonts-ipaexfont-mincho fonts-lato fonts-liberation
fonts-linuxlibertine fonts-noto-core fonts-open-sans fonts-paratype fonts-roboto-slab fonts-roboto-unhinted
fonts-sil-charis fonts-urw-base35
"""
_WIDE = ["Open Sans", "Roboto", "Lato", "Liberation Sans", "Carlito", "Noto Sans", "PT Sans"]  # these have Cyrillic
_WIDE_SERIF = ["Liberation Serif", "Liberation Serif", "PT Serif", "Noto Serif", "Charis SIL"]
_SANS = [*_WIDE * 2, "Roboto", "Lato", "Inter", "Cabin", "Nimbus Sans", "Roboto Condensed", "DejaVu Sans", "URW Gothic"]
_SERIF = [*_WIDE_SERIF * 2, "Caladea", "Caladea", "Linux Libertine O", "P052", "C059", "Roboto Slab"]
_FAMILIES = {
    "ru": (_WIDE, _WIDE_SERIF),
    "ja": (["IPAexGothic"], ["IPAexMincho"]),
    "ar": (["Noto Sans Arabic"], ["Noto Naskh Arabic"]),
}
_WEIGHTED = {"Open Sans", "Roboto", "Lato", "Inter", "Cabin"}  # families with weights between regular and bold
MONO = "Liberation Mono"
WHITE = "#ffffff"


def color(hue: float, lightness: float, saturation: float) -> str:
    """Red is kept above `keys.KEY_RED`."""
    red, green, blue = (round(part * 255) for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation))
    return f"#{max(red, 4):02x}{green:02x}{blue:02x}"


@dataclass
class Theme:
    """What the parts of a document share. A panel makes a copy with other colours or sizes."""

    dice: Dice
    say: Prose
    producer: str
    designed: bool
    body: Style
    headings: list[Style]  # from level 1
    decorations: list[str]  # by level: a rule, a bar, or nothing
    accent: str
    dark: str
    tint: str
    grey: str
    palette: list[str]
    bold: int
    gap: float  # between blocks
    numbering: str
    counters: list[int]
    title_case: bool
    hyphens: bool
    run_in: float  # the share of paragraphs with a run-in heading
    emphasis: float  # the share with bold or italic words
    lists: float  # the share of blocks that are lists
    bullets: list[str]
    habits: int  # seeds the choices that stay the same through a document

    def habit(self, name: str) -> Dice:
        """Dice that fall the same way each time, so that all lists, or all tables, of a document look alike."""
        return Dice(f"{self.habits} {name}")

    def plain(self, scale: float = 1, weight: int | None = None, color: str = "", align: str = "start") -> Style:
        """The body's font without its spacing."""
        leading = min(self.body.leading, 1.3 if scale < 1.5 else 1.15)
        size = max(self.body.size * scale, 5)
        style = Style(self.body.font, size, color or self.body.color, weight or self.body.weight)
        return replace(style, align=align, leading=leading)

    def on_dark(self) -> "Theme":
        headings = [replace(style, color=WHITE, weight=max(style.weight, self.bold)) for style in self.headings]
        body = replace(self.body, color=WHITE)
        return replace(self, body=body, headings=headings, accent=WHITE, grey=WHITE, decorations=[""] * 4)

    def in_panel(self) -> "Theme":
        dice = self.habit("panel")
        font, scale = dice.pick(self.body.font, self.headings[1].font), dice.pick(1, 1, 0.92, 0.85)
        body = replace(self.body, font=font, size=self.body.size * scale, align="start", indent=0, left=0)
        body = replace(body, after=body.after or self.gap)
        return replace(self, body=body, numbering="", decorations=[""] * 4)


def _headings(dice: Dice, body: Style, font: str, colors: list[str], designed: bool) -> list[Style]:
    """Each level differs from the body and from the level above, though perhaps in one respect only."""
    if designed:
        scales = [dice.uniform(1.8, 3.6), dice.uniform(1.2, 1.8), dice.pick(1, 1.05, 1.12, 1.18), 1]
    else:
        scales = dice.pick(
            [1.8, 1.4, 1.18, 1], [1.45, 1.18, 1.09, 1], [1.2, 1, 1, 1], [1.3, 1.1, 1, 1], [2.3, 1.3, 1, 1]
        )
    if dice.chance(0.22):  # a bold sans-serif is often set smaller than its text
        shrink = dice.uniform(0.8, 0.97)
        scales = [scale * shrink if scale < 1.15 else scale for scale in scales]
    if typed := not designed and dice.chance(0.18):
        scales = [dice.pick(1, 1.2, 1.4), 1, 1, 1]
    spacing = dice.weighted({"above": 14, "even": 4, "tight": 1})  # headings made by hand have the text's spacing
    styles: list[Style] = []
    looks = {(1.0, False, body.color, False, False, False), (1.05, False, body.color, False, False, False)}
    while len(styles) < 4:
        scale, size = scales[len(styles)], min(body.size * scales[len(styles)], 44)
        weight = dice.pick(700, 700, 700, 600, 500, 400, 300 if scale > 1.4 else 700)
        weight = 700 if scale < 1 else weight
        weight = (
            700 if weight > 400 and font not in _WEIGHTED else 600 if (weight, font) == (500, "Open Sans") else weight
        )
        ink, upper = dice.choice(colors), dice.chance(0.17) and size < 28
        italic = dice.chance(0.25 if len(styles) == 3 else 0.04)
        underline = not designed and dice.chance(0.08)
        if typed and scale == 1:  # one mark is all that a typist gives
            mark = dice.weighted({"upper": 4, "italic": 2, "underline": 2, "bold": 1})
            weight, ink = 700 if mark == "bold" else 400, body.color
            upper, italic, underline = mark == "upper", mark == "italic", mark == "underline"
        look = (scale if scale > 1.15 else 1.0, weight > 400, ink, upper, italic, underline)
        if look in looks:
            continue
        looks.add(look)
        style = Style(font if scale != 1 or font in _WEIGHTED else body.font, size, ink, weight, italic, underline)
        after = dice.pick(0, 0.2, 0.4, 0.6, 1) * body.size + (0.35 * size if scale > 1.7 else 0)
        centred = dice.chance(0.04 * (len(styles) < 2) if designed else max(0.25 - 0.12 * len(styles), 0.05))
        style = replace(style, before=max(body.after, body.size * dice.uniform(0.6, 1.7)), after=after, sticky=True)
        if spacing != "above":
            style = replace(style, before=body.after, after=body.after * (spacing == "even"))
        leading = dice.uniform(1.02, 1.25) if dice.chance(0.8) else dice.uniform(1.25, 1.65)
        style = replace(style, leading=leading if scale > 1.15 else body.leading, upper=upper)
        styles.append(
            replace(style, tracking=dice.pick(0, 0, 0.05) * size * upper, align="center" if centred else "start")
        )
    return styles


def make_theme(dice: Dice, language: str, producer: str, designed: bool, size: float) -> Theme:
    sans, serif = _FAMILIES.get(language, (_SANS, _SERIF))
    if producer == "typst":  # it slants no font that lacks italics
        serif = [family for family in serif if family != "Roboto Slab"]
    font = dice.choice(sans if dice.chance(0.82 if designed else 0.5) else serif)
    hue, saturation = dice.pick(dice.random(), dice.uniform(0.5, 0.66)), dice.uniform(0.45, 1)
    accent, dark = color(hue, dice.uniform(0.27, 0.42), saturation), color(hue, dice.uniform(0.1, 0.24), saturation)
    ink = color(hue, dice.pick(0, 0.12, 0.2, 0.3), dice.pick(0, 0, 0.15)) if designed else "#000000"
    ink = "#000000" if ink == "#040000" else ink
    leading = dice.triangular(1.08, 1.6, 1.25) if dice.chance(0.96) else dice.uniform(1.6, 2)
    leading = max(leading, 1.45) if language in ("ar", "ja") else leading
    gap, indented = size * dice.triangular(0.25, 1.35, 0.7), dice.chance(0.07 if designed else 0.2)
    body = Style(font, size, ink, 300 if designed and font in _WEIGHTED and dice.chance(0.3) else 400, leading=leading)
    body = replace(body, align="justify" if dice.chance(0.15 if designed else 0.35) else "start")
    body = replace(body, after=gap * (not indented or dice.chance(0.3)), indent=size * dice.uniform(1, 3) * indented)
    display = font if dice.chance(0.6) else dice.choice(dice.pick(sans, sans, serif))
    colors = [accent, accent, dark, ink] if designed or dice.chance(0.35) else [ink]
    decorations = {"": 16, "under": 2, "over": 1 + designed, "bar": 1, "tint": 1, "side": int(designed)}
    bullets = ["•"] * 9 + ["", "", "", "–", "–", "-", "▪", "■", "›", "»", "→", "►", "✓", "○", "◆", "*", "·", "—", ">"]
    return Theme(
        dice=dice,
        say=Prose(dice, language),
        producer=producer,
        designed=designed,
        body=body,
        headings=_headings(dice, body, display, colors, designed),
        decorations=[dice.weighted(decorations) for _ in range(3)] + [""],
        accent=accent if len(colors) > 1 else ink,
        dark=dark,
        tint=color(hue, dice.uniform(0.88, 0.96), dice.pick(0, 0.3, 0.6)),
        grey=color(0, dice.uniform(0.3, 0.55), 0),
        palette=[accent, *(color(hue + dice.pick(0, 0.1, 0.45), 0.4 + 0.09 * step, 0.55) for step in range(4))],
        bold=dice.pick(600, 700) if font in _WEIGHTED else 700,
        gap=gap,
        numbering=dice.weighted({"": 30 if designed else 6, "decimal": 4, "outline": 1, "word": 1.5, "section": 1}),
        counters=[dice.randint(1, 9), dice.randint(0, 4), 0, 0],
        title_case=language == "en" and dice.chance(0.3 if designed else 0.55),
        hyphens=dice.chance(0.6 if body.align == "justify" else 0.08),
        run_in=dice.pick(0, 0, 0, 0, 0.1, 0.4),
        emphasis=dice.pick(0, 0, 0.1, 0.2, 0.5),
        lists=dice.pick(0.04, 0.12, 0.2, 0.35),
        bullets=[dice.choice(bullets), dice.pick("–", "o", "○", "-", "•", ""), dice.pick("▪", "-", "·")],
        habits=dice.getrandbits(32),
    )
