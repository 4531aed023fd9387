"""What a long-lived worker relies on: threads that scale, a quick start, flat memory, and time in line with the input.

python -m bench.workers [CORPUS] [--only threads|start|cycles|growth|pages|huge]
"""

import argparse
import hashlib
import itertools
import multiprocessing
import os
import statistics
import subprocess
import sys
import time
import timeit
import warnings
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pdfcore
from bench.measure import count_pages
from bench.probe import peak_bytes
from tests.support.pdfs import Pdf, one_page, show, stream

ROUNDS = 5  # the best counts
PAIRS = 25  # of runs on one core and on two
STARTS = 40
CONTROL_BYTES = 128 << 20
LINE = "The quick brown fox jumps over the lazy dog, and runs on to the end of the line"
PAGES_IN_A_CYCLE = 20  # so that the long books do not take all the time
SCAN_BYTES = 10_000_000


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text(encoding="ascii").split()[1]) * os.sysconf("SC_PAGESIZE")


def read(source: Path | bytes, most_pages: int | None = None) -> None:
    with pdfcore.open(source) as document:
        for page in itertools.islice(document, most_pages):
            page.extract_text()


def try_to_read(path: Path, most_pages: int | None = None) -> bool:
    with suppress(pdfcore.PdfError):
        read(path, most_pages)
        return True
    return False


def best_seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, "gc.enable()", time.process_time, repeat=ROUNDS, number=1))


def read_all(files: list[Path]) -> None:
    for path in files:
        try_to_read(path)


def convert_all(files: list[Path]) -> None:
    for path in files:
        with suppress(pdfcore.PdfError):
            pdfcore.to_markdown(path)


def _twice(pool: Executor, work: Callable[[], object]) -> None:
    for future in [pool.submit(work), pool.submit(work)]:
        future.result()


def measure_threads(files: list[Path], pair_count: int) -> None:
    """By the clock, so it wants two quiet cores. The controls need no GIL, and show what the machine has to give.

    Two virtual cores may be one real core, which SHA-256 hardly feels. So the same work in processes is a control too.
    """
    longest, block = max(files, key=lambda path: count_pages(path) or 0), bytes(CONTROL_BYTES)
    reading, converting = partial(read_all, files), partial(convert_all, files)
    spawn, be_quiet = multiprocessing.get_context("spawn"), partial(warnings.simplefilter, "ignore")
    with ExitStack() as stack, warnings.catch_warnings(action="ignore"):
        threads = {count: stack.enter_context(ThreadPoolExecutor(count, initializer=be_quiet)) for count in (1, 2)}
        processes = {count: stack.enter_context(ProcessPoolExecutor(count, spawn, be_quiet)) for count in (1, 2)}
        works: dict[str, Callable[[int], object]] = {
            "text of separate documents": lambda count: _twice(threads[count], reading),
            "a control, the same text in processes": lambda count: _twice(processes[count], reading),
            "Markdown of separate documents": lambda count: _twice(threads[count], converting),
            "a control, the same Markdown in processes": lambda count: _twice(processes[count], converting),
            f"to_text({longest.name}, threads=)": lambda count: pdfcore.to_text(longest, threads=count),
            f"to_markdown({longest.name}, threads=)": lambda count: pdfcore.to_markdown(longest, threads=count),
            "a control, SHA-256": lambda count: _twice(threads[count], partial(hashlib.sha256, block)),
        }
        gains: dict[str, list[float]] = {name: [] for name in works}
        for _ in range(pair_count + 1):  # in turns, so that a slow minute of the machine falls on all
            for name, work in works.items():
                one, two = (timeit.timeit(partial(work, count), "gc.enable()", number=1) for count in (1, 2))
                gains[name].append(one / two)
    has_gil = getattr(sys, "_is_gil_enabled", lambda: True)()
    print(f"threads: Python {sys.version.split()[0]}, {'with' if has_gil else 'without'} the GIL")
    for name, (_warm_up, *pairs) in gains.items():
        low, median, high = statistics.quantiles(pairs)
        spread = f"half of {pair_count} pairs give {low:.2f}x to {high:.2f}x"
        print(f"threads: {name}: two give {median:.2f}x of one; {spread}")


def measure_start(files: list[Path]) -> None:
    """The command line on one page, beside the imports that it cannot do without."""
    file = next((path for path in files if count_pages(path) == 1), files[0])
    commands = [["-c", "import argparse, json, pdfcore"], ["-m", "pdfcore", "dump", "--pages=1", str(file)]]
    times: list[list[float]] = [[], []]
    for _ in range(STARTS):
        for command, taken in zip(commands, times, strict=True):
            # -E: an installed package has its bytecode, whatever PYTHONDONTWRITEBYTECODE says here.
            run = partial(subprocess.run, [sys.executable, "-E", *command], capture_output=True, check=True)
            taken.append(timeit.timeit(run, number=1))
    imports, dump = map(min, times)
    print(f"start: the imports take {imports:.3f} s and dump of {file.name} {dump:.3f} s: {dump / imports:.2f}x")


def measure_cycles(files: list[Path], count: int) -> None:
    for path in files * 2:
        try_to_read(path, PAGES_IN_A_CYCLE)
    warm = highest = resident_bytes()
    failures = 0
    for path in itertools.islice(itertools.cycle(files), count):
        failures += not try_to_read(path, PAGES_IN_A_CYCLE)
        highest = max(highest, resident_bytes())
    print(
        f"cycles: {count} over {len(files)} files, {failures} of them failing: {warm / 1e6:.1f} MB after warm-up, "
        f"{resident_bytes() / 1e6:.1f} MB at the end, {highest / 1e6:.1f} MB at most"
    )


def with_pages(count: int) -> bytes:
    content = "".join(show(LINE, y=740 - 14 * row) for row in range(40))
    pdf = Pdf()
    for _ in range(count):
        pdf.page(content)
    return pdf.save()


def with_glyphs(count: int) -> bytes:
    return one_page("".join(show("abcdefghi " * (count // 1000), 9, 780 - 7 * row, 0.1) for row in range(100)))


def with_lines(count: int) -> bytes:
    size = 700 / (count * 0.6)  # in two columns
    places = itertools.product((9, 9 + 45 * size), range(count // 2))
    return one_page("".join(show(LINE, round(x, 4), round(780 - 1.2 * size * row, 4), size) for x, row in places))


def with_objects(count: int) -> bytes:
    pdf = Pdf()
    pdf.page(show(LINE))
    for number in range(count):
        pdf.add(f"<< /Number {number} >>")
    return pdf.save()


def measure_growth() -> None:
    for what, build, count in [
        ("pages", with_pages, 500),
        ("glyphs on a page", with_glyphs, 100_000),
        ("lines on a page", with_lines, 1000),
        ("objects", with_objects, 50_000),
    ]:
        for job in (read, pdfcore.to_markdown):
            few, many = (best_seconds(partial(job, build(size))) for size in (count, 10 * count))
            print(f"growth: {10 * count} {what} take {many / few:.1f}x the time of {count} ({job.__name__})")


def resident_while_reading(path: Path) -> list[int]:
    with pdfcore.open(path) as document:
        return [resident_bytes() for page in document if page.extract_text() and page.page_number % 1000 == 999]


def peak_after_first_page(path: Path) -> int:
    read(path, 1)
    return peak_bytes()


def write_scan(path: Path, pages: int) -> None:
    pdf = Pdf()
    image = stream(bytes(SCAN_BYTES), "/Subtype /Image /Width 2500 /Height 4000 /ColorSpace /DeviceGray")
    for _ in range(pages):
        pdf.page(show(LINE) + "612 0 0 792 0 0 cm /Scan Do", resources=f"/XObject << /Scan {pdf.add(image)} >>")
    path.write_bytes(pdf.save())


def measure_files(wanted: set[str]) -> None:
    """Each is read in a new process, whose memory holds nothing else."""
    apart = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    with TemporaryDirectory() as folder, apart:
        path = Path(folder, "made.pdf")
        if "pages" in wanted:
            path.write_bytes(with_pages(20_000))
            first, *_, last = apart.submit(resident_while_reading, path).result()
            print(f"pages: {first / 1e6:.1f} MB after 1,000 pages, {last / 1e6:.1f} MB after 20,000")
        if "huge" in wanted:
            write_scan(path, 100)
            peak = apart.submit(peak_after_first_page, path).result()
            print(f"huge: the first page of a file of {path.stat().st_size / 1e6:.0f} MB peaks at {peak / 1e6:.1f} MB")


def main() -> None:
    measures = ["threads", "start", "cycles", "growth", "pages", "huge"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("examples"), help="has PDFs at any depth")
    parser.add_argument("--only", choices=measures, action="append")
    parser.add_argument("--cycles", type=int, default=20_000)
    parser.add_argument("--pairs", type=int, default=PAIRS, help="of runs on one core and on two")
    arguments = parser.parse_args()
    wanted, files = set(arguments.only or measures), sorted(arguments.corpus.rglob("*.pdf"))
    if not files:
        parser.error(f"there is no PDF in {arguments.corpus}")
    if "cycles" in wanted:
        measure_cycles(files, arguments.cycles)
    if "threads" in wanted:
        measure_threads(files, arguments.pairs)
    if "start" in wanted:
        measure_start(files)
    if "growth" in wanted:
        measure_growth()
    measure_files(wanted)


if __name__ == "__main__":
    main()
