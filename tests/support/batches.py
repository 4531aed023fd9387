"""Inputs for the tests of batch work, and ways to look at its output."""

import time

import psutil
from pdfs import Pdf, one_page, show

from pdfcore.batch import read_manifest


def letter(text):
    return one_page(show(text))


def book(pages, title="Part"):
    """It has what only the whole document can tell: furniture, heading levels, and paragraphs that cross pages."""
    pdf = Pdf()
    for number in range(pages):
        size = 24 if number == pages - 1 else 16  # the largest heading comes last
        heading = show(f"{title} {'ABCDEFGHIJ'[number % 10] * 3}", y=700, size=size, font="Bold") * (number % 2)
        lines = [
            f"and the words of page {number} go on in line {line} as far as the margin on the" for line in range(40)
        ]
        body = "".join(show(text, y=670 - 14 * line) for line, text in enumerate(lines))
        pdf.page(show("A running header", y=760, size=9) + heading + body + show(str(number + 1), x=300, y=30, size=9))
    return pdf.save()


def fill(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def library(count):
    """Books in a few folders, and one file that fails."""
    return {f"{n % 3}/{n}.pdf": book(4, f"Book {n}") for n in range(count)} | {"bad.pdf": b"%PDF-1.4 and no more"}


def outcome(folder):
    """All that is in an output folder, hidden files too, apart from the times."""
    files = {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}
    rows = [row._replace(seconds=None) for row in read_manifest(folder)]
    assert files.pop("manifest.jsonl").count(b"\n") == len(rows)
    return files, rows


def timeless(result):
    return result._replace(stats=result.stats._replace(read_seconds=0, write_seconds=0))


def wait_until(condition):
    end = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.002)
    return value


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
