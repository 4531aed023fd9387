"""Has real programs typeset a batch of documents. Each starts once for a batch, as starting is the dear part."""

import base64
import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from .keys import Keys
from .model import Document
from .to_html import HtmlWriter
from .to_odt import OdtWriter
from .to_typst import TypstWriter

Batch = list[tuple[Document, Keys]]
_LOADED = "new Promise(done => document.readyState == 'complete' ? done() : addEventListener('load', () => done()))"


def _call(requests: IO[bytes], replies: IO[bytes], session: str, method: str, **params: object) -> Any:
    """One call of the DevTools protocol."""
    message = {"id": 1, "method": method, "params": params} | ({"sessionId": session} if session else {})
    requests.write(json.dumps(message).encode() + b"\0")
    requests.flush()
    data = b""
    while chunk := os.read(replies.fileno(), 1 << 20):
        data += chunk
        if data.endswith(b"\0"):
            for reply in map(json.loads, data[:-1].split(b"\0")):
                if "error" in reply:
                    raise RuntimeError(f"{method}: {reply['error']}")
                if "id" in reply:
                    return reply["result"]
            data = b""
    raise RuntimeError("Chromium ended early")


def chromium(batch: Batch) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        switches = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--no-first-run"]
        switches += ["--disable-component-update", "--disable-extensions", "--font-render-hinting=none"]
        switches += ["--remote-debugging-pipe", f"--user-data-dir={folder}", "about:blank"]
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *switches]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as browser:
            assert browser.stdin and browser.stdout
            pipes = browser.stdin, browser.stdout
            try:
                tab = _call(*pipes, "", "Target.createTarget", url="about:blank")["targetId"]
                session = _call(*pipes, "", "Target.attachToTarget", targetId=tab, flatten=True)["sessionId"]
                for document, keys in batch:
                    html = HtmlWriter(document, keys, weasyprint=False).write()
                    _call(*pipes, session, "Page.setDocumentContent", frameId=tab, html=html)
                    _call(*pipes, session, "Runtime.evaluate", expression=_LOADED, awaitPromise=True)
                    options: dict[str, Any] = {"preferCSSPageSize": True, "printBackground": True}
                    yield base64.b64decode(_call(*pipes, session, "Page.printToPDF", **options)["data"])
            finally:
                browser.terminate()


def weasyprint(batch: Batch) -> Iterator[bytes]:
    from weasyprint import HTML  # type: ignore[import-untyped]
    from weasyprint.text.fonts import FontConfiguration  # type: ignore[import-untyped]

    fonts = FontConfiguration()
    for document, keys in batch:
        yield HTML(string=HtmlWriter(document, keys, weasyprint=True).write()).write_pdf(font_config=fonts)


def typst(batch: Batch) -> Iterator[bytes]:
    import typst as library

    fonts = library.Fonts()
    for document, keys in batch:
        yield library.compile(TypstWriter(document, keys).write().encode(), font_paths=fonts)


def soffice(batch: Batch) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        paths = [folder / f"{number}.fodt" for number in range(len(batch))]
        for path, (document, keys) in zip(paths, batch, strict=True):
            path.write_text(OdtWriter(document, keys).write(), encoding="utf-8")
        command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
        command += ["--convert-to", "pdf", *(path.name for path in paths)]
        subprocess.run(command, cwd=folder, check=True, capture_output=True, stdin=subprocess.DEVNULL)
        for path in paths:
            yield path.with_suffix(".pdf").read_bytes()


PRODUCERS: dict[str, Callable[[Batch], Iterator[bytes]]] = {
    producer.__name__: producer for producer in (chromium, typst, soffice, weasyprint)
}
