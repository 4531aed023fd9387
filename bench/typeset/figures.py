"""Charts, diagrams, photographs and icons."""

import base64
import io
from dataclasses import replace
from math import cos, pi, sin

from PIL import Image

from .blocks import caption, text
from .model import Box, Canvas, Node, Placed
from .theme import WHITE, Theme


def paint_photo(theme: Theme, canvas: Canvas, dark: bool = False) -> None:
    """Covers `canvas` with a blur of colours, which is all that a reader of text learns of a photograph."""
    dice, file = theme.dice, io.BytesIO()
    base = [dice.randint(10, 60) if dark else dice.randint(60, 160) for _ in range(3)]
    pixels = bytes(part + light for light in [dice.randrange(90) for _ in range(30)] for part in base)
    Image.frombytes("RGB", (6, 5), pixels).resize((96, 64), Image.Resampling.BICUBIC).save(file, "JPEG")
    source = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
    size = f'width="{canvas.width:.1f}" height="{canvas.height:.1f}"'
    canvas.shapes.append(f'<image {size} preserveAspectRatio="none" href="{source}"/>')


def photo(theme: Theme, width: float, height: float = 0, captioned: bool = True) -> Node:
    canvas = Canvas(width, height or min(width * theme.dice.uniform(0.45, 0.9), 190))
    paint_photo(theme, canvas)
    below = [caption(theme, "photo", width)] if captioned and theme.dice.chance(0.6) else []
    return Box([canvas, *below], before=2, after=theme.gap + 3, whole=True)


def icon(theme: Theme, size: float) -> Canvas:
    canvas, dice = Canvas(size, size, after=4), theme.dice
    canvas.rect(0, 0, size, size, theme.palette[0], theme.habit("icon").pick(size / 2, size / 2, 3))
    points = " ".join(f"{size * dice.uniform(0.25, 0.75):.1f} {size * dice.uniform(0.25, 0.75):.1f}" for _ in range(5))
    canvas.path(f"M{points}Z", WHITE, 1)
    return canvas


def _label(theme: Theme, canvas: Canvas, words: str, x: float, y: float, width: float, align: str = "center") -> None:
    style = replace(theme.plain(theme.habit("chart").uniform(0.7, 0.95), align=align), leading=1.1)
    node = text(words, replace(style, size=min(style.size, 9)), "chart_label", "figure")
    canvas.items.append(Placed(x, y, width, node))


def _plot(theme: Theme, canvas: Canvas) -> None:
    """Columns or lines over an axis of years or quarters."""
    dice, axis, legend = theme.dice, theme.dice.chance(0.6), theme.dice.chance(0.5)
    left, bottom, step = 28 * axis, canvas.height - 16 - 14 * legend, dice.pick(5, 10, 20, 25, 200)
    count, year = max(2, min(dice.randint(3, 9), int((canvas.width - left) / 30))), dice.randint(2012, 2020)
    pitch, lines, form = (canvas.width - left) / count, dice.chance(0.3), dice.pick("{}", "{}", "FY{}")
    for tick in range(5 if axis else 1):
        y = bottom - tick * (bottom - 14) / 4
        canvas.path(f"M{left} {y:.1f}H{canvas.width:.1f}", "#bbbbbb", 0.5)
        if axis:
            _label(theme, canvas, str(tick * step), 0, y - 5, 24, "end")
    points = []
    for index in range(count):
        share, x = dice.uniform(0.25, 1), left + index * pitch
        y = bottom - share * (bottom - 14)
        points.append(f"{x + pitch / 2:.1f} {y:.1f}")
        if not lines:
            canvas.rect(x + pitch * 0.2, y, pitch * 0.6, bottom - y, theme.palette[index < count - 1])
        if not axis or (not lines and step > 10):
            _label(theme, canvas, f"{share * step * 4:.{int(step < 25)}f}", x, y - 12, pitch)
        _label(theme, canvas, form.format((year + index) % (100 if "FY" in form else 9999)), x, bottom + 3, pitch)
    if lines:
        canvas.path("M" + " ".join(points), theme.palette[0], 1.5)
    for index in range(min(3, int(canvas.width / 90)) * legend):
        canvas.rect(index * 90, bottom + 20, 6, 6, theme.palette[index])
        _label(theme, canvas, theme.say.short("Topic", 14), index * 90 + 9, bottom + 18, 80, "start")


def _bars(theme: Theme, canvas: Canvas) -> None:
    pitch, left = theme.dice.uniform(14, 22), canvas.width * 0.4
    for index in range(int(canvas.height / pitch)):
        length, y = (canvas.width - left - 34) * theme.dice.uniform(0.15, 1), index * pitch
        _label(theme, canvas, theme.say.short("Noun", left / 5.5), 0, y + 1, left, "start")
        canvas.rect(left, y, length, pitch * 0.7, theme.palette[0])
        _label(theme, canvas, theme.say("percent"), left + length + 3, y + 1, 32, "start")


def _ring(theme: Theme, canvas: Canvas) -> None:
    radius, angle, count = min(canvas.height / 2, canvas.width / 4.6), 0.0, theme.dice.randint(3, 5)
    shares = [theme.dice.uniform(1, 2) for _ in range(count)]
    for index, share in enumerate(shares):
        end, r = angle + 2 * pi * share / sum(shares), radius * 0.8
        a, b = (f"{radius + r * cos(at):.1f} {radius + r * sin(at):.1f}" for at in (angle, end))
        canvas.path(f"M{a}A{r:.1f} {r:.1f} 0 0 1 {b}", theme.palette[index], radius * 0.38)
        x, y, angle = 2 * radius + 8, index * min(canvas.height / count, 22), end
        canvas.rect(x, y + 2, 6, 6, theme.palette[index], 3)
        words = f"{theme.say.short('Topic', (canvas.width - x) / 5 - 6)} {share / sum(shares):.0%}"
        _label(theme, canvas, words, x + 9, y, canvas.width - x - 9, "start")


def _diagram(theme: Theme, canvas: Canvas) -> None:
    count, rows = max(2, int(canvas.width / 95)), max(1, int(canvas.height / 55))
    pitch, down = canvas.width / count, canvas.height / rows
    for row in range(rows):
        for column in range(count):
            x, y = column * pitch, row * down
            canvas.rect(x, y + 4, pitch - 14, down - 14, theme.tint, 4)
            if column:
                canvas.path(f"M{x - 14:.1f} {y + down / 2:.1f}h14l-4 -3m4 3l-4 3", theme.grey, 0.8)
            _label(theme, canvas, theme.say.short("Topic", 22), x + 3, y + down / 2 - 12, pitch - 20)


def chart(theme: Theme, width: float) -> Node:
    dice = theme.dice
    canvas = Canvas(width, min(max(width * dice.uniform(0.4, 0.7), 90), dice.uniform(120, 190)), after=3)
    dice.pick(_plot, _plot, _plot, _bars, _ring, _diagram)(theme, canvas)
    nodes: list[Node] = [canvas]
    nodes.insert(
        int(theme.habit("chart").chance(0.15 if theme.designed else 0.8)), caption(theme, "figure_word", width)
    )
    if dice.chance(0.3):
        nodes.append(text(theme.say("source"), theme.plain(0.75), "source", "footnote"))
    return Box(nodes, before=theme.gap, after=theme.gap + 5, whole=True)
