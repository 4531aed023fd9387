"""Writes sample.pdf, the invented report that `make run`, the manual and the harness read. Needs reportlab."""

from pathlib import Path

from PIL import Image
from reportlab import rl_config
from reportlab.lib import colors
from reportlab.lib.enums import TA_JUSTIFY
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, Paragraph, Table

TITLE = "A Year on the Roof"
WIDTH, HEIGHT = LETTER
MARGIN, GUTTER = 64, 24
MEASURE = WIDTH - 2 * MARGIN
COLUMN = (MEASURE - GUTTER) / 2
INK, PALE, GREY = colors.HexColor("#14466b"), colors.HexColor("#e4eef5"), colors.HexColor("#666666")

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=11, leading=14, spaceAfter=9, alignment=TA_JUSTIFY)
ITEM = ParagraphStyle("item", BODY, leftIndent=14, bulletIndent=2, bulletFontName="Times-Roman", spaceAfter=4)
CAPTION = ParagraphStyle("caption", fontName="Times-Italic", fontSize=10, spaceBefore=8, spaceAfter=10)
HEADINGS = [
    ParagraphStyle(
        f"heading {size}",
        fontName="Helvetica-Bold",
        fontSize=size,
        leading=size * 1.2,
        textColor=INK,
        spaceBefore=12,
        spaceAfter=size / 2,
    )
    for size in (28, 14)
]

QUARTERS = [
    ["Quarter", "Sun (hours)", "Output (kWh)", "Used (kWh)", "Sold (kWh)"],
    ["Winter", "212", "2,140", "1,980", "160"],
    ["Spring", "561", "6,480", "3,310", "3,170"],
    ["Summer", "689", "7,920", "3,050", "4,870"],
    ["Autumn", "334", "3,560", "2,760", "800"],
    ["Year", "1,796", "20,100", "11,100", "9,000"],
]


class Heading(Paragraph):
    """Also an entry of the outline."""

    def __init__(self, text: str, level: int = 1) -> None:
        super().__init__(text, HEADINGS[level])
        self.level = level

    def draw(self) -> None:
        super().draw()
        self.canv.bookmarkHorizontal(self.text, 0, self.height)
        self.canv.addOutlineEntry(self.text, self.text, self.level)


class HeatMap(Flowable):
    """An image of one pixel for each day and each quarter of an hour."""

    def __init__(self) -> None:
        super().__init__()
        self.width, self.height = MEASURE, 200

    def draw(self) -> None:
        glow = Image.radial_gradient("L").resize((365, 96)).point(lambda level: min(level * 3 // 2, 255) // 24)
        glow.putpalette([part for step in range(11) for part in (255 - 23 * step, 220 - 15 * step, 87 + 2 * step)])
        self.canv.drawImage(ImageReader(glow.convert("RGB")), 0, 0, self.width, self.height)


def body(text: str) -> Paragraph:
    return Paragraph(text, BODY)


def items(*texts: str) -> list[Paragraph]:
    return [Paragraph(text, ITEM, bulletText="•") for text in texts]


def fill(canvas: Canvas, left: float, top: float, width: float, *story: Flowable) -> None:
    waiting = list(story)
    Frame(left, MARGIN, width, HEIGHT - top - MARGIN, 0, 0, 0, 0).addFromList(waiting, canvas)
    assert not waiting, "the text does not fit its frame"


def finish_page(canvas: Canvas) -> None:
    canvas.setFont("Helvetica", 8)
    canvas.setFillColor(GREY)
    canvas.setStrokeColor(GREY)
    canvas.setLineWidth(0.5)
    canvas.drawString(MARGIN, HEIGHT - 40, "Library solar report")
    canvas.line(MARGIN, HEIGHT - 46, WIDTH - MARGIN, HEIGHT - 46)
    canvas.drawCentredString(WIDTH / 2, 36, str(canvas.getPageNumber()))
    canvas.showPage()


def first_page(canvas: Canvas) -> None:
    summary = body(
        "The sixty solar panels on the town library made <b>20,100 kWh</b> in their first year, a little more than "
        "the building used. This report says how the output was measured and what we would do differently. It is "
        "the sample document of pdfcore, and its figures are invented."
    )
    fill(canvas, MARGIN, 72, MEASURE, Heading(TITLE, 0), summary)
    left = [
        Heading("Background"),
        body(
            "The library has a flat roof of 420 m<super>2</super> that no tree or tower shades. Its lights, lifts "
            "and computers draw most of their power in daylight, which is when panels deliver it. That made the "
            "building the first choice among the seven that the town owns."
        ),
        body(
            "The panels went up in November, in six rows that face south at an angle of thirty degrees. They rest "
            "on weighted trays, so the roof was <i>not</i> drilled, and the reading rooms stayed open during the work."
        ),
        Heading("Method"),
        body(
            "One meter counts what the panels make, and a second what leaves for the grid. Both are read every "
            "quarter of an hour. A sensor beside the third row records the hours of sun."
        ),
    ]
    right = [
        Heading("Findings"),
        body("Output followed the forecast closely, and three things stood out over the year:"),
        *items(
            "Summer gave almost four times the output of winter.",
            "Snow stopped the panels on nine days, all of them in January.",
            "One wash in April, after the pollen, raised the output by four percent.",
        ),
        Heading("Costs"),
        body(
            "The library bought half as much power as in the year before, and sold what it could not use. At "
            "today’s prices the panels will have paid for themselves in their eighth year. The only repair was "
            "a cable that a crow had pulled loose."
        ),
    ]
    fill(canvas, MARGIN, 184, COLUMN, *left)
    fill(canvas, MARGIN + COLUMN + GUTTER, 184, COLUMN, *right)
    caption = Paragraph("Figure 1. Output through the year (across) and through the day (down).", CAPTION)
    fill(canvas, MARGIN, 484, MEASURE, HeatMap(), caption)


def second_page(canvas: Canvas) -> None:
    style = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 10),
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 10),
        ("BACKGROUND", (0, 0), (-1, 0), PALE),
        ("GRID", (0, 0), (-1, -1), 0.5, INK),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    story = [
        Heading("Results by quarter"),
        body(
            "In winter the building used nearly all that the panels made. From April to September the library sold "
            "more than it kept, since it closes at six and the sun does not."
        ),
        Paragraph("Table 1. Sun and energy in each quarter.", CAPTION),
        Table(QUARTERS, MEASURE / len(QUARTERS[0]), 22, style, spaceAfter=24),
        Heading("Next steps"),
        body(
            "A battery of 30 kWh would carry the afternoon’s surplus into the evening, when the hall is let for "
            "classes. The school and the swimming pool have roofs of the same kind, and both will be surveyed "
            "in the spring."
        ),
        body(
            'The readings are published each month at <a href="https://example.org/solar" color="#14466b">'
            "<u>example.org/solar</u></a>."
        ),
    ]
    fill(canvas, MARGIN, 72, MEASURE, *story)


def main() -> None:
    rl_config.useA85 = False  # plain Flate, as most producers write
    canvas = Canvas(str(Path(__file__).with_name("sample.pdf")), LETTER, invariant=True)
    canvas.setTitle(TITLE)
    canvas.setAuthor("pdfcore")
    canvas.setSubject("A sample document")
    canvas.setKeywords("sample, solar, report")
    canvas.setCreator("make_sample.py")
    for draw in (first_page, second_page):
        draw(canvas)
        finish_page(canvas)
    canvas.save()


if __name__ == "__main__":
    main()
