"""Writes the fuzzers' first inputs: every small file that the engine's tests open, and the streams inside it.

python tests/fuzz/seed.py OUTPUT [FOLDER OF MORE PDFS]
"""

import hashlib
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from unittest import mock

import pytest

from pdfcore._native.handle import Handle

LARGEST_SEED = 8 << 10  # as for -max_len; small inputs run many times faster
LARGEST_TEST_FILE = 64 << 10  # larger ones repeat one thing to test a limit, and take minutes to search
MOST_FROM_ONE_TEST = 4  # property tests open hundreds of files that differ little
TESTED = ["engine", "catalog", "images", "document/test_page.py", "document/test_regions.py", "layout"]
CODES = bytes.fromhex("0001 0002 0041 20 41 61 8140 889f 4e00 d840dc00 ffff")
# The tests' formulas come from TeX, in files that are too large.
FORMULA = b"""BT /CMR10 10 Tf 72 700 Td (The sum ) Tj /CMMI10 10 Tf (x) Tj /CMR10 7 Tf 4 Ts (2) Tj 0 Ts /CMR10 10 Tf
( + ) Tj /CMMI10 10 Tf (y) Tj /CMR10 10 Tf ( is that of the line under it:) Tj 100 -30 Td /CMEX10 10 Tf (X) Tj
/CMMI10 10 Tf 15 7 Td (a) Tj 0 -14 Td (b) Tj /CMSY10 10 Tf 12 7 Td (<) Tj /CMR10 10 Tf (1) Tj
/CambriaMath 10 Tf 20 0 Td (x) Tj 20 0 Td (y) Tj /Symbol 10 Tf -10 0 Td (\\345) Tj ET 186 672 8 .4 re f"""

_STREAM = re.compile(rb"obj\s*<<((?:(?!obj).){0,600}?)>>\s*stream\r?\n(.*?)\s?endstream", re.DOTALL)
_FONT_PROGRAM = (b"%!", b"\x80\x01", b"\0\1\0\0", b"true", b"OTTO", b"ttcf", b"\1\0\4")


def seeds_in(file: bytes) -> Iterator[tuple[str, bytes]]:
    """Each with the name of its target."""
    yield "document", file
    for entries, data in (match.groups() for match in _STREAM.finditer(file)):
        if b"/Filter" in entries or b"/Image" in entries:
            yield "filters", re.sub(rb"/Length \d+( 0 R)?|\n", b" ", entries) + b"\n" + data
        with suppress(zlib.error):
            data = zlib.decompressobj().decompress(data, LARGEST_SEED)
        if data.startswith(_FONT_PROGRAM):
            yield "font", data
        elif b"begincmap" in data:
            yield "cmap", CODES + b"\n" + data
        elif re.search(rb"\b(T[jJ]|re|Do|BI)\s", data):
            yield "jobs", data[:LARGEST_SEED]
            start = data[: LARGEST_SEED // 4]
            yield "content", b"BT /F1 9 Tf (form) Tj ET 0 0 9 9 re f\n" + re.sub(rb"/\w+(?= \S+ Tf)", b"/F1", start)


def save(file: bytes, output: Path) -> None:
    for target, seed in seeds_in(file):
        if len(seed) <= LARGEST_SEED:
            (output / target).mkdir(parents=True, exist_ok=True)
            # The jobs are slow, so one seed stands for all that differ only in their numbers and strings.
            kind = re.sub(rb"[-\d.\s]+|\([^)]*\)", b"", seed) if target == "jobs" else seed
            (output / target / hashlib.sha1(kind).hexdigest()).write_bytes(seed)


class Recorder:
    """A pytest plugin that saves the files which each test opens."""

    def __init__(self, output: Path) -> None:
        self.output = output

    @pytest.fixture(autouse=True)
    def record(self) -> Iterator[None]:
        files: list[bytes] = []
        open_file = Handle._open

        def open_and_note(handle: Handle, source: Any, password: Any) -> Any:
            if isinstance(source, bytes) and len(source) <= LARGEST_TEST_FILE:
                files.append(source)
            return open_file(handle, source, password)

        with mock.patch.object(Handle, "_open", open_and_note):
            yield
        for file in files[:MOST_FROM_ONE_TEST]:
            save(file, self.output)


def main(output: Path, *folders: Path) -> None:
    if pytest.main(["--quiet", "-m", "not slow", *(f"tests/{path}" for path in TESTED)], plugins=[Recorder(output)]):
        sys.exit("The tests that give the seeds failed.")
    (output / "jobs" / "formula").write_bytes(FORMULA)
    for folder in folders:
        for path in folder.rglob("*.pdf"):
            save(path.read_bytes(), output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
