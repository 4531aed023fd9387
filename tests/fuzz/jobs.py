"""A target for Atheris, which is libFuzzer in Python. The input is a page's content, and goes through the public jobs.

The other targets cannot reach the C that makes Python's objects. An exception that is no PdfError is a finding too.
"""

import contextlib
import pickle
import sys
import warnings
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from pdfs import HELVETICA, Pdf

import pdfcore
from pdfcore.compat import pymupdf
from pdfcore.export import Chunker
from pdfcore.json_values import to_json

LIMITS = pdfcore.Limits(max_memory=64 << 20, max_decoded_bytes=1 << 20, max_glyphs=20_000)
FONTS = {
    name: HELVETICA.replace("Helvetica", name)
    for name in ("CMMI10", "CMSY10", "CMEX10", "CMR10", "Symbol", "CambriaMath")
}
LINK = "/Annots [<< /Subtype /Link /Rect [60 600 200 720] /A << /S /URI /URI (https://example.com/) >> >>]"


def read(content):
    pdf = Pdf()
    for _ in range(2):  # for running heads, and for what runs over pages
        pdf.page(content, fonts=FONTS, entries=LINK)
    data = pdf.save()
    with contextlib.suppress(pdfcore.PdfError), pdfcore.open(data, limits=LIMITS) as document:
        page, result = document[0], pdfcore.convert(data, limits=LIMITS)
        quote = " ".join(result.markdown.split()[2:10])
        to_json([result.blocks, page.text_lines, page.spans, page.chars, page.curves, page.extract_text(layout=True)])
        for chunk in Chunker(40, 8).split(result)[:3]:
            result.locate(chunk.start, chunk.end)
        document.search(quote), result.search(quote)
        part = page.crop((0, 0, 400, 700)).filter(lambda char: char.text < "t")
        part.extract_words(keep_blanks=True, split_at="."), part.shapes, part.tables
        other = pymupdf.open(stream=data, limits=LIMITS)[0]
        for kind in ("text", "words", "blocks", "rawdict"):
            other.get_text(kind)
        other.search_for(quote[:3], quads=True), pickle.loads(pickle.dumps(page.char_array))


warnings.simplefilter("ignore")
atheris.Setup(sys.argv, read)
atheris.Fuzz()
