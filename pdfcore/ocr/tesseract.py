"""OCR with the ``tesseract`` program."""

import io
import os
import subprocess
from collections.abc import Sequence
from functools import cache
from statistics import fmean, median
from time import monotonic
from typing import TYPE_CHECKING

from pdfcore._platform import find_program
from pdfcore.errors import MissingDependencyError, OcrError
from pdfcore.geometry import BBox
from pdfcore.ocr.engine import OcrText, time_allowed

if TYPE_CHECKING:
    from PIL.Image import Image

SOUND_PAGE = 0.7  # a page of less confidence is turned, or in another script: a second pass would not help
SURE_WORD = 0.85  # the confidence that a word of the second pass needs, as that pass sees letters in any drawing
DOUBTFUL_WORD = 0.5  # a word of less confidence is read again
LOWEST_WORD = 0.45  # of the usual height; less is the edge of a letter that was painted out
SAME_PLACE = 0.2  # the overlap, as a share of a box, that makes two words one; neighbouring lines overlap by less

_AS_PAGE, _AS_BLOCK = "3", "6"  # Tesseract's page segmentation modes
_QUERY_SECONDS = 30
_WORD_LEVEL = "5"  # in its TSV: page, block, paragraph, line, word
# ISO 639-1, as the other engines take it, to the names of Tesseract's data.
_NAMES = dict(
    pair.split(":")
    for pair in """ar:ara bg:bul bn:ben ca:cat cs:ces da:dan de:deu el:ell en:eng es:spa et:est fa:fas fi:fin fr:fra
    he:heb hi:hin hr:hrv hu:hun id:ind it:ita ja:jpn ko:kor la:lat lt:lit lv:lav nl:nld no:nor pl:pol pt:por ro:ron
    ru:rus sk:slk sl:slv sr:srp sv:swe ta:tam te:tel th:tha tr:tur uk:ukr ur:urd vi:vie zh:chi_sim""".split()  # noqa: SIM905
)


class TesseractEngine:
    """Runs Tesseract 4 or later on one thread: once on the picture, and once more on ink that it passed over.

    ``languages`` are Tesseract's names or ISO 639-1 codes: ``"deu+eng"``, ``["de", "en"]``. ``timeout`` is in seconds,
    for one picture. ``model_directory`` holds other ``.traineddata`` files than the installed ones.
    """

    name = "tesseract"

    def __init__(
        self,
        languages: str | Sequence[str] = "eng",
        *,
        timeout: float = 120,
        model_directory: str | os.PathLike[str] | None = None,
        program: str = "tesseract",
    ) -> None:
        given = languages.replace(",", "+").split("+") if isinstance(languages, str) else languages
        self.languages = [_NAMES.get(language, language) for language in given]
        self.timeout = timeout
        self.program = program
        self.model_directory = model_directory

    def __repr__(self) -> str:
        return f"TesseractEngine({self.languages}, model_directory={self.model_directory!r})"

    @property
    def _data_options(self) -> tuple[str, ...]:
        return () if self.model_directory is None else ("--tessdata-dir", os.fspath(self.model_directory))

    @property
    def model(self) -> str:
        """The program's version and the languages."""
        return f"{_query(self._find_program(), '--version')[0].split()[-1]} {'+'.join(self.languages)}"

    def _find_program(self) -> str:
        if path := find_program(self.program):
            return path
        raise MissingDependencyError(
            f'OCR needs the program "{self.program}"; on Debian: apt-get install tesseract-ocr'
        )

    def _check_languages(self, program: str) -> None:
        # Given several languages, Tesseract goes on without those that it lacks.
        installed = _query(program, *self._data_options, "--list-langs")[1:]
        for language in self.languages:
            if language not in installed:
                package = f"tesseract-ocr-{language.replace('_', '-')}"
                raise MissingDependencyError(
                    f'Tesseract has no data for "{language}", only for {", ".join(installed) or "no language"}: '
                    f"apt-get install {package}"
                )

    def recognize(self, image: "Image", /) -> list[OcrText]:
        """The words of a picture."""
        program = self._find_program()
        self._check_languages(program)
        seconds, started = time_allowed(self.timeout), monotonic()
        words = self._read(program, image, _AS_PAGE, seconds)
        if words and fmean(word.confidence for word in words) < SOUND_PAGE:
            return words
        # Tesseract's page analysis takes a column of short numbers, or pale text, for a picture and skips it.
        from pdfcore.ocr.view import unread_part

        rest = unread_part(image, [word.bbox for word in words if word.confidence >= DOUBTFUL_WORD])
        if rest is None:
            return words
        return _merged(words, self._read(program, rest, _AS_BLOCK, seconds - (monotonic() - started)))

    def _read(self, program: str, image: "Image", segmentation: str, timeout: float) -> list[OcrText]:
        picture = io.BytesIO()
        image.save(picture, "PPM")
        options = [*self._data_options, "-l", "+".join(self.languages), "--psm", segmentation]
        table = _run([program, "stdin", "stdout", *options, "-c", "tessedit_create_tsv=1"], picture.getvalue(), timeout)
        words = []
        for row in (line.split("\t") for line in table.split("\n")):
            if row[0] == _WORD_LEVEL and row[11].strip():  # a rule or a picture is a word without text
                left, top, width, height, confidence = map(float, row[6:11])
                words.append(OcrText(row[11], (left, top, left + width, top + height), confidence / 100))
        return words


def _merged(first: list[OcrText], second: list[OcrText]) -> list[OcrText]:
    """Merges two passes. The second adds words where the first found none, and replaces those that it reads alike."""
    words, boxes = list(first), [BBox(*word.bbox) for word in first]
    lowest = LOWEST_WORD * median([box.height for box in boxes] or [0])
    for word in second:
        box = BBox(*word.bbox)
        is_sliver = len(word.text) == 1 and box.height < lowest
        if word.confidence >= SURE_WORD and any(map(str.isalnum, word.text)) and not is_sliver:
            known = [at for at, other in enumerate(boxes) if box.overlap(other) > SAME_PLACE * box.area()]
            if not known:
                words.append(word)
            elif first[known[0]].text == word.text:
                words[known[0]] = word
    return words


@cache
def _query(*command: str) -> list[str]:
    return _run(command, b"", _QUERY_SECONDS).splitlines()


def _run(command: Sequence[str], given: bytes, timeout: float) -> str:
    # Tesseract's threads gain little, and slow each other badly once several workers run it.
    environment = {"OMP_THREAD_LIMIT": "1", **os.environ}
    try:
        done = subprocess.run(command, input=given, capture_output=True, timeout=timeout, env=environment)
    except subprocess.TimeoutExpired:
        raise OcrError("tesseract did not finish in time") from None
    if done.returncode:
        message = " ".join(done.stderr.decode(errors="replace").split())
        raise OcrError(f"tesseract ended with code {done.returncode}: {message}")
    return done.stdout.decode(errors="replace").replace("\r\n", "\n")
