"""Writes all that pdfcore reads from some PDFs into a folder, so that two systems can be compared file by file."""

import hashlib
import sys
from pathlib import Path

import pdfcore
from pdfcore.cli import main as run_command

COMMANDS = {
    "json": ["dump", "--detail", "chars"],
    "md": ["export"],
    "jsonl": ["export", "--format", "chunks"],
    "txt": ["text", "--layout"],
}


def describe_drawing(path):
    """Yields the shapes, and a digest of each image that the engine decodes itself."""
    try:
        with pdfcore.open(path) as doc:
            for page in doc.pages:
                yield from map(repr, page.shapes)
                for image in page.images:
                    coding, data, _ = image.source.coded()
                    yield hashlib.sha256(data if coding else image.source.pixels().data).hexdigest()
    except pdfcore.PdfError as error:
        yield type(error).__name__


def write_outputs(folder, paths):
    folder.mkdir(parents=True)
    for number, path in enumerate(paths):
        stem = folder / f"{number}-{Path(path).stem}"
        codes = [run_command([*command, path, "-o", f"{stem}.{suffix}"]) for suffix, command in COMMANDS.items()]
        Path(f"{stem}.rest").write_bytes("\n".join([f"exit codes {codes}", *describe_drawing(path)]).encode())


if __name__ == "__main__":
    write_outputs(Path(sys.argv[1]), sys.argv[2:])
