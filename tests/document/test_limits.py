"""Each limit refuses what passes it, says how to raise it, and costs no more than the page that it stopped."""

import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from hard_inputs import IN_TEXT, MB, UNBOUNDED, build, forms, scattered, with_an_endless_page
from pdfs import HELVETICA, Pdf, one_page, show, stream

import pdfcore
from pdfcore import LimitError, Limits
from pdfcore._native.content import TEXT
from pdfcore.layout import aligned_text as grid
from pdfcore.layout import order
from pdfcore.limits import Deadline


def between_plain_pages(content, **options):
    pdf = Pdf()
    pdf.page(show("Before"))
    pdf.page(content + show("Hard"), **options)
    pdf.page(show("After"))
    return pdf.save()


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("max_memory", MB, " " * 2 * MB),
        ("max_decoded_bytes", 5000, " " * 6000),
        ("max_decoded_bytes", MB, "/a Do " * 100_000),
        ("max_depth", 8, "/a <</b [[[[[[[[[]]]]]]]]]>> BDC EMC "),
        ("max_glyphs", 100, show("x" * 101, y=50, size=1)),
    ],
    ids=["memory", "bytes", "work", "depth", "glyphs"],
)
def test_a_limit_costs_one_page(limit, value, content):
    data = between_plain_pages(content)
    with pdfcore.open(data, limits=Limits(**{limit: value})) as doc:
        words = doc[0].words
        for _ in range(2):
            with pytest.raises(LimitError, match=rf"{limit} is {value}; raise it with .*Limits\({limit}=") as refusal:
                doc[1].extract_text()
            assert refusal.value.limit == limit
            assert doc[2].extract_text() == "After"
        assert [word.text for word in words] == ["Before"]
        assert all(warning.page_number == 1 for warning in doc.warnings)
    assert "Hard" in pdfcore.open(data)[1].extract_text()


def test_too_many_objects_are_refused_at_open():
    with pytest.raises(LimitError) as refusal:
        pdfcore.open(between_plain_pages(""), limits=Limits(max_objects=4))
    assert pickle.loads(pickle.dumps(refusal.value)).limit == "max_objects"


@pytest.mark.parametrize("value", [-1, float("nan"), "1"])
def test_a_limit_is_a_number(value):
    with pytest.raises(ValueError, match="max_memory"):
        pdfcore.open(one_page(""), limits=Limits(max_memory=value))


@pytest.mark.parametrize(
    ("content", "attribute"),
    [
        (show("x" * 50_000, size=0.01), "chars"),
        ("9 9 m 20 20 l S " * 50_000, "lines"),
        ("BI ID x EI " * 9000, "images"),
    ],
    ids=["chars", "lines", "images"],
)
def test_records_count_as_memory(content, attribute):
    page = pdfcore.open(one_page(show("Text", y=50) + content), limits=Limits(max_memory=12 * MB))[0]
    assert "Text" in page.extract_text()
    with pytest.raises(LimitError, match="max_memory"):
        getattr(page, attribute)


def test_padding_counts_as_memory():
    with pytest.raises(LimitError, match="max_memory"):
        pdfcore.open(build("a_long_line_that_pushes_a_column"))[0].extract_text(layout=True)


def test_scattered_text_counts_for_more_glyphs():
    data = scattered(20_000, 0.1)
    page = pdfcore.open(data, limits=Limits(max_glyphs=200_000))[0]
    assert page.extract_text().count("a") > 19_900
    with pytest.raises(LimitError, match="max_glyphs"):
        page.extract_text(layout=True)
    with pytest.raises(LimitError, match="max_glyphs"):
        pdfcore.open(data, limits=Limits(max_glyphs=100_000))[0].extract_text()


@pytest.mark.parametrize("in_a_thread", [False, True])
def test_the_timeout_stops_the_engine_and_starts_anew_for_each_call(in_a_thread):
    doc = pdfcore.open(with_an_endless_page(), limits=UNBOUNDED._replace(timeout=0.5))
    with ThreadPoolExecutor(1) as pool, pytest.raises(LimitError, match=r"timeout is 0\.5"):
        pool.submit(doc[0].extract_text).result() if in_a_thread else doc[0].extract_text()
    assert doc[1].extract_text() == "Plain"


@pytest.mark.parametrize(
    "lay_out",
    [
        lambda data, deadline: order.reading_order(data, pdfcore.LayoutParams(), deadline),
        lambda data, deadline: grid.aligned_text(data, Limits(), deadline),
    ],
    ids=["order", "grid"],
)
def test_the_timeout_stops_the_layout(lay_out):
    data = pdfcore.open(scattered(100, 1))[0]._read(TEXT)
    with pytest.raises(LimitError, match="timeout"):
        lay_out(data, Deadline(0))


@pytest.mark.parametrize("job", [pdfcore.to_text, pdfcore.to_markdown])
def test_the_timeout_covers_a_whole_job(job):
    pdf = Pdf()
    pdf.pages = [pdf.page(IN_TEXT + "0 0 Td " * 500_000)] * 100_000
    with pytest.raises(LimitError, match="timeout"):
        job(pdf.save(), limits=Limits(timeout=0.3))


@contextmanager
def signal_soon(handler):
    before = signal.signal(signal.SIGINT, handler)
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        yield
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_the_engine():
    doc = pdfcore.open(with_an_endless_page(), limits=UNBOUNDED)
    with pytest.raises(KeyboardInterrupt), signal_soon(signal.default_int_handler):
        doc[0].extract_text()
    assert doc[1].extract_text() == "Plain"


def test_a_signal_handler_that_uses_the_document_does_not_wait_for_itself():
    doc = pdfcore.open(with_an_endless_page(), limits=UNBOUNDED)
    with pytest.raises(pdfcore.PdfError, match="middle of another call"), signal_soon(lambda *_: doc[1].words):
        doc[0].extract_text()


@pytest.mark.only_on("posix")
def test_an_interrupt_at_any_moment_leaves_the_document_unlocked():
    doc = pdfcore.open(one_page(show("Plain")))
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for microseconds in range(2000):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, (10 + microseconds % 100) / 1e6)
                while True:
                    assert doc[0].width == 612
    finally:
        signal.signal(signal.SIGALRM, before)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(doc[0].extract_text).result(timeout=30) == "Plain"


@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="ASan makes every frame larger")
def test_the_deepest_nesting_fits_a_small_stack():
    """Forms as deep as can be, and in the last of them a font, a colour and an object that nest as well."""
    depth, pdf = 255, Pdf()
    nested = "[" * (depth - 1) + "]" * (depth - 1)
    tint = "<< /FunctionType 2 /Domain [0 1] /N 1 >>"
    for _ in range(depth):
        tint = pdf.add(
            f"<< /FunctionType 3 /Domain [0 1] /Functions [{tint}] /Bounds [] /Encode [0 1] /Junk {nested} >>"
        )
    mapping = pdf.add(stream("1 beginbfchar <48> <0048> endbfchar", f"/Junk {nested}", compress=True))
    font = pdf.add(HELVETICA.replace(">>", f"/ToUnicode {mapping} >>"))
    resources = forms(pdf, depth, "/X Do", f"/Ink cs 1 sc /a <</b {nested}>> BDC {show('Hello', font='Deep')}")
    resources += f" /ColorSpace << /Ink [/Separation /Ink /DeviceGray {tint}] >>"
    pdf.page("/X Do", fonts={"Deep": font}, resources=resources)
    data = pdf.save(trailer=f"/Info {pdf.add(f'<< /Title (Deep) /Junk {nested} >>')}")

    def read():
        doc = pdfcore.open(data, limits=Limits(max_depth=10_000))
        return doc[0].spans[0].text, doc[0].extract_text(), doc.metadata["title"]

    before = threading.stack_size(128 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(read).result() == ("Hello", "Hello", "Deep")
    finally:
        threading.stack_size(before)
