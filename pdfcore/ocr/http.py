"""OCR on a server that speaks LiteParse's OCR API."""

import io
import json
import math
from collections.abc import Mapping
from contextlib import suppress
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pdfcore.errors import OcrError
from pdfcore.extras import require
from pdfcore.ocr.engine import OcrText, time_allowed

if TYPE_CHECKING:
    from PIL.Image import Image

RETRIED_STATUSES = frozenset({408, 425, 429, *range(500, 600)})
LONGEST_PAUSE = 30  # seconds, whatever Retry-After asks for
LARGEST_REPLY = 32 << 20  # bytes; a dense page takes a few hundred thousand
LONGEST_ERROR_MESSAGE = 200  # characters of a server's error that are quoted


class HttpEngine:
    """Posts each picture to ``url``, and to no other address: it follows no redirect and uses no proxy.

    A ``url`` without a path gets ``/ocr``. ``timeout`` is in seconds, for one attempt. After a failed connection or a
    status of 408, 425, 429 or 5xx it tries ``retries`` more times, and waits ``backoff`` seconds, then twice as long.
    """

    name = "http"

    def __init__(
        self,
        url: str,
        *,
        language: str = "en",
        timeout: float = 60,
        retries: int = 2,
        backoff: float = 0.5,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("the address of an OCR server starts with http:// or https://, and a host")
        if "@" in parts.netloc:
            raise ValueError("give an OCR server's credentials in headers=, not in its address")
        if retries < 0:
            raise ValueError(f"retries must be 0 or more, not {retries}")
        parts = parts._replace(path=parts.path if parts.path.strip("/") else "/ocr")
        self.url = parts.geturl()
        self.model = parts._replace(query="", fragment="").geturl()  # a query may hold a key
        self.language = language
        self.timeout = timeout
        self.retries = retries
        self.backoff = backoff
        self.headers = dict(headers or {})

    def __repr__(self) -> str:
        return f"HttpEngine({self.model!r}, language={self.language!r})"

    def recognize(self, image: "Image", /) -> list[OcrText]:
        """Posts the picture, and returns the server's words or lines."""
        urllib3 = require("urllib3", "ocr-http", "OCR on a server")
        picture = io.BytesIO()
        image.save(picture, "PNG", compress_level=3)
        fields = {"file": ("page.png", picture.getvalue(), "image/png"), "language": self.language}
        for attempt in range(self.retries + 1):
            pause = self.backoff * 2**attempt
            try:
                status, asked_pause, body = self._post(urllib3, fields)
            except urllib3.exceptions.HTTPError as error:
                failure = f"could not be reached: {error.__cause__ or type(error).__name__}"
                if isinstance(error, urllib3.exceptions.ReadTimeoutError):
                    raise self._timed_out() from None  # no retry: the server is still busy with this picture
            else:
                if status == 200:
                    return _parse(body)
                failure = f"answered {status}: {_error_message(body)}"
                if status not in RETRIED_STATUSES:
                    break
                pause = float(asked_pause) if asked_pause.isdecimal() else pause
            if attempt < self.retries:
                sleep(time_allowed(min(pause, LONGEST_PAUSE)))
        raise OcrError(f"the OCR server {failure}")

    def _timed_out(self) -> OcrError:
        return OcrError(f"the OCR server did not answer in {self.timeout:g} seconds")

    def _post(self, urllib3: Any, fields: Mapping[str, object]) -> tuple[int, str, bytes]:
        seconds = time_allowed(self.timeout)
        end = monotonic() + seconds
        with urllib3.PoolManager(timeout=urllib3.Timeout(total=seconds), retries=False) as pool:
            # Before 2.5, urllib3 follows a redirect in spite of the pool's `retries`.
            reply = pool.request(
                "POST", self.url, fields=fields, headers=self.headers, preload_content=False, redirect=False
            )
            with reply:
                body = bytearray()
                while chunk := reply.read1(1 << 16):  # the socket's timeout alone lets a reply trickle for ever
                    body += chunk
                    if monotonic() > end:
                        raise self._timed_out()
                    if len(body) > LARGEST_REPLY:
                        raise OcrError(f"the OCR server's reply is longer than {LARGEST_REPLY} bytes")
                return reply.status, reply.headers.get("Retry-After", ""), bytes(body)


def _error_message(body: bytes) -> str:
    text = body.decode(errors="replace")
    with suppress(ValueError, KeyError, TypeError):
        text = str(json.loads(text)["error"])
    return " ".join(text[:LONGEST_ERROR_MESSAGE].split())


def _parse(body: bytes) -> list[OcrText]:
    try:
        return [_parse_result(result) for result in json.loads(body)["results"]]
    except (ValueError, KeyError, TypeError) as error:
        raise OcrError(f"the OCR server's reply does not follow the API: {error!r}") from None


def _parse_result(result: Any) -> OcrText:
    left, top, right, bottom = map(float, result["bbox"])
    rotation = 0
    if result.get("polygon"):  # its first side runs along the top of the letters
        (x0, y0), (x1, y1), _, _ = result["polygon"]
        rotation = round(math.atan2(y1 - y0, x1 - x0) / (math.pi / 2)) % 4 * 90
    confidence = result.get("confidence")
    return OcrText(result["text"], (left, top, right, bottom), 1.0 if confidence is None else confidence, rotation)
