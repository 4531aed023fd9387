import io
import json
import os
import random
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from batches import book, fill, letter, library, outcome, wait_until
from commands import pdfcore as run
from commands import start

import pdfcore
from pdfcore.batch import convert_folder, read_manifest
from pdfcore.export import Chunker


def convert(inputs, output, **options):
    """The inputs that this run converted."""
    names = []
    with ThreadPoolExecutor(1) as executor:
        convert_folder(inputs, output, executor=executor, on_progress=lambda p: names.append(p.row.input), **options)
    return sorted(names)


@pytest.fixture
def inputs(tmp_path):
    return fill(tmp_path / "in", {"a.pdf": letter("first"), "sub/b.pdf": letter("second"), "bad.pdf": b"%PDF-1.4"})


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_the_command_mirrors_the_tree_and_accounts_for_every_input(inputs, out):
    fill(inputs, {"a.docx": letter("namesake"), ".DS_Store": b"x"})
    code, printed, errors = run("batch", inputs, out)
    assert (code, printed) == (3, "")
    assert "bad.pdf: FormatError" in errors and "3 done, 0 in part, 1 failed; 3 pages" in errors and "\r" not in errors
    files, _ = outcome(out)
    assert files == {"a.pdf.md": b"first\n", "a.docx.md": b"namesake\n", "sub": False, "sub/b.pdf.md": b"second\n"}
    rows = list(map(json.loads, (out / "manifest.jsonl").read_bytes().splitlines()))
    assert [(row["input"], row["status"], row["pages"], row["output"], bool(row["error"])) for row in rows] == [
        ("a.docx", "done", 1, "a.docx.md", False),
        ("a.pdf", "done", 1, "a.pdf.md", False),
        ("bad.pdf", "failed", None, None, True),
        ("sub/b.pdf", "done", 1, "sub/b.pdf.md", False),
    ]
    assert rows[0]["seconds"] > 0 and rows[0]["schema_version"] == 1


def test_each_format_is_the_same_from_the_cache(tmp_path):
    source = book(3)
    inputs, result = fill(tmp_path / "in", {"a.pdf": source}), pdfcore.convert(source)
    for out in tmp_path / "fresh", tmp_path / "cached":
        for form in "json", "markdown", "text", "chunks":
            convert(inputs, out, format=form, chunker=Chunker(50), cache=tmp_path / "cache")
        assert (out / "a.pdf.md").read_text() == result.markdown
        assert (out / "a.pdf.txt").read_text() == result.text + "\n"
        chunks = [chunk.to_dict() for chunk in Chunker(50).split(result, "a.pdf")]
        assert list(map(json.loads, (out / "a.pdf.chunks.jsonl").read_bytes().splitlines())) == chunks
        pages = json.loads((out / "a.pdf.json").read_bytes())["pages"]
        assert [block["text"] for page in pages for block in page["blocks"]] == [block.text for block in result.blocks]
    assert outcome(tmp_path / "fresh") == outcome(tmp_path / "cached")


def test_a_second_run_does_only_what_has_changed(inputs, out):
    assert convert(inputs, out) == ["a.pdf", "bad.pdf", "sub/b.pdf"]
    assert convert(inputs, out) == []
    assert convert(inputs, out, retry_failed=True) == ["bad.pdf"]
    fill(inputs, {"a.pdf": letter("changed"), "new.pdf": letter("new")})
    (out / "sub" / "b.pdf.md").unlink()
    assert convert(inputs, out) == ["a.pdf", "new.pdf", "sub/b.pdf"]
    assert (out / "a.pdf.md").read_text() == "changed\n"
    assert len(convert(inputs, out, tables=False)) == 4
    assert convert_folder(inputs, out, tables=False)[:5] == (3, 0, 1, 4, 3)


def test_a_row_that_was_cut_off_is_done_again(inputs, out):
    convert(inputs, out)
    clean = outcome(out)
    os.truncate(out / "manifest.jsonl", (out / "manifest.jsonl").stat().st_size - 30)
    fill(out, {".pdfcore-batch/.pdfcore-0.part": b"half a fi"})
    assert convert(inputs, out) == ["sub/b.pdf"]
    assert outcome(out) == clean


@pytest.mark.slow
@pytest.mark.only_on("posix")
def test_killing_the_command_at_random_changes_nothing(tmp_path, out):
    inputs = fill(tmp_path / "in", library(300))
    command = "batch", inputs, out, "--workers", 2, "--split-pages", 3, "--cache", tmp_path / "cache"
    convert(inputs, tmp_path / "clean")
    clean = outcome(tmp_path / "clean")
    chance, finished = random.Random(1), 0
    for sign in signal.SIGKILL, signal.SIGINT, signal.SIGKILL, signal.SIGTERM, signal.SIGKILL:
        with start(*command) as process:
            wait_until(lambda: len(read_manifest(out)) > finished)  # noqa: B023
            time.sleep(chance.uniform(0, 0.02))
            process.send_signal(sign)
            assert process.wait() == (130 if sign == signal.SIGINT else -sign)
        finished = len(read_manifest(out))
        assert all(path.read_bytes() == clean[0][str(path.relative_to(out))] for path in out.glob("*/*.md"))
    code, _, errors = run(*command)
    assert code == 3 and f"({finished} from earlier runs)" in errors
    assert outcome(out) == clean


def test_a_list_as_windows_saves_it_or_from_a_pipe(inputs, tmp_path, out):
    lines = ["in/a.pdf", "", str(inputs / "sub" / "b.pdf"), "in/sub/../a.pdf", "in/gone.pdf"]
    (tmp_path / "list.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert run("batch", "list.txt", out, cwd=tmp_path)[0] == 3
    assert [(row.input, row.status) for row in read_manifest(out)] == [
        ("a.pdf", "done"),
        ("gone.pdf", "failed"),
        ("sub/b.pdf", "done"),
    ]
    assert run("batch", "-", "piped", piped="\n".join(lines).encode(), cwd=tmp_path)[0] == 3
    assert outcome(tmp_path / "piped") == outcome(out)
    assert convert(inputs / "a.pdf", tmp_path / "single") == ["a.pdf"]


@pytest.mark.only_on("linux")
def test_odd_names_links_and_an_output_inside_the_input(inputs):
    odd = ["x" * 251 + ".pdf", "x" * 251 + ".PDF", os.fsdecode(b"caf\xe9.pdf"), "line\nbreak.pdf", "manifest"]
    fill(inputs, {name: letter(f"n{number}") for number, name in enumerate(odd)})
    (inputs / "sub" / "loop").symlink_to(inputs)
    (inputs / "dangling.pdf").symlink_to("nowhere")
    os.mkfifo(inputs / "pipe.pdf")
    out = inputs / "out"
    assert convert(inputs, out, cache=inputs / "cache") == sorted(
        [*odd, "a.pdf", "bad.pdf", "dangling.pdf", "sub/b.pdf"]
    )
    outputs = {row.input: row.output for row in read_manifest(out)}
    assert [(out / outputs[name]).read_text() for name in odd] == [f"n{number}\n" for number in range(len(odd))]
    assert convert(inputs, out, cache=inputs / "cache") == []


def test_include_takes_patterns_in_any_case(inputs, out):
    assert convert(inputs, out, include=["?.PDF"]) == ["a.pdf", "sub/b.pdf"]


@pytest.mark.only_on("posix")
def test_a_terminal_gets_a_progress_bar(inputs, out):
    ours, theirs = os.openpty()
    with start("batch", inputs, out, stderr=theirs):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how a terminal says that the other side has ended
            while piece := os.read(ours, 4096):
                shown += piece
    os.close(ours)
    assert b"[########################] 3/3" in shown


def test_refusals_name_their_cause_and_harm_nothing(inputs, tmp_path, out):
    assert run("batch", inputs, inputs)[0] == run("batch", inputs, out, "--overlap", 3)[0] == 2
    code, _, errors = run("batch", tmp_path / "nowhere", out)
    assert code == 1 and "nowhere: No such file" in errors and not out.exists()
    for manifest, cause in [(b'{"mine": 1}\n', "not pdfcore's"), (b'{"schema_version": 2}\n', "later pdfcore")]:
        with pytest.raises(pdfcore.FormatError, match=cause):
            convert(inputs, fill(out, {"manifest.jsonl": manifest}))
        assert (out / "manifest.jsonl").read_bytes() == manifest


def test_a_second_run_is_kept_out_until_the_first_has_ended(inputs, out):
    def try_another(_):
        with pytest.raises(OSError, match="another batch"):
            convert(inputs, out)

    assert convert_folder(inputs, out, workers=1, on_progress=try_another).done == 2
    assert convert(inputs, out) == []
    assert not list(out.glob(".*"))


def test_a_manifest_of_version_1_is_still_read(out):
    """Never write the sample anew: mend the reader."""
    out.mkdir()
    shutil.copy(Path(__file__).parent / "stored" / "manifest-1.jsonl", out / "manifest.jsonl")
    done, failed, partial = read_manifest(out)
    assert done[:6] == ("a.pdf", "s3://in/a.pdf", "done", "a.pdf.md", 2, 0.004)
    assert (failed.status, failed.error, failed.stamp) == ("failed", "FormatError: the file is empty", '0:"d41d"')
    assert (partial.status, partial.pages_needing_ocr, partial.missing) == ("partial", [0, 2], ["needs_ocr"])
    convert(fill(out / "in", {"new.pdf": letter("new")}), out)
    rows = read_manifest(out)
    assert rows.pop(2).settings == done.settings  # or a run would start from the beginning after an upgrade
    assert rows == [done, failed, partial]


@pytest.mark.needs("tesseract")
def test_the_summary_tells_whether_ocr_is_still_needed(tmp_path):
    picture = io.BytesIO()
    pdfcore.open(book(1))[0].render(150).save(picture, "PNG")
    inputs = fill(tmp_path / "in", {"scan.png": picture.getvalue()})
    assert ", 1 needing OCR;" in run("batch", inputs, tmp_path / "without")[2]
    assert ", 1 sent to OCR;" in run("batch", inputs, tmp_path / "with", "--ocr", "auto", "--engine", "tesseract")[2]
