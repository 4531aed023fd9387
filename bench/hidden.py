"""Checks against PDFium's rendering that no word which leaves ink on the page is taken for hidden.

python -m bench.hidden FOLDER...

Each page with hidden text is rendered twice, the second time with all its text switched off. What differs is the ink
of text. A hidden word must have none of it that stands out from the rest of its box, but for that of the visible
characters.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy
import pypdfium2
import pypdfium2.raw

import pdfcore

SCALE = 2  # pixels per point
LEAST_DIFFERENCE = 8  # of 255
INKED_SHARE = 0.03  # of a word's box; letters cover a tenth of it or more


def _picture_and_text_ink(page: Any) -> tuple[Any, Any]:
    picture = page.render(scale=SCALE, may_draw_forms=False).to_numpy().astype(int)
    for text in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], max_depth=15):
        pypdfium2.raw.FPDFTextObj_SetTextRenderMode(text, pypdfium2.raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    return picture, _differs(picture, page.render(scale=SCALE, may_draw_forms=False).to_numpy())


def _differs(picture: Any, other: Any) -> Any:
    return abs(picture - other).max(axis=2) > LEAST_DIFFERENCE


def _has_ink(picture: Any, ink: Any) -> bool:
    if not ink.any():
        return False
    shown = ink & _differs(picture, numpy.median(picture, axis=(0, 1)))
    return bool(numpy.count_nonzero(shown) > INKED_SHARE * ink.size)


def _pixels(box: pdfcore.BBox) -> tuple[slice, slice]:
    x0, y0, x1, y1 = (max(round(SCALE * edge), 0) for edge in box)
    return slice(y0, y1 + 1), slice(x0, x1 + 1)


def hidden_words(path: Path) -> Iterator[tuple[pdfcore.Word, bool]]:
    """Yields each word that the Markdown leaves out as hidden, and whether it has ink."""
    result = pdfcore.convert(path)
    with pdfcore.open(path) as doc, pypdfium2.PdfDocument(path) as peer:
        for number in sorted({block.page_number for block in result.left_out if block.hidden}):
            picture, ink = _picture_and_text_ink(peer[number])
            for char in doc[number].chars:
                if char.visible:
                    ink[_pixels(char.bbox)] = False
            page = result.pages[number]
            for index, block in enumerate(result.blocks):
                if block.hidden and block.page_number == number and page.packed_words:
                    for word in page.packed_words.unpack(number, index - page.first_block):
                        yield word, _has_ink(picture[_pixels(word.bbox)], ink[_pixels(word.bbox)])


def main() -> int:
    hidden = inked = 0
    for path in sorted(path for folder in sys.argv[1:] for path in Path(folder).glob("*.pdf")):
        for word, has_ink in hidden_words(path):
            hidden += 1
            inked += has_ink
            if has_ink:
                print(f"{path.name}, page index {word.page_number}: {word.text!r} at {word.bbox}")
    print(f"{inked} of {hidden} hidden words have ink")
    return int(inked > 0)


if __name__ == "__main__":
    sys.exit(main())
