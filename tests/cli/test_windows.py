"""What only Windows does differently."""

import os
import shutil
import sys
import threading

import pytest
from commands import SAMPLE
from commands import pdfcore as run

from pdfcore._platform import find_program
from pdfcore.atomic_write import replacing

pytestmark = pytest.mark.only_on("windows")


def test_a_program_is_found_on_the_path_or_where_it_installs_and_never_in_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f".;{tmp_path / 'bin'}")
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    shutil.copy(sys.executable, "tesseract.exe")
    assert find_program("tesseract") is None
    for folder in tmp_path / "Tesseract-OCR", tmp_path / "bin":
        folder.mkdir()
        shutil.copy(sys.executable, folder / "tesseract.exe")
        assert find_program("tesseract") == find_program(str(folder / "tesseract")) == str(folder / "tesseract.exe")


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path):
    (path := tmp_path / "old").write_bytes(b"old")
    with path.open("rb") as reader, replacing(str(path), str(tmp_path)) as file:
        file.write(b"new")
        threading.Timer(0.1, reader.close).start()
    assert path.read_bytes() == b"new"


def test_the_null_device_takes_output():
    assert run("text", SAMPLE, "-o", os.devnull) == (0, "", "")


def test_a_list_in_the_ansi_code_page_is_refused_with_its_cause(tmp_path):
    code, _, errors = run("batch", "-", tmp_path, piped="café.pdf".encode("cp1252"))
    assert code == 1 and "must be UTF-8" in errors
