"""Rendered pages, and the boxes drawn over them."""

import math
import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from pdfs import HELVETICA, Pdf, one_page, show
from PIL import ImageChops, ImageOps

import pdfcore
from pdfcore.debug import VisualDebugger

WORDS = show("Hamburg", 120, 500, 24) + show("Typography", 200, 300, 18)
GRID = "".join(f"100 {y} m 300 {y} l S {x} 100 m {x} 160 l S\n" for x, y in ((100, 100), (200, 130), (300, 160)))
CELLS = "".join(show("cell", x, y) for x in (110, 210) for y in (110, 140))
PICTURE = "q 30 0 0 30 400 400 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def ink(picture):
    return ImageOps.invert(picture.convert("L")).getbbox()


@pytest.mark.parametrize("rotation", [0, 90, 180, 270, -90, 45])
@pytest.mark.parametrize(
    "boxes", ["", "/CropBox [100 150 400 600]", "/CropBox [400 900 -50 150] /UserUnit 2", "/CropBox [700 0 800 9]"]
)
def test_word_boxes_lie_on_the_ink(rotation, boxes):
    page = pdfcore.open(one_page(WORDS, entries=f"/Rotate {rotation} {boxes}"))[0]
    picture = page.render(72)
    assert picture.size == (page.width, page.height)
    assert len(page.words) == 2
    for word in page.words:
        box = (math.floor(word.bbox.x0), math.floor(word.bbox.y0), math.ceil(word.bbox.x1), math.ceil(word.bbox.y1))
        inked = pdfcore.BBox(*ink(picture.crop(box)))
        assert inked.area() > 0.6 * word.bbox.area()
        picture.paste("white", (box[0] - 2, box[1] - 2, box[2] + 2, box[3] + 2))  # a "y" overhangs its advance
    assert ink(picture) is None


def test_size_and_colour(tmp_path):
    (tmp_path / "a.pdf").write_bytes(one_page("1 0 0 rg 0 0 612 792 re f"))
    picture = pdfcore.open(tmp_path / "a.pdf")[0].render()
    assert (picture.size, picture.getcolors()) == ((1275, 1650), [(1275 * 1650, (255, 0, 0))])


def test_a_form_value_is_drawn():
    pdf = Pdf()
    field = pdf.add("<< /Subtype /Widget /FT /Tx /T (a) /V (Filled) /DA (/F 12 Tf 0 g) /F 4 /Rect [100 692 200 712] >>")
    pdf.page(entries=f"/Annots [{field}]")
    form = f"/AcroForm << /Fields [{field}] /NeedAppearances true /DR << /Font << /F {HELVETICA} >> >> >>"
    left, top, right, bottom = ink(pdfcore.open(pdf.save(catalog=form))[0].render(72))
    assert 100 <= left < right < 150
    assert 80 <= top < bottom <= 100


@pytest.mark.parametrize("key", [["256"], ["128", "--use-aes=y"]])
@pytest.mark.needs("qpdf")
def test_an_encrypted_file(key, tmp_path):
    (tmp_path / "plain.pdf").write_bytes(one_page(WORDS))
    subprocess.run(
        ["qpdf", "--encrypt", "clé", "owner", *key, "--", "plain.pdf", "locked.pdf"], cwd=tmp_path, check=True
    )
    plain = pdfcore.open(tmp_path / "plain.pdf")[0].render(36)
    assert pdfcore.open(tmp_path / "locked.pdf", password="clé")[0].render(36) == plain


def test_too_many_pixels_are_refused():
    with pytest.raises(pdfcore.LimitError, match="max_pixels"):
        pdfcore.open(one_page("", size=(14400, 14400)))[0].render()


@pytest.mark.parametrize("dpi", [0, -1, math.inf, math.nan])
def test_a_senseless_resolution(dpi):
    with pytest.raises(ValueError, match="resolution"):
        pdfcore.open(one_page(""))[0].render(dpi)


def test_the_timeout_stops_a_page_half_drawn():
    page = pdfcore.open(one_page("0 0 m 612 792 l 0 792 l f\n" * 50_000), limits=pdfcore.Limits(timeout=0.2))[0]
    with pytest.raises(pdfcore.LimitError, match="timeout"):
        page.render()


def test_threads_get_the_same_picture(tmp_path):
    (tmp_path / "a.pdf").write_bytes(one_page(WORDS))
    page = pdfcore.open(tmp_path / "a.pdf")[0]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(page.render, [36] * 16)) == [page.render(36)] * 16


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.only_on("posix")
def test_a_fork_while_another_thread_renders():
    busy, done = pdfcore.open(one_page(WORDS))[0], threading.Event()
    busy.render(36)

    def keep_rendering():
        while not done.wait(0.001):
            busy.render(150)

    thread = threading.Thread(target=keep_rendering)
    thread.start()
    try:
        for _ in range(5):
            child = multiprocessing.get_context("fork").Process(
                target=lambda: pdfcore.open(one_page(WORDS), limits=pdfcore.Limits(timeout=20))[0].render(36)
            )
            child.start()
            child.join()
            assert child.exitcode == 0
    finally:
        done.set()
        thread.join()


def test_extraction_imports_no_extra():
    script = """if True:
        import sys, pdfcore
        page = pdfcore.open(sys.stdin.buffer)[0]
        page.extract_text(), page.images[0].to_bytes()
        print(sorted({"PIL", "pypdfium2"} & set(sys.modules)))"""
    result = subprocess.run([sys.executable, "-c", script], input=one_page(WORDS + PICTURE), capture_output=True)
    assert result.stdout.strip() == b"[]"


@pytest.mark.parametrize(
    ("layer", "expected"),
    [
        ("chars", (110, 270, 300, 686)),
        ("words", (110, 270, 300, 686)),
        ("text_lines", (110, 270, 300, 686)),
        ("lines", (100, 632, 300, 692)),
        ("tables", (100, 632, 300, 692)),
        ("rects", (20, 42, 60, 92)),
        ("images", (400, 362, 430, 392)),
        ("all", (20, 42, 435, 692)),
    ],
)
def test_each_layer_is_drawn_where_its_objects_are(layer, expected):
    page = pdfcore.open(one_page(WORDS + GRID + CELLS + PICTURE + " 20 700 40 50 re S"))[0]
    picture = getattr(VisualDebugger(page), f"draw_{layer}")(resolution=72)
    assert ImageChops.difference(picture, page.render(72)).getbbox() == pytest.approx(expected, abs=10)


def test_without_pdfium_the_debugger_draws_on_a_blank_page(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    page = pdfcore.open(one_page(show("Hamburg", 120, 500, 24)))[0]
    with pytest.raises(pdfcore.MissingDependencyError, match=r"pdfcore\[render\]"):
        page.render()
    assert ink(VisualDebugger(page).draw_words(72)) == pytest.approx(page.words[0].bbox, abs=2)


def test_blocks_are_labelled_and_a_notebook_gets_a_picture():
    page = pdfcore.open(one_page(show("Hamburg", 120, 500, 24)))[0]
    assert ink(VisualDebugger(page).draw_blocks(72))[1] < page.words[0].bbox.y0  # the label stands above its block
    assert VisualDebugger(page)._repr_png_().startswith(b"\x89PNG")
