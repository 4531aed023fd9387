"""`threads=` changes how long a job takes, and nothing else."""

import sys
import threading
import time
import warnings

import pytest
from commands import pdfcore as run
from pdfs import Pdf, show

import pdfcore
from pdfcore import Limits
from pdfcore._native.content import PageReader
from pdfcore.batch import convert_folder
from pdfcore.export import Options
from pdfcore.pipeline.pages import PageLoop

PAGES = 120
CROWDED = {37, 38, 90}  # pages with more than MOST_GLYPHS
MOST_GLYPHS = Limits(max_glyphs=200)


def long_document():
    """Its pages 50 and later use a font that is missing, which only the first of them is warned of."""
    pdf = Pdf()
    for number in range(PAGES):
        lines = [show(f"Chapter {number}", size=20), show(f"The text of page {number} is short.", y=650)]
        lines += [show("in no font", y=600, font="Gone")] * (number >= 50 and number % 3 == 2)
        lines += [show("x" * 60, y=500 - 20 * row) for row in range(5)] * (number in CROWDED)
        pdf.page("\n".join(lines))
    return pdf.save()


LONG = long_document()


@pytest.fixture
def helped(monkeypatch):
    """Lists the pages that other threads read. The job's own is slowed, so that they are sure to get some."""
    read_many, pages = PageReader.read_many, []

    def watched(reader, first, *arguments):
        read = read_many(reader, first, *arguments)
        if threading.current_thread() is threading.main_thread():
            time.sleep(0.002 if threading.active_count() > 1 and not pages else 0)
        else:
            pages.extend(range(first, first + len(read)))
        return read

    monkeypatch.setattr(PageReader, "read_many", watched)
    return pages


def with_warnings(job, *arguments, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return job(*arguments, **options), [str(each.message) for each in caught]


@pytest.mark.parametrize("threads", [2, 5, 500])
@pytest.mark.parametrize("job", [pdfcore.to_text, pdfcore.to_markdown, pdfcore.chunk, pdfcore.classify])
def test_a_job_gives_the_same_on_any_number_of_threads(job, threads, helped):
    alone = with_warnings(job, LONG)
    assert not helped
    assert with_warnings(job, LONG, threads=threads) == alone
    assert helped


@pytest.mark.parametrize("pages", [None, range(PAGES - 1, -1, -1), [*range(60, 100), *range(0, 80, 2)]])
def test_warnings_and_failed_pages_are_those_of_one_thread(pages, helped, tmp_path):
    (path := tmp_path / "long.pdf").write_bytes(LONG)
    options = {"pages": pages, "limits": MOST_GLYPHS, "on_page_error": "skip"}
    alone, shared = pdfcore.convert(path, **options), pdfcore.convert(path, threads=3, **options)
    assert {warning.code for warning in alone.warnings} == {"font_missing", "page_failed"}
    assert (shared.markdown, shared.warnings, shared.words) == (alone.markdown, alone.warnings, alone.words)
    assert helped


@pytest.mark.parametrize("threads", [1, 4])
def test_a_font_is_warned_of_on_the_first_page_that_uses_it(threads, helped):
    with pdfcore.open(LONG) as document:
        loop = PageLoop(document, None, Options(threads=threads), in_order=True)
        texts = loop.collect(lambda page: page.plain_text())
        assert [(warning.code, warning.page_number) for warning in loop.warnings] == [("font_missing", 50)]
        assert texts == [page.extract_text() for page in document]


def test_a_failure_is_raised_and_leaves_no_thread_behind():
    before = threading.active_count()
    with pytest.raises(pdfcore.LimitError, match="max_glyphs"):
        pdfcore.to_text(LONG, limits=MOST_GLYPHS, threads=4)
    assert threading.active_count() == before


def test_a_job_that_is_given_up_leaves_no_thread_behind():
    before = threading.active_count()
    with pdfcore.open(LONG) as document:
        pages = PageLoop(document, [*range(PAGES)] * 20, Options(threads=2)).run(lambda page: page.page_number)
        assert next(pages) == (0, 0)
        assert threading.active_count() == before + 1
        del pages
    assert threading.active_count() == before


def test_a_job_that_is_given_up_may_be_collected_on_its_own_helper(monkeypatch):
    read_many, held, begun, closers, errors = PageReader.read_many, [], threading.Event(), [], []

    def dropping(reader, *arguments):
        if threading.current_thread() is not threading.main_thread() and not closers:
            closers.append(threading.current_thread())
            begun.wait(10)
            held.clear()  # as the garbage collector may, on any thread
        return read_many(reader, *arguments)

    monkeypatch.setattr(PageReader, "read_many", dropping)
    monkeypatch.setattr(sys, "unraisablehook", lambda raised: errors.append(raised.exc_value))
    with pdfcore.open(LONG) as document:
        held.append(PageLoop(document, None, Options(threads=2)).run(lambda page: page.page_number))
        before = set(threading.enumerate())
        assert next(held[0]) == (0, 0)
        (helper,) = set(threading.enumerate()) - before
        begun.set()
        helper.join(10)
    assert (closers, held, helper.is_alive(), errors) == ([helper], [], False, [])


def test_a_job_that_is_unfinished_at_exit_does_not_wait_for_its_helpers(monkeypatch):
    """They are frozen by then, and Python 3.13 would wait for ever."""
    before, joined = threading.active_count(), []
    with pdfcore.open(LONG) as document:
        ahead = PageLoop(document, None, Options(threads=2))._read_ahead([*range(PAGES)] * 20)
        with monkeypatch.context() as at_exit:
            at_exit.setattr(sys, "is_finalizing", lambda: True)
            at_exit.setattr(threading.Thread, "join", lambda thread: joined.append(thread))
            ahead.close()
        assert (joined, threading.active_count()) == ([], before + 1)
        ahead.close()


def test_a_job_makes_do_without_threads_that_cannot_start(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    alone = pdfcore.to_text(LONG)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert pdfcore.to_text(LONG, threads=4) == alone


@pytest.mark.parametrize("threads", [0, -1, 1.5, None])
def test_a_wrong_number_of_threads_is_refused(threads):
    for job in (pdfcore.to_text, pdfcore.convert, pdfcore.classify, pdfcore.extract):
        with pytest.raises(ValueError, match="threads must be a whole number"):
            job(LONG, threads=threads)


def test_stored_results_do_not_depend_on_the_threads(tmp_path):
    (source := tmp_path / "in").mkdir()
    (source / "long.pdf").write_bytes(LONG)
    for threads in (1, 2):
        pdfcore.convert(LONG, cache=tmp_path / "cache", threads=threads)
    assert len([path for path in (tmp_path / "cache").rglob("*") if path.is_file() and path.stat().st_size > 999]) == 1
    first, again = (convert_folder(source, tmp_path / "out", workers=1, threads=threads) for threads in (1, 2))
    assert (first.earlier, again.earlier, again.done) == (0, 1, 1)


@pytest.mark.parametrize("command", ["text", "dump", "export", "tables", "extract", "classify"])
def test_commands_take_threads(command, tmp_path):
    (path := tmp_path / "long.pdf").write_bytes(LONG)
    alone = run(command, path)
    assert alone[0] == 0
    assert run(command, path, "--threads", "3") == alone
