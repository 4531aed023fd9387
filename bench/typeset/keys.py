"""Colours that say which block a glyph belongs to, and their replacement by the true colours.

A document is typeset once, in key colours. Swapping them in the PDF costs less than typesetting again, and cannot move
a glyph.
"""

import io
import re
import zlib
from typing import TypeAlias

import pypdfium2  # type: ignore[import-untyped]

from .model import Label, Run, Style, Text

Owner: TypeAlias = tuple[Label, tuple[int, int] | None]  # a block, and the cell if it is a table
KEY_RED = 1  # no colour of a theme has this red component
_COLOR = re.compile(rb"(?<![\d.])(0?\.00[34]\d*) ([\d.]+) ([\d.]+) (rg|RG|scn?|SCN?)\b")
_OBJECT = re.compile(rb"(\d+) 0 obj\s*(.*?)(stream\r\n|endobj)", re.S)


class Keys:
    """Hands out key colours, and records each owner's text in the order in which it is written."""

    def __init__(self) -> None:
        self.texts: dict[Owner, str] = {}
        self.owners: list[Owner] = []
        self.colors: list[str] = []

    def ink(self, node: Text, run: Run) -> tuple[str, Style, str]:
        """The text to set for `run`, its style, and its key colour."""
        style, owner = run.style or node.style, (run.label or node.label, node.cell)
        text = run.text.upper() if style.upper else run.text
        starts = run is node.marker or run is node.runs[0]
        self.texts[owner] = self.texts.get(owner, "") + " " * starts + text.replace("\xad", "")
        self.owners.append(owner)
        self.colors.append(style.color)
        return text, style, f"#{KEY_RED:02x}{len(self.owners) - 1:04x}"

    def number(self, color: tuple[float, ...]) -> int | None:
        red, green, blue = (round(part * 255) for part in color)
        return green * 256 + blue if red == KEY_RED and green * 256 + blue < len(self.owners) else None

    def _true_color(self, match: re.Match[bytes]) -> bytes:
        number = self.number(tuple(float(part) for part in match.groups()[:3]))
        if number is None:
            return match[0]
        return b"".join(b"%.4g " % (part / 255) for part in bytes.fromhex(self.colors[number][1:])) + match[4]

    def recolor(self, pdf: bytes, pages: int) -> bytes:
        """The first `pages` pages in their true colours, with no tags, outline, date or identifier."""
        file = io.BytesIO()
        with pypdfium2.PdfDocument(pdf) as source, pypdfium2.PdfDocument.new() as excerpt:
            excerpt.import_pages(source, list(range(pages)))
            excerpt.save(file)
        data, at = file.getvalue(), 0
        out, offsets = bytearray(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"), {}
        while match := _OBJECT.search(data, at):
            body, at = re.sub(rb"/CreationDate\(.*?\)", b"", match[2]), match.end()
            if match[3] != b"endobj":
                length = int(re.findall(rb"/Length (\d+)", body)[0])
                stream, at = data[at : at + length], at + length
                if b"FlateDecode" in body and not re.search(rb"/Length1|/Subtype ?/(Image|Type1C|CIDFont)", body):
                    stream = zlib.compress(_COLOR.sub(self._true_color, zlib.decompress(stream)))
                body = re.sub(rb"/Length \d+", b"/Length %d" % len(stream), body)
                body += b"stream\n" + stream + b"\nendstream"
            offsets[int(match[1])] = len(out)
            out += b"%s 0 obj\n%s\nendobj\n" % (match[1], body)
        start, size = len(out), max(offsets) + 1
        out += b"xref\n0 %d\n" % size
        for number in range(size):
            out += b"%010d 00000 n \n" % offsets[number] if number in offsets else b"0000000000 65535 f \n"
        root = re.findall(rb"/Root \d+ 0 R", data[at:])[-1]
        return bytes(out + b"trailer\n<<%s/Size %d>>\nstartxref\n%d\n%%%%EOF\n" % (root, size, start))
