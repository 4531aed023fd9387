"""OCR with RapidOCR: PaddleOCR's models on onnxruntime. A detector finds the lines, and a recognizer reads them."""

import math
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from pdfcore._platform import count_cores
from pdfcore.errors import MissingDependencyError
from pdfcore.extras import require
from pdfcore.ocr.engine import OcrText, job_deadline

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_THREADS = 4  # onnxruntime would take every core of the host, also in a container that has two
# Lines are found on a smaller picture, which is quicker, but always read from the full one.
DETECTION_SIDE = 1600  # pixels
LEAST_DETECTION_SCALE = 0.5  # small print on a poster is still found
BAND_PIXELS = 3_000_000  # the most that the detector sees at one time, which bounds the memory
BAND_OVERLAP = 160  # pixels; more than the height of a line
THINNEST_PICTURE = 256  # pixels; the detector fails on less, so a smaller picture is padded
TALL = 1.5  # a box this much higher than wide may hold turned text
LINE_TRIM = 0.06  # of a box, above and below: the tails of the line above would be read as accents
NARROWEST_LINE = 96  # pixels that a line is padded to; RapidOCR's own 320 double the time for a table of numbers
TURNING_GAIN = 0.02  # of confidence, for a turned reading to win over the upright one
LEAST_CONFIDENCE = 0.5  # RapidOCR's own bar for a line

# The models in the wheel read Chinese, Japanese and Latin script. These languages have one of their own.
_OTHER_SCRIPTS = {
    **{language: language for language in ("el", "ta", "te", "th")},
    **dict.fromkeys(("be", "ru", "uk"), "eslav"),
    **dict.fromkeys(("bg", "kk", "mk", "sr"), "cyrillic"),
    **dict.fromkeys(("hi", "mr", "ne"), "devanagari"),
    "ko": "korean",
}


class RapidOcrEngine:
    """The default engine, from the extra ``ocr``.

    ``model_directory`` holds other models: ``*det*.onnx``, ``*rec*.onnx`` or both, and a ``*.txt`` of characters if the
    second lists none itself. ``language``, an ISO 639-1 code, matters only for a script that the wheel's models do not
    read: RapidOCR then downloads a model, unless ``offline`` is set. Nothing else is ever downloaded.
    """

    name = "rapidocr"

    def __init__(
        self,
        language: str | None = None,
        *,
        model_directory: str | os.PathLike[str] | None = None,
        offline: bool = False,
        threads: int | None = None,
    ) -> None:
        if threads is not None and threads < 1:
            raise ValueError(f"threads must be 1 or more, not {threads}")
        self.language = language
        self.model_directory = None if model_directory is None else Path(model_directory)
        self.offline = offline
        self.threads = threads

    def __repr__(self) -> str:
        return f"RapidOcrEngine({self.language!r}, model_directory={self.model_directory!r})"

    @property
    def model(self) -> str:
        """The names of the two models."""
        return "+".join(path.stem for path in self._models()[:2])

    def _models(self) -> tuple[Path, Path, Path | None]:
        """Returns the paths of the detector, the recognizer, and the recognizer's character list if that is a file."""
        bundled = Path(_import("rapidocr").__file__).with_name("models")
        detector = recognizer = characters = None
        if folder := self.model_directory:
            detector, recognizer, characters = (
                _find_file(folder, name) for name in ("*det*.onnx", "*rec*.onnx", "*.txt")
            )
            if not (detector or recognizer):
                raise MissingDependencyError(f"{folder} holds no OCR model named *det*.onnx or *rec*.onnx")
        detector = detector or _find_file(bundled, "PP-OCRv6_det_small.onnx")
        recognizer = recognizer or self._recognizer_for_language(bundled)
        if not (detector and recognizer):
            raise MissingDependencyError(f"{bundled} lacks its models: pip install --force-reinstall rapidocr")
        return detector, recognizer, characters

    def _recognizer_for_language(self, bundled: Path) -> Path | None:
        script = _OTHER_SCRIPTS.get(self.language or "")
        if script is None:
            known = _import("rapidocr").RapidOCR.list_supported_langs("rec", "PP-OCRv6", "small")
            if self.language not in (None, "zh", "ja", *known):
                raise MissingDependencyError(
                    f'RapidOCR has no model for the language "{self.language}": give an ISO 639-1 code, name a '
                    "model_directory, or use Tesseract"
                )
            return _find_file(bundled, "PP-OCRv6_rec_small.onnx")
        path = bundled / f"{script}_PP-OCRv5_rec_mobile.onnx"
        if not path.exists():
            if self.offline:
                raise MissingDependencyError(
                    f'"{self.language}" needs the model {path.name}, and offline forbids its download: '
                    "put it in a model_directory"
                )
            _download_recognizer(script)
        return path

    def recognize(self, image: "Image", /) -> list[OcrText]:
        """The words of a picture."""
        ocr = _load(*self._models(), self.threads or _usable_threads())
        pixels = _import("numpy").asarray(image.convert("RGB"))[:, :, ::-1].copy()  # BGR
        words: list[OcrText] = []
        for corners in _detect_lines(ocr, image):
            job_deadline.get().check()
            words += _read_line(ocr, pixels, corners)
        return words


def _import(module: str) -> Any:
    """Imports a module of the ``ocr`` extra with telemetry off. Every import of this engine goes through here."""
    # ONNX Runtime sends telemetry unless this is set before it loads; its API's switch misses the first event.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    return require(module, "ocr", "OCR with RapidOCR")


def _find_file(folder: Path, pattern: str) -> Path | None:
    found = sorted(folder.glob(pattern))
    if len(found) > 1 and pattern.endswith(".onnx"):
        raise MissingDependencyError(f"{folder} holds several models named {pattern}; leave one")
    return found[0] if found else None


def _usable_threads() -> int:
    limit = os.environ.get("OMP_THREAD_LIMIT", "")
    return max(min(count_cores(), int(limit) if limit.isdecimal() else MOST_THREADS), 1)


def _download_recognizer(script: str) -> None:
    rapidocr = _import("rapidocr")
    wanted = {"Rec.ocr_version": rapidocr.OCRVersion.PPOCRV5, "Rec.model_type": rapidocr.ModelType.MOBILE}
    blank = _import("numpy").zeros((48, 48, 3), "uint8")
    try:  # it fetches a model when it first reads with it
        rapidocr.RapidOCR(params={**wanted, "Rec.lang_type": rapidocr.LangRec(script)}).recognize_txt([blank])
    except Exception as error:
        raise MissingDependencyError(f'RapidOCR could not download its model "{script}": {error}') from error


@lru_cache(maxsize=2)
def _load(detector: Path, recognizer: Path, characters: Path | None, threads: int) -> Any:
    """Loads RapidOCR with these models. Given the path of every file, it downloads nothing."""
    onnxruntime = _import("onnxruntime")
    if characters is None:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(str(recognizer), options, providers=["CPUExecutionProvider"])
        if "character" not in session.get_modelmeta().custom_metadata_map:
            raise MissingDependencyError(f"{recognizer} lists no characters; put its dictionary beside it, as a *.txt")
    parameters = {
        "Global.log_level": "error",
        "Global.use_preprocess_img": False,  # it would shrink a page to 2,000 pixels before reading it
        "Global.use_vertical_padding": False,
        "Global.use_cls": False,  # it would turn single lines over, and hide that the page is upside down
        "Global.use_rec": False,  # `_read_line` does that
        "Global.return_word_box": True,
        "Det.model_path": str(detector),
        "Det.limit_side_len": THINNEST_PICTURE,
        "Det.max_candidates": 10_000,  # its 1,000 lose cells of a large table
        "Rec.model_path": str(recognizer),
        "Rec.rec_img_shape": [3, 48, NARROWEST_LINE],
        "Rec.rec_keys_path": characters and str(characters),
        "EngineConfig.onnxruntime.intra_op_num_threads": min(threads, os.cpu_count() or 1),
        "EngineConfig.onnxruntime.inter_op_num_threads": 1,
    }
    return _import("rapidocr").RapidOCR(params=parameters)


def _detect_lines(ocr: Any, image: "Image") -> Iterator[Any]:
    """Yields the four corners of each detected line, clockwise from its top left."""
    scale = min(max(DETECTION_SIDE / max(image.size), LEAST_DETECTION_SCALE), 1)
    width, height = (math.ceil(side * scale) for side in image.size)
    small = image.convert("RGB").resize((width, height))
    step = max(BAND_PIXELS // width, 2 * BAND_OVERLAP)
    for start in range(0, height, step):
        job_deadline.get().check()
        top, bottom = max(start - BAND_OVERLAP, 0), min(start + step + BAND_OVERLAP, height)
        size = max(width, THINNEST_PICTURE), max(bottom - top, THINNEST_PICTURE)
        band = _import("PIL.Image").new("RGB", size, small.getpixel((0, top)))
        band.paste(small, (0, -top))
        found = ocr(band).boxes
        for corners in () if found is None else found:
            if start <= corners[:, 1].mean() + top < start + step:
                yield ((corners + (0, top)) * (image.width / width, image.height / height)).astype("float32")  # noqa: RUF005


def _read_line(ocr: Any, pixels: Any, corners: Any) -> list[OcrText]:
    is_tall = math.dist(corners[0], corners[3]) >= TALL * math.dist(corners[0], corners[1])
    readings = []
    for turns in (0, 1, 3) if is_tall else (0,):
        turned = corners[[(corner + turns) % 4 for corner in range(4)]]
        found = ocr.recognize_txt([_crop_line(pixels, turned)])
        text, confidence = found.txts[0], found.scores[0]
        # One letter reads as something whichever way it is turned.
        if confidence >= LEAST_CONFIDENCE and len(text.strip()) > bool(turns):
            words = list(_split(text, found.word_results[0], turned, turns * 90))
            readings.append((confidence - TURNING_GAIN * bool(turns) + TURNING_GAIN * (len(text) > 2), words))
    return max(readings)[1] if readings else []


def _crop_line(pixels: Any, corners: Any) -> Any:
    cv2, numpy = (_import(module) for module in ("cv2", "numpy"))
    width, height = (max(round(math.dist(corners[0], corners[end])), 1) for end in (1, 3))
    matrix = cv2.getAffineTransform(corners[[0, 1, 3]], numpy.float32([[0, 0], [width, 0], [0, height]]))
    line = cv2.warpAffine(pixels, matrix, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    trim = round(LINE_TRIM * height)
    return line[trim : height - trim]


def _split(text: str, details: Any, corners: Any, rotation: int) -> Iterator[OcrText]:
    """Splits a recognized line into words with boxes.

    The recognizer tells in which of its columns it saw each letter; a word reaches half-way to its neighbours.
    """
    places = [(column + 0.5) / details.line_txt_len for word in details.word_cols for column in word]
    first, start = 0, 0.0
    for word in re.finditer(r"\S+", text):
        first += len(word[0])
        end = (places[first - 1] + places[first]) / 2 if first < len(places) else 1.0
        xs, ys = zip(
            *(a + (b - a) * share for a, b in (corners[[0, 1]], corners[[3, 2]]) for share in (start, end)), strict=True
        )
        box = float(min(xs)), float(min(ys)), float(max(xs)), float(max(ys))
        yield OcrText(word[0], box, fmean(details.confs[word.start() : word.end()]), rotation)
        start = end
