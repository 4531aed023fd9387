"""The guide's OCR step, which `test_docs.py` leaves out, and the script that the guide points to."""

import json
import re
import shutil
import subprocess
import sys

import pytest

import pdfcore
from tests.project import test_docs
from tests.project.test_docs import ROOT, SAMPLE


@pytest.fixture
def folder(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "solar.PDF")
    with pdfcore.open(SAMPLE) as doc:
        doc[1].render(dpi=200).save(tmp_path / "scan.pdf", resolution=200)
    return tmp_path


def run_script(*arguments):
    command = [sys.executable, "-m", "examples.folder_to_chunks", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr.splitlines()


@pytest.mark.needs("tesseract")
def test_the_whole_guide_runs(tmp_path, monkeypatch):
    guide = tmp_path / "guide.md"
    text = (ROOT / "docs" / "guide.md").read_text(encoding="utf-8")
    guide.write_text(re.sub("<!-- not run: .*-->", "", text), encoding="utf-8")
    test_docs.test_python_examples_run(guide, tmp_path, monkeypatch)
    assert "reports/scan.pdf" in (tmp_path / "chunks.jsonl").read_text(encoding="utf-8")


def test_the_script_reports_problems_and_goes_on(folder):
    (folder / "broken.pdf").write_bytes(b"%PDF-1.7\n")
    code, chunks, (broken, scan) = run_script(folder)
    expected = pdfcore.chunk(folder / "solar.PDF", max_tokens=256, overlap=32, repeat_headings=True)
    assert (code, chunks) == (3, [chunk.to_dict() for chunk in expected])
    assert "broken.pdf: FormatError" in broken
    assert "scan.pdf: page 1: the page is a scan" in scan


@pytest.mark.needs("tesseract")
def test_the_script_reads_scans_with_ocr(folder):
    code, chunks, problems = run_script(folder, "--ocr", "tesseract")
    assert (code, problems) == (0, [])
    assert chunks[0]["source"].endswith("scan.pdf")
    assert chunks[0]["headings"] == ["Results by quarter"]
