"""Sets pages of ordinary prose for the tests of blocks, and reads Markdown back with a CommonMark parser."""

import lxml.html
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pdfs import Pdf, literal, show

import pdfcore

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(dollarmath_plugin, double_inline=True)
PARSER.validateLink = lambda _: True  # its own filter would hide a link that we must not write
PARSER.normalizeLinkText = lambda text: text

BODY = [
    "The harbour was rebuilt over three summers by the people of the town,",
    "who carried the stone down from the quarry on carts of their own and",
    "laid it by hand at low water, whenever the weather would allow them",
    "to work.",
]
PARAGRAPH = " ".join(BODY)


def lines(texts, x=72, y=700, size=10, font="F1"):
    return "".join(show(text, x, y - 1.2 * size * index, size, font) for index, text in enumerate(texts))


def body(y, x=72):
    return lines(BODY, x, y)


def styled(*pieces, y=700):
    """One line. A piece is its text, or the operators that set its style and then its text."""
    pieces = [("/F1 10 Tf", piece) if isinstance(piece, str) else piece for piece in pieces]
    return f"BT 72 {y} Td " + " ".join(f"0 Ts {style} {literal(text)} Tj" for style, text in pieces) + " 0 Ts ET\n"


def grid(rows, x=72, y=600, width=100, height=20):
    """A ruled table. `None` lets the cell before it span."""
    content = ""
    for down, row in enumerate(rows):
        foot = y - height * (down + 1)
        for across, text in enumerate(row):
            if text is not None:
                span = 2 if row[across + 1 : across + 2] == [None] else 1
                content += f"{x + width * across} {foot} {width * span} {height} re S\n"
                content += show(text, x + width * across + 4, foot + 6, 10)
    return content


def document(*pages):
    pdf = Pdf()
    for content in pages:
        pdf.page(content)
    return pdf.save()


def kinds(data, **options):
    return [(block.kind, block.text) for block in pdfcore.convert(data, **options).blocks]


def headings(data, **options):
    return [(block.level, block.text) for block in pdfcore.convert(data, **options).blocks if block.kind == "heading"]


def parsed(markdown):
    return lxml.html.fromstring(f"<div>{PARSER.render(markdown)}</div>")
