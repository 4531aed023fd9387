import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from commands import ROOT
from ocr_server import serving
from pdfs import show
from PIL import Image
from scans import LINES, picture_of

import pdfcore
from pdfcore.ocr import HttpEngine, RapidOcrEngine, TesseractEngine

LINE = picture_of(show(LINES[0], 20, 20, 11), size=(300, 50)).convert("RGB")


def text_of(pieces):
    return " ".join(piece.text for piece in pieces)


@pytest.mark.parametrize(
    "engine", [RapidOcrEngine(threads=1, offline=True), TesseractEngine("en")], ids=lambda e: e.name
)
@pytest.mark.needs("tesseract", "rapidocr")
def test_an_engine_gives_spaced_words_with_boxes(engine):
    words = pickle.loads(pickle.dumps(engine)).recognize(LINE)
    assert text_of(words) == LINES[0]
    left, top, right, bottom = words[1].bbox
    assert left < 180 < right
    assert top < 75 < bottom
    assert all(0.5 < word.confidence <= 1 for word in words)
    assert engine.recognize(Image.new("RGB", (3, 3), "white")) == []


@pytest.mark.needs("rapidocr")
def test_rapidocr_reads_small_print_on_a_very_long_page():
    page = Image.new("RGB", (LINE.width, 7000), "white")
    page.paste(LINE, (0, 6500))
    words = RapidOcrEngine(threads=1).recognize(page)
    assert text_of(words) == LINES[0]
    assert words[0].bbox[1] < 6575 < words[0].bbox[3]


@pytest.mark.needs("rapidocr")
def test_rapidocr_reads_a_line_on_the_seam_of_two_bands_once(monkeypatch):
    monkeypatch.setattr("pdfcore.ocr.rapid.BAND_PIXELS", 400 * LINE.width)
    page = Image.new("RGB", (LINE.width, 600), "white")
    page.paste(LINE, (0, 325))
    assert text_of(RapidOcrEngine(threads=1).recognize(page)) == LINES[0]


@pytest.mark.needs("rapidocr")
def test_rapidocr_takes_models_from_a_directory(tmp_path):
    import rapidocr

    with pytest.raises(pdfcore.MissingDependencyError, match="no OCR model"):
        RapidOcrEngine(model_directory=tmp_path).recognize(LINE)
    shutil.copy(next(Path(rapidocr.__file__).with_name("models").glob("*v6_rec_small.onnx")), tmp_path / "my_rec.onnx")
    engine = RapidOcrEngine(model_directory=tmp_path, offline=True, threads=1)
    assert engine.model.endswith("+my_rec")
    assert text_of(engine.recognize(LINE)) == LINES[0]


@pytest.mark.parametrize(("language", "cause"), [("ko", "offline forbids"), ("xx", "no model for the language")])
@pytest.mark.needs("rapidocr")
def test_rapidocr_says_which_model_it_lacks(language, cause):
    with pytest.raises(pdfcore.MissingDependencyError, match=cause):
        RapidOcrEngine(language, offline=True).recognize(LINE)


# It ends before the import goes on, so that a failure sends nothing either.
AT_FIRST_IMPORT = """
import os, sys
class Watch:
    def find_spec(name, *_):
        if name in ("rapidocr", "onnxruntime"):
            sys.exit(f"switch: {os.environ.get('ORT_DISABLE_TELEMETRY')}")
sys.meta_path.insert(0, Watch)
import pdfcore
from pdfcore.ocr import RapidOcrEngine
"""


@pytest.mark.parametrize(
    "call",
    [
        "RapidOcrEngine().model",
        "RapidOcrEngine('de', model_directory='.').recognize(None)",
        "pdfcore.convert('examples/sample.pdf', ocr='force')",
    ],
)
def test_telemetry_is_off_before_onnxruntime_can_load(call):
    unset = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-c", AT_FIRST_IMPORT + call]
    assert subprocess.run(command, cwd=ROOT, env=unset, capture_output=True, text=True).stderr == "switch: 1\n"


@pytest.mark.needs("tesseract")
def test_tesseract_keeps_a_column_of_short_numbers():
    counts = ["7", "48", "3", "105", "12", "26", "3", "48"]
    rows = [[(20, "Harbour Trading Company"), (170, "Portsmouth"), (250, count), (300, "Closed")] for count in counts]
    table = "".join(show(text, x, 100 - 11 * at, 9) for at, row in enumerate(rows) for x, text in row)
    words = TesseractEngine().recognize(picture_of(table, (400, 120)).convert("RGB"))
    assert sorted(word.text for word in words) == sorted(" ".join(text for row in rows for _, text in row).split())


@pytest.mark.needs("tesseract")
def test_tesseract_says_what_to_install(tmp_path):
    with pytest.raises(pdfcore.MissingDependencyError, match=r"apt-get install tesseract-ocr$"):
        TesseractEngine(program=str(tmp_path / "absent")).recognize(LINE)
    with pytest.raises(pdfcore.MissingDependencyError, match="apt-get install tesseract-ocr-chi-sim"):
        TesseractEngine(["zh"], model_directory=tmp_path).recognize(LINE)


@pytest.mark.needs("tesseract")
def test_tesseract_is_stopped_in_time():
    with pytest.raises(pdfcore.OcrError, match="did not finish"):
        TesseractEngine(timeout=0.001).recognize(LINE)


@pytest.mark.needs("tesseract")
def test_the_request_follows_the_api():
    with serving() as server:
        engine = HttpEngine(server.url, language="de", headers={"X-Key": "k"})
        assert text_of(engine.recognize(LINE)) == LINES[0]
    [(path, headers, fields)] = server.requests
    assert (path, headers["X-Key"], set(fields), fields["language"]) == ("/ocr", "k", {"file", "language"}, b"de")


def hang_up(handler):
    handler.close_connection = True


@pytest.mark.needs("tesseract")
def test_passing_failures_are_retried():
    with serving(408, 425, 429, 500, 503, hang_up) as server:
        assert text_of(HttpEngine(server.url, retries=6, backoff=0).recognize(LINE)) == LINES[0]


@pytest.mark.parametrize(("status", "attempts"), [(500, 3), (400, 1), (404, 1)])
def test_retries_are_bounded(status, attempts):
    with serving(*[status] * 9) as server, pytest.raises(pdfcore.OcrError, match=f"{status}: out of order"):
        HttpEngine(server.url, backoff=0).recognize(LINE)
    assert len(server.requests) == attempts


def test_a_redirect_is_not_followed():
    with serving(lambda handler: handler.answer(307, b"", Location="/elsewhere")) as server:
        with pytest.raises(pdfcore.OcrError, match="307"):
            HttpEngine(server.url).recognize(LINE)
        assert len(server.requests) == 1


def stay_silent(handler):
    handler.server.ended.wait()


def trickle(handler):
    handler.send_response(200)
    handler.end_headers()
    while not handler.server.ended.wait(0.02):
        handler.wfile.write(b" ")


@pytest.mark.parametrize("mishap", [stay_silent, trickle])
def test_a_slow_server_times_out(mishap):
    with serving(mishap) as server, pytest.raises(pdfcore.OcrError, match="did not answer"):
        HttpEngine(server.url, timeout=0.2).recognize(LINE)


@pytest.mark.parametrize("body", [b"<html>", b"[]", b"{}", b'{"results": [{"text": "a", "bbox": [1, 2]}]}'])
def test_a_reply_of_another_shape_is_an_error(body):
    with serving(lambda handler: handler.answer(200, body)) as server, pytest.raises(pdfcore.OcrError, match="API"):
        HttpEngine(server.url).recognize(LINE)


def test_a_polygon_tells_the_rotation():
    upward = {"text": "up", "bbox": [0, 0, 10, 90], "polygon": [[0, 90], [0, 0], [10, 0], [10, 90]]}
    with serving(read=lambda _: [upward]) as server:
        assert HttpEngine(server.url).recognize(LINE) == [("up", (0, 0, 10, 90), 1.0, 270)]


@pytest.mark.parametrize("url", ["", "ocr", "http://", "file:///tmp/ocr"])
def test_an_address_must_be_given_in_full(url):
    with pytest.raises(ValueError, match="http://"):
        HttpEngine(url)
