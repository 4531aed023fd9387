"""Threads that use one object at the same moment. They find most on a free-threaded Python, but hold on any."""

import gc
import os
import pickle
import random
import subprocess
import sys
import sysconfig
import threading
import types
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any, TypeVar

import pytest
from commands import ROOT, SAMPLE
from hard_inputs import UNBOUNDED, with_an_endless_page
from pdfs import one_page, show

import pdfcore
from pdfcore._native import _objects, content
from pdfcore.compat import pymupdf
from pdfcore.layout.lines import Line, one_on_each_line

T = TypeVar("T")

THREADS = 4
PATIENCE = 120  # seconds, after which a test has hung
IS_FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))

PAGE_VIEWS: list[Callable[[Any], object]] = [
    lambda page: page.extract_text(),
    lambda page: page.extract_text(layout=True),
    lambda page: (page.words, page.chars, bytes(page.char_array)),
    lambda page: (page.spans, page.text_lines),
    lambda page: page.lines,
    lambda page: page.rects,
    lambda page: (page.curves, page.shapes),
    lambda page: page.blocks,
    lambda page: [(table.rows, table.to_markdown(), table.to_html()) for table in page.tables],
    lambda page: (page.links, page.annotations, page.label, page.classify()),
    lambda page: page.search("solar panels"),
    lambda page: page.crop((0, 0, 300, 400)).blocks,
    lambda page: (page.document.toc, page.document.metadata, page.document.structure, page.document.tables),
    lambda page: pdfcore.to_markdown(page.document),
    lambda page: pdfcore.chunk(page.document, max_tokens=60),
]


@pytest.fixture(autouse=True)
def frequent_switches() -> Iterator[None]:
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


def at_once(work: Callable[[int], T]) -> list[T]:
    """Starts `work` on all threads together, each with its number."""
    barrier = threading.Barrier(THREADS)

    def run(number: int) -> T:
        barrier.wait(PATIENCE)
        return work(number)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def check_views(make: Callable[[], T], views: list[Callable[[T], object]], rounds: int) -> None:
    """In each round, the threads take all views of one new object, each in an order of its own."""
    expected = {view: view(make()) for view in views}

    def check(shared: T, seed: int) -> None:
        at_once(lambda number: look(shared, random.Random(seed * THREADS + number)))

    def look(shared: T, chance: random.Random) -> None:
        for view in chance.sample(views, len(views)):
            assert view(shared) == expected[view]

    for seed in range(rounds):
        check(make(), seed)


def run_apart(code: str, *arguments: str | Path) -> str:
    """Runs in a new process, where nothing has been imported, and nothing forces the GIL off."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHON_GIL"}
    command = [sys.executable, "-c", code, *arguments]
    ended = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout


if IS_FREE_THREADED:

    def test_the_gil_stays_off() -> None:
        code = """if True:
            import pkgutil, sys, pdfcore
            assert "solar panels" in pdfcore.to_markdown(sys.argv[1], threads=2)
            assert pdfcore.open(sys.argv[1])[0].render(dpi=9).width
            for module in pkgutil.walk_packages(pdfcore.formats.__path__, "pdfcore.formats."):
                __import__(module.name)
            import cloudpickle, compressed_rtf, fsspec, olefile, striprtf, turbohtml, urllib3, xlsxwriter
            print(sys._is_gil_enabled())
        """
        assert run_apart(code, SAMPLE) == "False\n"


@pytest.mark.parametrize("page_number", [0, 1])
def test_one_page(page_number: int) -> None:
    check_views(lambda: pdfcore.open(SAMPLE)[page_number], PAGE_VIEWS, rounds=6)


def test_one_result() -> None:
    stored = pickle.dumps(pdfcore.convert(SAMPLE))
    views: list[Callable[[Any], object]] = [
        lambda result: (result.text, result.words),
        lambda result: result.locate(0, len(result.markdown)),
        lambda result: result.search("solar panels"),
        lambda result: [(block.table.to_html(), block.table.to_csv()) for block in result.blocks if block.table],
        lambda result: pickle.loads(pickle.dumps(result.blocks)),
    ]
    check_views(lambda: pickle.loads(stored), views, rounds=10)


def test_one_page_of_the_pymupdf_layer() -> None:
    def view_as(option: str) -> Callable[[Any], object]:
        return lambda page: page.get_text(option)

    views = [view_as(option) for option in ("text", "words", "blocks", "dict", "rawdict")]
    check_views(lambda: pymupdf.open(SAMPLE)[0], views, rounds=10)


def test_a_line_makes_its_text_once() -> None:
    """A thread that finds the texts made soon catches up with the one that makes them."""
    doc = pdfcore.open(one_page(show("a line of text")))
    data = doc[0]._read(content.BLOCKS)
    lines = data.block_lines(one_on_each_line([0] * 100_000), Line)
    first, *others = at_once(lambda _: [id(line.text) for line in lines])
    assert all(other == first for other in others)


@pytest.mark.parametrize("attempt", range(5))  # without the lock, about every other one fails
def test_a_page_makes_its_colours_once(attempt: int) -> None:
    strokes = "".join(f"{number / 200} 0 1 RG 10 {number} m 50 {number} l S " for number in range(200))
    page = pdfcore.open(one_page(f"1 0 0 rg 10 10 50 50 re f {strokes}"))[0]
    pages = [page._read(content.SHAPES) for _ in range(1500)]
    first, *others = at_once(lambda _: [data.shapes(content.RECT, pdfcore.GeomRect)[0].fill_color for data in pages])
    assert first[0] == (1, 0, 0)
    assert all(ours is theirs for other in others for ours, theirs in zip(first, other, strict=True))


def test_nothing_keeps_an_object_that_has_no_lock() -> None:
    """See csrc/python/threads.h."""
    page = pdfcore.open(SAMPLE)[1]
    waiting = [page, pdfcore.convert(page.document), *(view(page) for view in PAGE_VIEWS)]
    seen: dict[int, object] = {}
    while waiting:
        found = waiting.pop()
        if id(found) not in seen and not isinstance(found, type | types.ModuleType | types.FunctionType):
            seen[id(found)] = found
            waiting += gc.get_referents(found)
    kinds = {type(found).__name__ for found in seen.values() if type(found).__module__ == _objects.__name__}
    assert {"PageData", "PageSink"} <= kinds <= {"PageData", "PageSink", "Line", "UserCount"}


def test_warnings_are_listed_while_they_grow() -> None:
    doc, count = pdfcore.open(SAMPLE), 300

    def work(number: int) -> None:
        for page_number in range(count):
            doc._reader.warn("code", f"from thread {number}", page_number)
            assert len(doc.warnings) > page_number

    at_once(work)
    assert len(set(doc.warnings)) == len(doc.warnings) == THREADS * count


def test_records_are_made_and_freed_while_the_collector_runs() -> None:
    doc = pdfcore.open(SAMPLE)
    expected = doc[0].chars, doc[0].spans
    passed_on: list[object] = [None] * THREADS  # so that each list is freed by another thread than made it

    def work(number: int) -> None:
        for round_number in range(20):
            made = passed_on[(number + round_number) % THREADS] = doc[0].chars, doc[0].spans
            if not number and round_number % 5 == 0:
                gc.collect()
            assert made == expected

    at_once(work)


def open_with_file(path: Path, data: bytes) -> tuple[pdfcore.Document, FileIO]:
    """Returns a document and its file, which is closed together with the engine's memory."""
    path.write_bytes(data)
    doc = pdfcore.open(path, limits=UNBOUNDED)
    file = doc._handle._source
    assert isinstance(file, FileIO)
    return doc, file


def in_a_thread_while_this_one_sleeps(work: Callable[[], bool]) -> bool:
    """Without a GIL, a thread that sleeps cannot free the objects that it made and that others have let go of."""
    asleep, answers = threading.Lock(), list[bool]()
    ready = threading.Event()

    def run() -> None:
        try:
            ready.wait(PATIENCE)
            while sys._current_frames()[sleeper].f_code is not sleep.__code__:
                pass
            answers.append(work())
        finally:
            asleep.release()

    def sleep() -> None:
        asleep.acquire()

    sleeper, thread = threading.get_ident(), threading.Thread(target=run)
    asleep.acquire()
    thread.start()
    ready.set()
    sleep()
    thread.join()
    return answers[0]


def test_close_in_another_thread_frees_the_document_at_once(tmp_path: Path) -> None:
    doc, file = open_with_file(tmp_path / "file.pdf", SAMPLE.read_bytes())

    def close() -> bool:
        doc.close()
        return file.closed

    assert in_a_thread_while_this_one_sleeps(close)


def test_a_call_that_close_stopped_frees_the_document(tmp_path: Path) -> None:
    doc, file = open_with_file(tmp_path / "file.pdf", with_an_endless_page())

    def close_during_a_call() -> bool:
        with ThreadPoolExecutor(1) as pool:
            reading = pool.submit(doc[0].extract_text)
            while "unlocked" in repr(doc._handle._lock) and not reading.done():
                pass
            doc.close()
            return isinstance(reading.exception(), pdfcore.ClosedError) and file.closed

    assert in_a_thread_while_this_one_sleeps(close_during_a_call)


def test_all_threads_read_and_close(tmp_path: Path) -> None:
    alone = pdfcore.open(SAMPLE)[1]
    expected = {view: view(alone) for view in PAGE_VIEWS}

    def check(seed: int) -> None:
        doc, file = open_with_file(tmp_path / "file.pdf", SAMPLE.read_bytes())
        page = doc[1]

        def work(number: int) -> None:
            with doc, suppress(pdfcore.ClosedError):
                for view in random.Random(seed * THREADS + number).sample(PAGE_VIEWS[:-1], 1 + number):
                    assert view(page) == expected[view]

        at_once(work)
        assert file.closed

    for seed in range(60):
        check(seed)


FIRST_USES = """if True:
    import random, sys, threading, pdfcore
    from concurrent.futures import ThreadPoolExecutor
    sample, seed = sys.argv[1:]
    uses = [
        lambda: pdfcore.to_markdown(sample),
        lambda: pdfcore.to_text(sample),
        lambda: pdfcore.chunk(sample),
        lambda: pdfcore.extract(sample).format,
        lambda: pdfcore.classify(sample),
        lambda: pdfcore.open(sample)[0].blocks,
        lambda: pdfcore.open(sample)[0].classify(),
        lambda: pdfcore.open(sample).tables,
        lambda: pdfcore.open(sample).search("solar panels"),
        lambda: pdfcore.open(sample).metadata,
    ]
    random.Random(seed).shuffle(uses)
    barrier = threading.Barrier(len(uses))
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(len(uses)) as pool:
        found = list(pool.map(lambda use: (barrier.wait(), use())[1], uses))
    print(found == [use() for use in uses])
"""


@pytest.mark.parametrize("seed", range(4))
def test_the_first_uses_of_a_process(seed: int) -> None:
    """They load modules, compile patterns and fill caches."""
    assert run_apart(FIRST_USES, SAMPLE, str(seed)) == "True\n"
