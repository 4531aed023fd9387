"""A server on loopback that speaks LiteParse's OCR API, with a real engine behind it."""

import io
import json
import threading
from contextlib import contextmanager, suppress
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image

from pdfcore.ocr import TesseractEngine


def read_words(image):
    return [word._asdict() for word in TesseractEngine().recognize(image)]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        form = message_from_bytes(head + self.rfile.read(int(self.headers["Content-Length"])))
        fields = {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        self.server.requests.append((self.path, self.headers, fields))
        mishap = self.server.mishaps.pop(0) if self.server.mishaps else None
        with suppress(ConnectionError):  # the client may have given up
            if callable(mishap):
                mishap(self)
            elif mishap:
                self.answer(mishap, json.dumps({"error": "out of order"}).encode())
            else:
                results = self.server.read(Image.open(io.BytesIO(fields["file"]), formats=["PNG"]))
                self.answer(200, json.dumps({"results": results}).encode())

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(*mishaps, read=read_words):
    """The first requests meet `mishaps`: each is a status, or a function that answers for the handler."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.mishaps, server.read = [], list(mishaps), read
        server.url, server.ended = f"http://127.0.0.1:{server.server_port}", threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.ended.set()
            server.shutdown()
