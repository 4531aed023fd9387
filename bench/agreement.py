"""Compares page count, page sizes, labels, outline and title with PyMuPDF's, on the files that both open.

python bench/agreement.py FOLDER [--min 0.98]
"""

import argparse
import sys
from collections import Counter
from itertools import zip_longest
from pathlib import Path

import pymupdf

import pdfcore

SIZE_TOLERANCE = 0.01  # points: PyMuPDF computes in single precision
TRAITS = ("page count", "sizes", "labels", "toc", "title")


def tidy(text):
    return " ".join((text or "").split())


def ours(path):
    with pdfcore.open(path) as doc:
        return {
            "page count": [len(doc)],
            "sizes": [side for page in doc.pages for side in (page.width, page.height)],
            "labels": [page.label or "" for page in doc.pages],
            "toc": [(entry.level, tidy(entry.title), entry.page_number) for entry in doc.toc],
            "title": [tidy(doc.metadata["title"])],
        }


def theirs(path):
    with pymupdf.open(path) as doc:
        return {
            "page count": [len(doc)],
            "sizes": [side for page in doc for side in (page.rect.width, page.rect.height)],
            "labels": [page.get_label() for page in doc],
            "toc": [(level - 1, tidy(title), page - 1 if page > 0 else None) for level, title, page in doc.get_toc()],
            "title": [tidy(doc.metadata["title"])],
        }


def first_difference(mine, other):
    for a, b in zip_longest(mine, other):
        both_sizes = isinstance(a, float) and isinstance(b, float)
        if abs(a - b) > SIZE_TOLERANCE if both_sizes else a != b:
            return f"pdfcore {a!r:.70}, PyMuPDF {b!r:.70}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--min", type=float, default=0, help="fail if a smaller share of the files agrees on all five")
    arguments = parser.parse_args()
    pymupdf.TOOLS.mupdf_display_errors(False)

    agreeing, compared = Counter(), 0
    for path in sorted(arguments.folder.rglob("*.pdf")):
        try:
            other = theirs(path)
        except Exception as error:  # PyMuPDF raises errors of many classes
            print(f"{path.name}: left out, as PyMuPDF fails: {error}")
            continue
        try:
            mine = ours(path)
        except pdfcore.PdfError as error:
            print(f"{path.name}: left out, as pdfcore fails: {error}")
            continue
        differences = {trait: first_difference(mine[trait], other[trait]) for trait in TRAITS}
        for trait, difference in differences.items():
            if difference:
                print(f"{path.name}: {trait}: {difference}")
            agreeing[trait] += not difference
        agreeing["all five"] += not any(differences.values())
        compared += 1
    if not compared:
        sys.exit(f"{arguments.folder} holds no PDF that both readers open")
    for trait, count in agreeing.items():
        print(f"{trait:<12}{count} of {compared}  {count / compared:.1%}")
    sys.exit(agreeing["all five"] / compared < arguments.min)


if __name__ == "__main__":
    main()
