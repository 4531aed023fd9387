"""Stores what the installed pdfcore promises, in a folder named for its version. Run it once, at a release.

PYTHONPATH=tests python -m release.record
"""

import json
import os
import pickle
import shutil
import tempfile
from pathlib import Path

from release.surface import SAMPLE, run, surface

import pdfcore

INPUT_FOLDER = "/documents"  # stands in the stored manifests for the folder that was converted
INPUT_TIME_NS = 1_700_000_000 * 10**9
BATCHES = {"markdown": [], "chunks": ["--format", "chunks", "--max-tokens", "100", "--furniture", "--no-tables"]}


def write_inputs(folder):
    """The inputs of the stored batches, with the sizes and times that their manifests hold."""
    (folder / "reports").mkdir(parents=True)
    shutil.copy(SAMPLE, folder / "reports" / "sample.pdf")
    (folder / "empty.pdf").touch()
    for path in folder.rglob("*.pdf"):
        os.utime(path, ns=(INPUT_TIME_NS, INPUT_TIME_NS))
    return folder


def record_batch(output, arguments):
    with tempfile.TemporaryDirectory() as scratch:
        inputs = write_inputs(Path(scratch).resolve() / "in")
        run("batch", inputs, output, *arguments, exit_code=3)  # the empty file fails
    manifest = output / "manifest.jsonl"
    manifest.write_text(manifest.read_text().replace(str(inputs), INPUT_FOLDER))


def record(folder):
    folder.mkdir()  # what a release stored is never written again
    (folder / "surface.json").write_text(json.dumps(surface(), indent=1, sort_keys=True) + "\n")
    result = pdfcore.convert(SAMPLE, cache=folder / "cache")
    settings = pdfcore.export.Options(furniture=True), pdfcore.TableSettings("text"), pdfcore.Format.PDF
    records = result, pdfcore.chunk(SAMPLE.read_bytes()), pdfcore.extract(SAMPLE), settings
    (folder / "records.pickle").write_bytes(pickle.dumps(records))
    for name, arguments in BATCHES.items():
        record_batch(folder / f"batch-{name}", arguments)


if __name__ == "__main__":
    record(Path(__file__).with_name(pdfcore.__version__))
