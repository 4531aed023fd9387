"""Times the batch command by the clock, so it wants a quiet machine with two cores or more.

python -m bench.batch CORPUS [--files 50000]
"""

import argparse
import math
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.measure import ROOT
from bench.probe import peak_bytes
from pdfcore.batch import Progress, convert_folder, read_manifest
from tests.support.pdfs import one_page, show

DOCUMENTS_A_DAY = 1_000_000
SECONDS_A_DAY = 24 * 60 * 60
PAGES_IN_A_DOCUMENT = 20
ROUNDS = 2  # the best counts


def run_batch(corpus: Path, *options: object) -> tuple[float, int]:
    """The seconds of the whole command, into an empty folder, and the pages that it converted."""
    with TemporaryDirectory() as output:
        command = [sys.executable, "-m", "pdfcore", "batch", corpus, output, "--include", "*.pdf", *options]
        started = time.perf_counter()
        done = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - started
        if done.returncode not in (0, 3):  # 3: some files are damaged or need OCR, as in any real corpus
            sys.exit(done.stderr)
        return seconds, sum(row.pages or 0 for row in read_manifest(output))


def measure_speed(corpus: Path) -> None:
    rounds = [[run_batch(corpus, "--workers", workers) for workers in (1, 2)] for _ in range(ROUNDS)]
    (one, pages), (two, pages_of_two) = map(min, zip(*rounds, strict=True))
    with TemporaryDirectory() as cache:
        filling, _ = run_batch(corpus, "--workers", 2, "--cache", cache)
        cached, pages_cached = min(run_batch(corpus, "--workers", 2, "--cache", cache) for _ in range(ROUNDS))
        size = sum(path.stat().st_size for path in Path(cache).rglob("*") if path.is_file())
    if not pages or not pages == pages_of_two == pages_cached:
        sys.exit(f"the runs converted {pages}, {pages_of_two} and {pages_cached} pages")
    cores = math.ceil(DOCUMENTS_A_DAY * PAGES_IN_A_DOCUMENT / SECONDS_A_DAY / (pages / one) * 10) / 10
    print(f"one worker:    {one:6.2f} s  {pages / one:.0f} pages a second, of {pages} pages")
    print(f"two workers:   {two:6.2f} s  {one / two:.2f}x of one")
    print(f"filling cache: {filling:6.2f} s  {size / pages / 1000:.1f} kB a page")
    print(f"cached rerun:  {cached:6.2f} s  {two / cached:.1f}x of two workers without a cache")
    print(f"a million documents of {PAGES_IN_A_DOCUMENT} pages a day: {cores} cores")


def measure_memory(count: int) -> None:
    """This process is the parent."""
    marks = {max(count // 50, 1), count // 5, count // 2, count}

    def note(progress: Progress) -> None:
        if progress.finished in marks:
            print(f"the parent's peak after {progress.finished:6} files: {peak_bytes() / 1e6:.1f} MB")

    with TemporaryDirectory() as inputs, TemporaryDirectory() as output:
        for number in range(count):
            Path(inputs, f"{number}.pdf").write_bytes(one_page(show(f"Invoice {number}")))
        print(f"the parent's peak before the run:     {peak_bytes() / 1e6:.1f} MB")
        summary = convert_folder(inputs, output, workers=2, on_progress=note)
        print(f"{summary.done} of {count} small files done, {summary.done / summary.seconds:.0f} a second")
        again = convert_folder(inputs, output, workers=2)
        print(f"and after a rerun that passes over {again.earlier}: {peak_bytes() / 1e6:.1f} MB, {again.seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, nargs="?", help="a folder with PDFs at any depth")
    parser.add_argument("--files", type=int, default=50_000, help="for the measure of memory; 0 leaves it out")
    arguments = parser.parse_args()
    if arguments.files:
        measure_memory(arguments.files)
    if arguments.corpus:
        measure_speed(arguments.corpus.resolve())


if __name__ == "__main__":
    main()
