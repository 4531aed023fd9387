"""Documents in threads and in processes."""

import multiprocessing
import os
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from files import pages_showing
from hard_inputs import UNBOUNDED, with_an_endless_page
from pdfs import Pdf, show

import pdfcore
from pdfcore._platform import file_identity

TEXTS = [f"Page number {number}" for number in range(40)]
PATIENCE = 60  # seconds, after which a test has hung

# Python 3.12 warns of forking beside threads, which is what some of these tests are about.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def texts_of(doc):
    return [page.extract_text() for page in doc]


def views_of(page):
    return page.extract_text(), page.words, page.chars, page.width, page.links, page.extract_text(clip=(0, 0, 99, 99))


@pytest.fixture
def path(tmp_path):
    """Too large to be read whole."""
    pdf = Pdf()
    for text in TEXTS:
        pdf.page(show(text) + " " * 20_000)
    (tmp_path / "file.pdf").write_bytes(pdf.save())
    return tmp_path / "file.pdf"


@contextmanager
def busy_document(limits=UNBOUNDED):
    """A document that another thread is in the middle of reading, and the future of that reading."""
    with ThreadPoolExecutor(1) as pool, pdfcore.open(with_an_endless_page(), limits=limits) as doc:
        reading = pool.submit(doc[0].extract_text)
        while "unlocked" in repr(doc._handle._lock) and not reading.done():
            time.sleep(0.001)
        yield doc, reading


def in_a_fork(function):
    """What `function` returns or raises in a forked child."""

    def answer():
        try:
            sender.send(function())
        except pdfcore.PdfError as error:
            sender.send(error)

    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=answer, daemon=True)
    child.start()
    child.join(PATIENCE)
    assert child.exitcode == 0
    return receiver.recv()


def test_threads_share_a_document(path):
    expected = [views_of(page) for page in pdfcore.open(path)]
    with pdfcore.open(path) as doc, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(views_of, doc.select(list(range(len(doc))) * 10))) == expected * 10


def test_a_long_call_holds_up_no_other_document(path):
    with busy_document() as (_, reading):
        assert texts_of(pdfcore.open(path)) == TEXTS
        assert not reading.done()


def test_waiting_for_another_thread_counts_towards_the_timeout():
    with busy_document() as (doc, _):
        doc._handle.limits = pdfcore.Limits(timeout=0.1)
        with pytest.raises(pdfcore.LimitError, match=r"timeout is 0\.1"):
            doc[1].extract_text()


def test_close_stops_the_running_call_and_those_that_wait():
    with busy_document() as (doc, reading), ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(doc[1].extract_text)
        doc.close()
        assert isinstance(reading.exception(), pdfcore.ClosedError)
        assert isinstance(waiting.exception(), pdfcore.ClosedError)


def test_close_at_any_moment_gives_right_results_or_an_error(path):
    def read_until_closed(doc):
        with suppress(pdfcore.ClosedError):
            while True:
                for page in doc:
                    assert "".join(char.text for char in page.chars) == TEXTS[page.page_number]

    with ThreadPoolExecutor(3) as pool:
        for round_number in range(60):
            with pdfcore.open(path) as doc:
                readers = [pool.submit(read_until_closed, doc) for _ in range(3)]
                time.sleep(round_number / 30_000)
            for reader in readers:
                reader.result(PATIENCE)


def test_a_page_keeps_its_document_alive_and_results_need_none(path):
    page = pdfcore.open(path)[3]
    array, words = memoryview(page.char_array), page.words
    before = bytes(array)
    page.document.close()
    del page
    assert texts_of(pdfcore.open(path)) == TEXTS  # takes the memory that was freed
    assert bytes(array) == before
    assert pickle.loads(pickle.dumps(words))[2].text == "3"


@pytest.mark.parametrize("method", [pytest.param("fork", marks=pytest.mark.only_on("posix")), "spawn"])
def test_pools_of_processes(path, method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(pdfcore.to_text, [path, path.read_bytes()]) == ["\n\n".join(TEXTS)] * 2
        with pytest.raises(pdfcore.LimitError) as refusal:
            pool.apply(pdfcore.to_text, [path], {"limits": pdfcore.Limits(max_glyphs=3)})
    assert refusal.value.limit == "max_glyphs"


@pytest.mark.only_on("posix")
def test_a_document_works_on_both_sides_of_a_fork(path):
    def read_and_close():
        with doc:
            return texts_of(doc)

    doc = pdfcore.open(path)
    assert doc[0].extract_text() == TEXTS[0]
    assert in_a_fork(read_and_close) == TEXTS
    assert texts_of(doc) == TEXTS


@pytest.mark.parametrize("in_a_thread", [False, True])
@pytest.mark.only_on("posix")
def test_a_fork_in_the_middle_of_a_call(path, in_a_thread):
    def use_and_close():
        assert texts_of(pdfcore.open(path)) == TEXTS
        with doc, ThreadPoolExecutor(1) as pool:  # a new thread may get the identity of the one that was lost
            return pool.submit(doc[1].extract_text).result() if in_a_thread else doc[1].extract_text()

    with busy_document() as (doc, _):
        assert "forked; open it again" in str(in_a_fork(use_and_close))


def test_a_document_says_why_it_cannot_be_sent(path):
    with pytest.raises(TypeError, match="send its path or bytes"):
        pickle.dumps(pdfcore.open(path))


@pytest.mark.parametrize("is_small", [False, True])
def test_a_file_that_shrinks(path, is_small):
    if is_small:
        path.write_bytes(pages_showing(*TEXTS[:2]).save())
    doc = pdfcore.open(path)
    words = doc[0].words
    os.truncate(path, 100)
    for page in doc[0], doc[-1]:
        with pytest.raises(OSError, match="became shorter"):
            page.extract_text()
    assert words[0].text == "Page"


@pytest.mark.only_on("posix")
def test_a_file_that_is_replaced_goes_on_as_it_was(path):
    doc = pdfcore.open(path)
    path.unlink()
    path.write_bytes(pages_showing("Other").save())
    assert texts_of(doc) == TEXTS


@pytest.mark.parametrize("how", ["same size", "longer", "same size and time"])
def test_a_file_that_is_overwritten_in_place(path: Path, how: str) -> None:
    os.utime(path, (1e9, 1e9))
    doc, before = pdfcore.open(path), file_identity(str(path), path.stat())
    assert doc[0].extract_text() == TEXTS[0]
    new = path.read_bytes().replace(b"Page number", b"Leaf number") + b"\n" * (how == "longer")
    while file_identity(str(path), path.stat()) == before:  # the file system's clock has coarse steps
        with open(path, "r+b") as file:
            file.write(new)
    if how != "same size":
        os.utime(path, (1e9, 1e9))
    for use in doc[0].extract_text, doc[20].extract_text, doc[0].render, lambda: pdfcore.to_markdown(doc):
        with pytest.raises(OSError, match="changed while it was open"):
            use()
    assert pdfcore.open(path)[20].extract_text() == "Leaf number 20"


@pytest.mark.only_on("posix")
def test_a_file_that_gets_another_name_or_mode_goes_on(path: Path) -> None:
    doc, changed = pdfcore.open(path), path.stat().st_ctime_ns
    while path.stat().st_ctime_ns == changed:
        path.chmod(0o400)
    assert texts_of(doc) == TEXTS
    path.rename(path.with_name("other.pdf"))
    assert texts_of(doc) == TEXTS
