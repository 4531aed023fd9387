"""What is learnt of a file apart from the timed rounds."""

import json
import subprocess
import sys
import time
import timeit
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bench.score.text import words

ROOT = Path(__file__).resolve().parent.parent
SECONDS_TO_HANG = 120
_FLOOR_ROUNDS = 3


class Trial(NamedTuple):
    """One run in a new process."""

    seconds: float = 0
    peak_bytes: int = 0
    words: Counter[str] | None = None
    failure: str | None = None


def try_apart(job: str, reader: str, path: Path) -> Trial:
    command = [sys.executable, "-m", "bench.probe", job, reader, str(path)]
    try:
        done = subprocess.run(command, capture_output=True, timeout=SECONDS_TO_HANG, cwd=ROOT, check=False)
    except subprocess.TimeoutExpired:
        return Trial(failure=f"still running after {SECONDS_TO_HANG} s")
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return Trial(failure=f"crashed with status {done.returncode} {last_words}")
    return Trial(**json.loads(done.stderr.splitlines()[-1]), words=words([done.stdout.decode(errors="replace")]))


def count_pages(path: Path) -> int | None:
    import pdfcore

    with suppress(pdfcore.PdfError, OSError), pdfcore.open(path) as document:
        return len(document)
    return None


def floor_seconds(path: Path) -> float | None:
    """The time that zlib takes to inflate the content of the pages and their forms, which no reader can skip."""
    import pymupdf

    pymupdf.TOOLS.mupdf_display_errors(False)
    try:
        with pymupdf.open(path) as document:
            numbers = {number for page in document for number in page.get_contents()}
            numbers |= {form[0] for page in document for form in page.get_xobjects()}
            streams = [
                document.xref_stream_raw(number)
                for number in numbers
                if document.xref_get_key(number, "Filter")[1].strip("[ ]") == "/FlateDecode"
            ]

        def inflate() -> None:
            for stream in streams:
                zlib.decompressobj().decompress(stream)

        return min(timeit.repeat(inflate, timer=time.process_time, number=1, repeat=_FLOOR_ROUNDS)) if streams else None
    except Exception:  # a damaged or encrypted file has no floor to show
        return None
