"""Shows that a DOCX converts in time and memory in line with its length, and that hostile containers end quickly.

python -m bench.formats [FILE.docx]
"""

import argparse
import io
import json
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from bench.measure import ROOT
from bench.probe import peak_bytes

REPEATS = (1, 2, 4)
MOST_GROWTH = 1.5  # of the cost of one copy, from the shortest document to the longest; quadratic work would give 4
MOST_SECONDS = 2.0
MEMORY_CAP = 200 << 20
_MEBIBYTE = 1 << 20


def zipped(members: Mapping[str, bytes | Iterable[bytes]]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            with archive.open(name, "w") as member:
                member.writelines([data] if isinstance(data, bytes) else data)
    return file.getvalue()


def parts_of(file: Path | io.BytesIO) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repeated(parts: dict[str, bytes], times: int) -> bytes:
    """The document with its body so many times over."""
    head, start, rest = parts["word/document.xml"].partition(b"<w:body>")
    body, end, tail = rest.partition(b"</w:body>")
    return zipped(parts | {"word/document.xml": head + start + body * times + end + tail})


def made_up_handbook() -> dict[str, bytes]:
    """A million characters in headings, paragraphs, lists and tables."""
    import docx

    document = docx.Document()
    document.add_heading("Leave and absence", 1)
    for style in (None, None, "List Number", "List Number", "List Bullet"):
        paragraph = document.add_paragraph("Staff give notice of leave to the office in good time. " * 3, style)
        paragraph.add_run("This is binding.").bold = True
    for row in document.add_table(3, 3).rows:
        for cell in row.cells:
            cell.text = "Ten days"
    document.save(file := io.BytesIO())
    return parts_of(io.BytesIO(repeated(parts_of(file), 1000)))


def hostile_files() -> dict[str, bytes]:
    import openpyxl

    nested = b"the middle"
    for _ in range(50):
        nested = zipped({"inner.zip": nested})
    book = openpyxl.Workbook()
    book.active["A1"] = "the only cell"
    book.save(file := io.BytesIO())
    parts, name = parts_of(file), "xl/worksheets/sheet1.xml"
    claimed = parts[name].replace(b'ref="A1:A1"', b'ref="A1:XFD1048576"')
    rows = b"".join(b'<row r="%d" ht="15" customHeight="1"/>' % number for number in range(2, 1_000_001))
    return {
        "ZIP bomb of 1 GiB": zipped({"zeros": [bytes(_MEBIBYTE)] * 1024}),
        "ZIP nested 50 deep": nested,
        "sheet that claims a million rows": zipped(parts | {name: claimed}),
        "sheet that lists a million empty rows": zipped(
            parts | {name: claimed.replace(b"</sheetData>", rows + b"</sheetData>")}
        ),
    }


def probe(function: str, path: str) -> None:
    """Runs in a process of its own. The memory is what the call adds to the peak, after all imports."""
    import pdfcore
    import pdfcore.export.extraction

    call = getattr(pdfcore, function)
    if function == "extract":
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    before, start = peak_bytes(), time.process_time()
    call(path)
    print(json.dumps([time.process_time() - start, (peak_bytes() - before) / _MEBIBYTE]))


def measure(name: str, function: str, data: bytes) -> list[float]:
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        code = "import sys, bench.formats; bench.formats.probe(*sys.argv[1:])"
        output = subprocess.check_output([sys.executable, "-c", code, function, file.name], cwd=ROOT)
    seconds, memory = json.loads(output)
    print(f"{name:40}{seconds:7.2f} s{memory:7.0f} MiB", flush=True)
    return [seconds, memory]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docx", type=Path, nargs="?", help="a long document (default: one that is made up)")
    path = parser.parse_args().docx
    parts = parts_of(path) if path else made_up_handbook()
    costs = [measure(f"convert, the DOCX {times} times over", "convert", repeated(parts, times)) for times in REPEATS]
    growth = [last / REPEATS[-1] / max(first, 1e-3) for first, last in zip(costs[0], costs[-1], strict=True)]
    print(f"cost of a copy, longest against shortest: time {growth[0]:.2f}, memory {growth[1]:.2f}\n")
    slowest = max(measure(name, "extract", data)[0] for name, data in hostile_files().items())
    return int(max(growth) > MOST_GROWTH or slowest > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
