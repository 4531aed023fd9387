"""Any name is a name, and no secret of a URL reaches a file, a row or a message."""

import json
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from traceback import format_exception
from typing import Any
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

import fsspec
import pytest
from batches import book, fill, letter
from commands import pdfcore as run

import pdfcore
from pdfcore.batch import Row, convert_folder, public_address, read_manifest

SECRET = "Se%2Fcret0"
SIGNED = f"X-Amz-Credential={SECRET}&X-Amz-Signature={SECRET}"
needs_http = pytest.mark.needs("s3fs")  # which brings aiohttp, fsspec's client for the web


class Site(BaseHTTPRequestHandler):
    visits = 0

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        name = url.path.rpartition("/")[2]
        Site.visits += 1
        bodies = {"bad.pdf": b"%PDF-1.4", "changing.pdf": book(4, f"Version {Site.visits}")}
        body = bodies.get(name, letter(parse_qs(url.query).get("id", [name])[0]))
        self.send_response({"gone.pdf": 404, "refused.pdf": 403, "moved.pdf": 302}.get(name, 200))
        self.send_header("Location", f"/refused.pdf?key={SECRET}1")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


@pytest.fixture(scope="module")
def host() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def memory() -> Iterator[Any]:
    system = fsspec.filesystem("memory")
    yield system
    system.store.clear()


def convert(inputs: Any, output: Any, **options: Any) -> list[Row]:
    with ThreadPoolExecutor(1) as executor:
        convert_folder(inputs, output, executor=executor, **options)
    return read_manifest(output)


@pytest.mark.parametrize("name", ["run[1]", "run?", "run*", "run::1"])
def test_a_folder_s_name_is_no_pattern(memory: Any, name: str) -> None:
    other = {"/run1/.pdfcore-batch/rows-000000000.jsonl": b"of another run", "/run1/a1.pdf.md": b"and its output"}
    memory.pipe({**other, "/in/a[1].pdf": letter("odd"), "/in/a1.pdf": letter("plain")})
    assert [row.status for row in convert("memory://in", f"memory://{name}")] == ["done", "done"]
    memory.pipe_file("/in/a[1].pdf", b"%PDF-1.4")
    assert [row.status for row in convert("memory://in", f"memory://{name}")] == ["done", "failed"]
    assert memory.find(f"/{name}") == [f"/{name}/a1.pdf.md", f"/{name}/manifest.jsonl"]
    assert {path: memory.cat_file(path) for path in other} == other


@pytest.mark.parametrize("name", ["std::vector.pdf", "a::b/c::d::e.pdf", "a::zip", "why?.pdf", "a#b@c:d.pdf"])
def test_any_key_is_read(memory: Any, name: str) -> None:
    memory.pipe_file(f"/in/{name}", letter("read"))
    assert [(row.source, row.error) for row in convert("memory://in", "memory://out")] == [
        (f"memory://in/{name}", None)
    ]
    assert memory.cat_file(f"/out/{name}.md") == b"read\n"


def test_a_chain_of_file_systems_is_still_a_chain(memory: Any, tmp_path: Path) -> None:
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.pdf", letter("inside"))
    memory.pipe({"/a.zip": (tmp_path / "a.zip").read_bytes(), "/a::b.pdf": letter("inside")})
    urls = ["zip://a.pdf::memory://a.zip", f"zip://a.pdf::{tmp_path}/a.zip", "simplecache::memory://a::b.pdf"]
    with ThreadPoolExecutor(1) as executor:
        results = list(pdfcore.convert_many(urls, executor=executor))
    assert [each.error or each.result.text for each in results] == ["inside"] * 3


@pytest.mark.parametrize(
    ("address", "public"),
    [
        (f"https://host/a.pdf?{SIGNED}#page=2", "https://host/a.pdf"),
        (f"https://host/a.pdf?X-Goog-Expires=9&X-Goog-Signature={SECRET}", "https://host/a.pdf"),
        (f"https://host/a.pdf?AWSAccessKeyId=a&Expires=9&Signature={SECRET}", "https://host/a.pdf"),
        (f"https://host/a.pdf?sv=2022-11-02&se=2030&sp=r&sr=b&sig={SECRET}", "https://host/a.pdf"),
        (f"zip://a.pdf::https://host/a.zip?{SIGNED}", "zip://a.pdf::https://host/a.zip"),
        (f"sftp://ann:p@{SECRET}@host/a.pdf", "sftp://ann@host/a.pdf"),
        ("abfs://container@account/a.pdf", "abfs://container@account/a.pdf"),
        ("github://owner:repository@main/a.pdf", "github://owner:repository@main/a.pdf"),
        ("s3://bucket/why?.pdf", "s3://bucket/why?.pdf"),
        ("/data/a:b@c?d.pdf", "/data/a:b@c?d.pdf"),
    ],
)
def test_what_is_public_of_an_address(address: str, public: str) -> None:
    assert public_address(address) == public_address(public) == public


def test_addresses_of_different_documents_stay_different() -> None:
    addresses = [f"https://{user}host/get{query}" for user in ("", "ann:a@", "bob:a@") for query in ("", "?a", "?b")]
    public = list(map(public_address, addresses))
    assert len(set(public)) == len(addresses)
    assert list(map(public_address, public)) == public


@needs_http
def test_no_secret_reaches_a_name_a_row_or_a_message(host: str, tmp_path: Path) -> None:
    names = "a.pdf", "bad.pdf", "gone.pdf", "refused.pdf", "moved.pdf"
    forms = f"http://{host}/1/%?{SIGNED}", f" HTTP://{host}/2/%?key={SECRET}", f"http://ann:{SECRET}@{host}/3/%"
    urls = [form.replace("%", name, 1) if "/%?" in form else form[:-1] + name for form in forms for name in names]
    command = "batch", "-", tmp_path, "--format", "json", "--include", "*.pdf", "-j", 1
    code, _, errors = run(*command, piped="\n".join(urls).encode())
    assert code == 3 and "3 done, 0 in part, 12 failed" in errors and errors.count("403") >= 6
    written = [f"{path} {path.read_text()}" for path in tmp_path.rglob("*") if path.is_file()]
    assert len(written) == 4 and "cret0" not in errors + "".join(written)
    failures = [each.error for each in pdfcore.convert_many(urls[1:5], workers=1)]
    assert list(map(type, failures)) == [pdfcore.FormatError, FileNotFoundError, OSError, OSError]
    assert "cret0" not in "".join(line for error in failures for line in format_exception(error))


@needs_http
def test_a_url_that_is_signed_anew_is_the_same_input_and_another_query_is_not(host: str, tmp_path: Path) -> None:
    rows = convert([f"http://{host}/get?id={word}&{SIGNED}" for word in ("one", "two")], tmp_path)
    assert sorted((tmp_path / row.output).read_text() for row in rows) == ["one\n", "two\n"]
    assert convert([f"http://{host}/get?id=two&{SIGNED}2"], tmp_path) == rows


@needs_http
@pytest.mark.parametrize("again", [{"retry_failed": True}, {"tables": False}])
def test_released_rows_with_whole_urls_go_on(host: str, tmp_path: Path, again: dict[str, bool]) -> None:
    urls = [f"http://{host}/{name}?{SIGNED}" for name in ("a.pdf", "b.pdf")]
    common = {"schema_version": 1, "settings": "0ee6a43d5b6a7df7", "pages_needing_ocr": [], "missing": []}
    done = {"input": f"a.pdf?{SIGNED}", "source": urls[0], "status": "done", "output": f"a.pdf?{SIGNED}.md"}
    failed = {"input": f"b.pdf?{SIGNED}", "source": urls[1], "status": "failed"}
    lines = "".join(json.dumps(common | row) + "\n" for row in (done, failed))
    stored = read_manifest(fill(tmp_path, {"manifest.jsonl": lines.encode(), done["output"]: b"old"}))
    assert convert(urls, tmp_path) == stored
    kept, mended = convert([f"{url}2" for url in urls], tmp_path, **again)
    assert (kept.output, mended.output, mended.source) == (done["output"], "b.pdf.md", f"http://{host}/b.pdf")
    assert (tmp_path / done["output"]).read_bytes() == (b"old" if "retry_failed" in again else b"a.pdf\n")


@needs_http
def test_the_calls_that_an_executor_may_log_show_no_secret(host: str) -> None:
    class Logging(ThreadPoolExecutor):
        def submit(self, call: Any) -> Any:
            log.append(repr(call))
            return super().submit(call)

    log: list[str] = []
    with Logging(1) as executor:
        (each,) = pdfcore.convert_many([f"http://{host}/a.pdf?{SIGNED}"], executor=executor, password=SECRET)
    assert each.error is None and "a.pdf" in log[0] and SECRET not in log[0]


@needs_http
def test_parts_of_different_versions_are_not_joined(host: str) -> None:
    with ThreadPoolExecutor(2) as executor:
        (each,) = pdfcore.convert_many([f"http://{host}/changing.pdf"], executor=executor, split_pages=2)
    assert "changed while it was read" in str(each.error)
