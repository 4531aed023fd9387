"""Word F1 of OCR: pages are rasterised, read back, and compared with their own text.

Pages are taken at even steps through each PDF; those with few words, or not in Latin script, are passed over.
"""

import argparse
import io
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import pdfcore
from bench.score.common import f1
from bench.score.text import words

DPI = 200
FEWEST_WORDS = 50
LATIN_SHARE = 0.95


def is_latin_text(page: pdfcore.Page) -> bool:
    text = page.extract_text()
    letters = list(filter(str.isalpha, text))
    return len(text.split()) >= FEWEST_WORDS and sum(c < "\u0250" for c in letters) >= LATIN_SHARE * len(letters)


def sample(document: pdfcore.Document, count: int) -> Iterator[pdfcore.Page]:
    numbers = {len(document) * (2 * step + 1) // (2 * count) for step in range(count)}
    return filter(is_latin_text, document.select(sorted(numbers)))


def read_back(page: pdfcore.Page, engine: str, language: str | None) -> str:
    picture = io.BytesIO()
    page.render(DPI).save(picture, "PNG", dpi=(DPI, DPI), compress_level=1)
    return pdfcore.convert(picture, ocr="auto", engine=engine, ocr_language=language, furniture=True).text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="PDFs with text of their own")
    parser.add_argument("--engine", default="rapidocr", help="rapidocr, tesseract or a server's address")
    parser.add_argument("--language", help="such as eng+deu+fra")
    parser.add_argument("--pages", type=int, default=2, help="of each PDF")
    parser.add_argument("--min", type=float, default=0, help="exit 1 if the mean is lower")
    options = parser.parse_args()
    scores = []
    for path in sorted(options.folder.glob("*.pdf")):
        with pdfcore.open(path) as document:
            for page in sample(document, options.pages):
                started = time.perf_counter()
                expected, got = words([page.extract_text()]), words([read_back(page, options.engine, options.language)])
                scores.append(f1(expected, got))
                note = f"missing {list(expected - got)[:4]} extra {list(got - expected)[:4]}"
                seconds = time.perf_counter() - started
                print(f"{scores[-1]:.3f} {seconds:5.1f} s  {path.name} page {page.page_number + 1}  {note}", flush=True)
    if not scores:
        sys.exit(f"{options.folder} holds no PDF with text in Latin script")
    print(f"{options.engine}: word F1 {mean(scores):.3f} over {len(scores)} pages (median {median(scores):.3f})")
    return mean(scores) < options.min


if __name__ == "__main__":
    sys.exit(main())
