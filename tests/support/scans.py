"""Builds and reads scans for tests: pages are drawn by the renderer, and put back into a PDF as pictures."""

import io

import pytest
from pdfs import Pdf, one_page, show, stream
from PIL import Image

import pdfcore

SIZE = (300, 150)
LINES = [
    "The harbour lights faded behind the little boat,",
    "and the old sailor talked of the distant islands",
    "while the cold black tide lifted the wooden hull.",
    "Nobody aboard slept much before the first bell.",
]
WORDS = " ".join(LINES).split()


def paragraph(lines=LINES, x=20, top=110, size=11, font="F1"):
    return "".join(show(line, x, top - 1.25 * size * row, size, font) for row, line in enumerate(lines))


TEXT_PAGE = one_page(paragraph(), size=SIZE)


def picture_of(content=None, size=SIZE, dpi=200, turn=0):
    """`turn` is in degrees clockwise; the picture grows for a quarter turn alone."""
    with pdfcore.open(one_page(paragraph() if content is None else content, size=size)) as document:
        picture = document[0].render(dpi).convert("L")
    return picture.rotate(-turn, Image.Resampling.BICUBIC, expand=abs(turn) % 180 > 45, fillcolor=255)


def add_image(pdf, width, height, data=b"never decoded"):
    entries = f"/Subtype /Image /Width {width} /Height {height} /ColorSpace /DeviceGray /BitsPerComponent 8"
    return f"/XObject << /Im {pdf.add(stream(data, entries, compress=True))} >>"


def draw(x, y, width, height):
    return f"q {width} 0 0 {height} {x} {y} cm /Im Do Q\n"


def add_scan(pdf, picture, over="", dpi=200, **options):
    size = [side * 72 / dpi for side in picture.size]
    resources = add_image(pdf, *picture.size, picture.tobytes())
    pdf.page(draw(0, 0, *size) + over, resources=resources, size=size, **options)


def scan_of(picture=None, over="", **options):
    pdf = Pdf()
    add_scan(pdf, picture or picture_of(), over, **options)
    return pdf.save()


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def convert(source, **options):
    return pdfcore.convert(source, **{"ocr": "auto", "engine": "tesseract", "furniture": True, **options})


def assert_boxes_match(words, source, tolerance=2):
    with pdfcore.open(source) as document:
        for word, true in zip(words, document[0].words, strict=True):
            assert word.text == true.text
            assert word.bbox == pytest.approx(true.bbox, abs=tolerance)


class Answering:
    def __init__(self, answer):
        self.answer = answer

    def recognize(self, image):
        return self.answer
