"""Turns a folder of PDFs into chunks with citations, as docs/guide.md explains.

    python examples/folder_to_chunks.py reports > chunks.jsonl
    python examples/folder_to_chunks.py reports --ocr tesseract > chunks.jsonl

It prints a line of JSON for each chunk. Failures and missing content go to standard error, and make the exit code 3.
"""

import argparse
import json
import sys
from pathlib import Path

import pdfcore
from pdfcore.export import Chunker

CHUNKER = Chunker(max_tokens=256, overlap=32, repeat_headings=True)
TEXT_TIMEOUT, OCR_TIMEOUT = 60, 600  # seconds for one file


def problems_of(result: pdfcore.Result) -> list[str]:
    """Describes each warning that means that content is missing."""
    return [
        warning.message if warning.page_number is None else f"page {warning.page_number + 1}: {warning.message}"
        for warning in result.warnings
        if warning.lost
    ]


def print_chunks(folder: Path, engine: str | None) -> bool:
    """Prints the chunks of every PDF under the folder. Returns whether all of them were read in full."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".pdf" and path.is_file())
    outcomes = pdfcore.convert_many(
        paths,
        ocr="auto" if engine else "off",
        engine=engine,
        on_page_error="skip",
        limits=pdfcore.Limits(timeout=OCR_TIMEOUT if engine else TEXT_TIMEOUT),
    )
    is_complete = True
    for path, result, error in outcomes:
        for problem in [f"{type(error).__name__}: {error}"] if result is None else problems_of(result):
            print(f"{path}: {problem}", file=sys.stderr)
            is_complete = False
        if result is not None:
            for chunk in CHUNKER.split(result, source=str(path)):
                print(json.dumps(chunk.to_dict()))
    return is_complete


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Prints the chunks of a folder of PDFs as JSON Lines.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ocr", choices=["rapidocr", "tesseract"], help="read scanned pages with this engine")
    arguments = parser.parse_args()
    if not arguments.folder.is_dir():
        parser.error(f"{arguments.folder} is not a folder")
    sys.exit(0 if print_chunks(arguments.folder, arguments.ocr) else 3)
