import io
import itertools
import os
import subprocess
import sys
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import psutil
import pytest
from batches import book, has_ended, letter, timeless, wait_until
from commands import ROOT
from typeset import body, document, grid

import pdfcore
from pdfcore import Limits, convert_many


class CountingExecutor(ThreadPoolExecutor):
    calls = 0

    def submit(self, call):
        self.calls += 1
        return super().submit(call)


def texts(results):
    return [type(each.error) if each.error else each.result.text for each in results]


def workers_of(process):
    return [child for child in process.children() if "pdfcore.batch.worker" in " ".join(child.cmdline())]


@pytest.fixture
def pipe(tmp_path):
    """A source on which a worker hangs, out of the reach of any timeout of its own."""
    os.mkfifo(tmp_path / "pipe.pdf")
    return tmp_path / "pipe.pdf"


def test_every_kind_of_source_in_order_and_each_failure_on_its_own(tmp_path):
    (tmp_path / "a.pdf").write_bytes(letter("path"))
    sources = [book(30), tmp_path / "a.pdf", b"", io.BytesIO(letter("file")), str(tmp_path / "gone.pdf")]
    sources += [memoryview(letter("view")), 7, tmp_path]
    results = list(convert_many(sources))
    assert all(each.source is source for each, source in zip(results, sources, strict=True))
    assert texts(results[1:]) == [
        "path",
        pdfcore.FormatError,
        "file",
        FileNotFoundError,
        "view",
        TypeError,
        IsADirectoryError,
    ]
    assert timeless(results[0].result) == timeless(pdfcore.convert(sources[0]))
    assert not workers_of(psutil.Process())


def test_an_endless_stream_is_taken_only_a_little_ahead():
    numbers = itertools.count()
    results = convert_many((letter(f"n{number}") for number in numbers), workers=2)
    assert texts(itertools.islice(results, 20)) == [f"n{number}" for number in range(20)]
    assert next(numbers) <= 20 + 4 * 2
    results.close()
    assert not workers_of(psutil.Process())


def test_what_a_failing_stream_gave_is_handed_out_first():
    def sources():
        yield letter("kept")
        raise KeyError("the queue is gone")

    results = convert_many(sources(), executor=ThreadPoolExecutor(1))
    assert next(results).result.text == "kept"
    with pytest.raises(KeyError):
        next(results)


@pytest.mark.only_on("posix")
def test_a_worker_that_dies_costs_one_document(pipe):
    def kill_the_reader():
        with open(pipe, "wb"):  # returns when the worker has opened it
            (worker,) = workers_of(psutil.Process())
            worker.kill()

    with ThreadPoolExecutor(1) as killer:
        killer.submit(kill_the_reader)
        results = list(convert_many([letter("before"), pipe, letter("after")], workers=1))
    assert texts(results) == ["before", pdfcore.WorkerError, "after"]
    assert "Killed" in str(results[1].error)


@pytest.mark.only_on("posix")
def test_a_worker_that_hangs_is_stopped_after_the_timeout(pipe):
    results = list(convert_many([pipe, letter("after")], workers=1, limits=Limits(timeout=1)))
    assert texts(results) == [pdfcore.LimitError, "after"]
    assert results[0].error.limit == "timeout"


@pytest.mark.only_on("posix")
def test_a_script_needs_no_main_guard_and_its_workers_end_with_it(pipe):
    code = f"import pdfcore; list(pdfcore.convert_many([{str(pipe)!r}]))"
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT) as script, open(pipe, "wb"):
        (worker,) = workers_of(psutil.Process(script.pid))
        script.kill()
        assert wait_until(lambda: has_ended(worker.pid))


@pytest.mark.parametrize("pages", [None, [7, 0, 1, 2, 2, 11, -2]])
def test_a_document_that_is_split_by_pages_comes_out_the_same(pages):
    source = book(12)
    with CountingExecutor(2) as executor:
        (split,) = convert_many([source], executor=executor, split_pages=2, pages=pages)
    assert executor.calls == 1 + 4 + 1
    assert timeless(split.result) == timeless(pdfcore.convert(source, pages=pages))


def test_a_table_is_joined_over_pages_that_different_workers_read():
    header, ports = ["Port", "Ships", "Boats"], ["Hull", "Leith", "Dover", "Cork"]
    rows = [[port, str(10 + count), str(20 + count)] for count, port in enumerate(ports)]
    source = document(body(700) + grid([header, *rows[:2]], y=130), grid([header, *rows[2:]], y=740) + body(600))
    (split,) = convert_many([source], workers=2, split_pages=1)
    assert "| Leith | 11 | 21 |\n| Dover | 12 | 22 |" in split.result.markdown
    assert timeless(split.result) == timeless(pdfcore.convert(source))


def test_real_books_that_are_split_come_out_the_same(corpus):
    paths = sorted((corpus / "books").glob("*.pdf"), key=os.path.getsize)[:5]
    for each in convert_many(paths, workers=2, split_pages=3):
        assert timeless(each.result) == timeless(pdfcore.convert(each.source)), each.source


def test_options_reach_the_workers_of_a_standard_pool():
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        (each,) = convert_many([book(3)], executor=executor, page_separators=True)
        assert each.result.markdown == pdfcore.to_markdown(book(3), page_separators=True)
        executor.submit(os._exit, 1)
        with pytest.raises(BrokenExecutor):
            list(convert_many([book(3)], executor=executor))


@pytest.mark.parametrize(
    ("sources", "wrong", "error"),
    [
        ("one.pdf", {}, TypeError),
        ([], {"workers": 0}, ValueError),
        ([], {"executor": "tcp://127.0.0.1:8786"}, TypeError),
        ([], {"heading_ratio": -1}, ValueError),
        ([], {"colour": "red"}, TypeError),
        ([], {"cache": __file__}, FileExistsError),
    ],
)
def test_wrong_arguments_raise_at_the_call(sources, wrong, error):
    with pytest.raises(error):
        convert_many(sources, **wrong)
