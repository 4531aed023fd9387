"""What users stored with a release opens whole: its cache, its batch folders and its pickled records."""

import pickle
import shutil
from pathlib import Path

import pytest
from commands import SAMPLE
from commands import pdfcore as run
from release.record import BATCHES, INPUT_FOLDER, write_inputs

import pdfcore
from pdfcore.batch import read_manifest
from pdfcore.export import Chunker, Options
from pdfcore.pipeline.cache.entries import is_intact, unpack


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*/surface.json")), ids=lambda path: path.parent.name)
def release(request, tmp_path):
    """A copy of one release's folder."""
    return Path(shutil.copytree(request.param.parent, tmp_path / request.param.parent.name))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_cache_entry_opens_whole(release):
    [entry] = contents(release / "cache").values()
    assert is_intact(entry)
    result = unpack(entry, pdfcore.Result)
    assert result == pickle.loads((release / "records.pickle").read_bytes())[0]
    assert result.markdown == (release / "batch-markdown" / "reports" / "sample.pdf.md").read_text(encoding="utf-8")
    assert {type(block.table) for block in result.blocks} == {pdfcore.Table, type(None)}
    assert type(result.classification.pages[0]) is pdfcore.PageVerdict
    start = result.markdown.index("Year on the Roof")
    assert [word.text for word in result.locate(start, start + 7)] == ["Year", "on"]


def test_a_cache_folder_stays_usable_and_serves_no_older_result(release):
    stored = contents(release / "cache")
    first = pdfcore.convert(SAMPLE, cache=release / "cache")
    assert pdfcore.convert(SAMPLE, cache=release / "cache") == first
    now = contents(release / "cache")
    assert stored.items() <= now.items()
    assert len(now) == len(stored) + (release.name != pdfcore.__version__)


def test_pickled_records_load(release):
    result, chunks, node, settings = pickle.loads((release / "records.pickle").read_bytes())
    assert type(result) is pdfcore.Result
    assert [chunk.headings for chunk in Chunker().split(result)] == [chunk.headings for chunk in chunks]
    assert (type(node), node.format) == (pdfcore.Node, pdfcore.Format.PDF)
    assert settings == (Options(furniture=True), pdfcore.TableSettings("text"), pdfcore.Format.PDF)


@pytest.mark.parametrize("name", BATCHES)
def test_a_batch_goes_on_where_it_stopped(release, name):
    inputs, output = write_inputs(release.resolve() / "in"), release / f"batch-{name}"
    manifest = output / "manifest.jsonl"
    manifest.write_text(manifest.read_text().replace(INPUT_FOLDER, inputs.as_posix()))
    rows, stored = read_manifest(output), contents(output / "reports")
    assert [(row.input, row.status) for row in rows] == [("empty.pdf", "failed"), ("reports/sample.pdf", "done")]
    shutil.copy(SAMPLE, inputs / "with the upgrade.pdf")
    _, _, errors = run("batch", inputs, output, "--workers", 1, *BATCHES[name])
    assert "2 done, 0 in part, 1 failed (2 from earlier runs)" in errors
    assert read_manifest(output)[:2] == rows
    assert contents(output / "reports") == stored
