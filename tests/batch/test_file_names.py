"""Names that one system allows and another refuses, or takes for the same."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import fsspec
import pytest
from batches import fill, letter
from commands import pdfcore as run

import pdfcore
from pdfcore.batch import Row, convert_folder, read_manifest
from pdfcore.batch.ledger import Ledger

RESERVED_ON_WINDOWS = ["NUL.pdf", "con", "aux/a.pdf", "COM1 .pdf", "a:b.pdf", "a_b.pdf", "why?.pdf", "end./a.pdf"]
LEAVING_THE_FOLDER = ["x\\..\\..\\..\\a.pdf", "C:/a.pdf", "C:\\a.pdf"]
ALIKE = [
    "Report.pdf",
    "report.pdf",
    "REPORT.PDF",
    "Caf\u00e9.pdf",
    "Cafe\u0301.pdf",
    "Sub/a.pdf",
    "sub/a.pdf",
    "sub/b.pdf",
]


@pytest.fixture
def store():
    """An object store, where every name is allowed."""
    memory = fsspec.filesystem("memory")
    yield lambda names: memory.pipe({f"/names/{name}": letter(name.encode().hex()) for name in names})
    memory.rm("/names", recursive=True)


def convert(inputs, output):
    with ThreadPoolExecutor(1) as executor:
        return convert_folder(inputs, output, executor=executor)


def assert_each_has_its_own_output(names, out):
    rows = read_manifest(out)
    found = {row.source.removeprefix("memory://names/"): (out / row.output).read_text().strip() for row in rows}
    assert found == {name: name.encode().hex() for name in names}
    assert sum(len(files) for _, _, files in os.walk(out)) == len(names) + 1


@pytest.mark.parametrize("names", [RESERVED_ON_WINDOWS, LEAVING_THE_FOLDER, ALIKE])
def test_every_key_gets_a_file_of_its_own_inside_the_output(names, store, tmp_path):
    store(names)
    assert convert("memory://names", tmp_path / "out").done == len(names)
    assert_each_has_its_own_output(names, tmp_path / "out")
    assert convert("memory://names", tmp_path / "out").earlier == len(names)


def test_a_name_in_another_case_takes_no_output_of_an_earlier_run(store, tmp_path):
    store(ALIKE[:2])
    for name in ALIKE[:2]:
        convert([f"memory://names/{name}"], tmp_path)
    assert_each_has_its_own_output(ALIKE[:2], tmp_path)


def test_paths_in_any_script(tmp_path):
    inputs = fill(tmp_path / "résumés 履歴書", {"отчёт 😀.pdf": letter("found")})
    assert pdfcore.to_text(inputs / "отчёт 😀.pdf") == "found"
    assert run("text", inputs / "отчёт 😀.pdf", "-o", inputs / "نص.txt")[0] == 0
    assert (inputs / "نص.txt").read_bytes() == b"found\n"
    assert run("batch", inputs, tmp_path / "出力", "--include", "*.pdf", "--cache", tmp_path / "κρυφή")[0] == 0
    assert (tmp_path / "出力" / "отчёт 😀.pdf.md").read_bytes() == b"found\n"


def test_a_name_is_stored_in_a_locale_that_lacks_its_combining_accent(monkeypatch):
    monkeypatch.setattr(os, "fsencode", lambda name: name.encode("latin-1"))
    with closing(Ledger()) as ledger:
        ledger.add_row(row := Row("caf\u00e9.pdf", "/caf\u00e9.pdf", "failed", pages_needing_ocr=[], missing=[]))
        assert list(ledger.rows_at(row.input)) == [row]


def test_a_file_url_is_a_path(tmp_path):
    path = fill(tmp_path, {"a.pdf": letter("a")}) / "a.pdf"
    convert([f"file:///{path.as_posix().lstrip('/')}"], tmp_path / "out")
    assert [(row.source, row.status) for row in read_manifest(tmp_path / "out")] == [(path.as_posix(), "done")]


@pytest.mark.only_on("windows")
def test_files_that_explorer_hides_are_no_inputs(tmp_path):
    inputs = fill(tmp_path / "in", {"a.pdf": letter("a"), "desktop.ini": b"[.ShellClassInfo]"})
    import ctypes

    assert ctypes.windll.kernel32.SetFileAttributesW(str(inputs / "desktop.ini"), 2)
    convert(inputs, tmp_path / "out")
    assert [row.input for row in read_manifest(tmp_path / "out")] == ["a.pdf"]


@pytest.mark.only_on("windows")
def test_files_that_another_program_has_open_do_not_end_a_run(tmp_path):
    inputs, out = fill(tmp_path / "in", {"a.pdf": letter("a")}), tmp_path / "out"
    convert(inputs, out)
    fill(inputs, {"a.pdf": b"%PDF-1.4 and no more"})
    with ExitStack() as held, ThreadPoolExecutor(1) as executor:
        held.enter_context((out / "a.pdf.md").open("rb"))

        def follow_the_manifest(_):
            held.enter_context((out / "manifest.jsonl").open("rb"))

        assert convert_folder(inputs, out, executor=executor, on_progress=follow_the_manifest).failed == 1
    assert [(row.status, row.kept_output) for row in read_manifest(out)] == [("failed", "a.pdf.md")]
