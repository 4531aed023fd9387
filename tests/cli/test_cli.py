"""The rules that every command shares."""

import json
import os
import signal
import stat

import pytest
from commands import SAMPLE, pdfcore, start
from containers import word_file
from files import endless_page, pages_showing
from pdfs import Pdf, one_page, show, stream

from pdfcore import PdfWarning, __version__
from pdfcore.cli import COMMANDS, build_parser
from pdfcore.cli.report import name_pages, report_warnings

FIVE_PAGES = pages_showing("one", "two", "three", "four", "five").save()


def test_version_and_help():
    assert pdfcore("--version") == (0, f"pdfcore {__version__}{os.linesep}", "")
    code, out, _ = pdfcore("--help")
    assert code == 0 and all(name in out for name in COMMANDS)
    assert pdfcore()[0] == pdfcore("print")[0] == 2


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_shows_an_example(command, capsys):
    with pytest.raises(SystemExit):
        build_parser(command).parse_args([command, "--help"])
    assert f"  pdfcore {command} " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"", "empty"), (b"Dear reader", "not a PDF"), (b"%PDF-1.7\nnothing", "page")],
)
@pytest.mark.parametrize("command", ["dump", "info"])
def test_bad_input_gets_one_line(command, content, cause, tmp_path):
    path = tmp_path / "bad.pdf"
    if content is not None:
        path.write_bytes(content)
    code, out, errors = pdfcore(command, path)
    assert (code, out, errors.count("\n"), errors.count(str(path))) == (1, "", 1, 1)
    assert cause in errors.replace(str(path), "")


def test_a_folder_is_no_input(tmp_path):
    assert pdfcore("text", tmp_path) == (1, "", f"pdfcore: {tmp_path}: Is a directory\n")


def test_pages_count_from_one_and_keep_their_order():
    assert pdfcore("text", "-", "--pages", "4-,1, 2-3", piped=FIVE_PAGES) == (
        0,
        "four\n\nfive\n\none\n\ntwo\n\nthree\n",
        "",
    )


@pytest.mark.parametrize(
    ("pages", "cause"),
    [("0", "count from 1"), ("3-2", "backwards"), ("1,,2", "such as"), ("2-9", "ends with page 5"), ("6-", "page 6")],
)
def test_wrong_pages_are_wrong_usage(pages, cause):
    code, out, errors = pdfcore("dump", "-", "--pages", pages, piped=FIVE_PAGES)
    assert (code, out) == (2, "") and cause in errors


@pytest.mark.parametrize("option", ["--timeout=0", "--timeout=nan", "--max-memory=-1", "--max-glyphs=many"])
def test_wrong_limits_are_wrong_usage(option):
    assert pdfcore("text", SAMPLE, option)[0] == 2


def test_output_is_utf8_in_any_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    assert pdfcore("text", "-", piped=one_page(show("5 € für Zoë")), env=ascii_only) == (0, "5 € für Zoë\n", "")


@pytest.mark.only_on("posix")
def test_output_replaces_a_file_and_keeps_its_mode_and_links(tmp_path):
    target, link = tmp_path / "old.txt", tmp_path / "link.txt"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    assert pdfcore("text", "-", "--pages", "2", "-o", link, piped=FIVE_PAGES) == (0, "", "")
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode), link.is_symlink()) == ("two\n", 0o600, True)


@pytest.mark.parametrize("name", ["in.pdf", "link.pdf"])
def test_output_never_replaces_the_input(name, tmp_path):
    path = tmp_path / "in.pdf"
    path.write_bytes(FIVE_PAGES)
    os.link(path, tmp_path / "link.pdf")
    if os.name == "posix":  # Windows wants a privilege for this
        (tmp_path / "symlink.pdf").symlink_to(path)
        assert pdfcore("text", path, "-o", tmp_path / "symlink.pdf")[0] == 2
    assert pdfcore("text", path, "-o", tmp_path / name)[0] == 2
    with path.open("rb") as redirected:
        assert pdfcore("text", "-", "-o", tmp_path / name, stdin=redirected)[0] == 2
    assert path.read_bytes() == FIVE_PAGES


def test_a_failure_leaves_the_old_output(tmp_path):
    old = tmp_path / "out.json"
    old.write_text("old")
    assert pdfcore("dump", SAMPLE, "--max-glyphs=5", "-o", old)[0] == 1
    assert (old.read_text(), os.listdir(tmp_path)) == ("old", ["out.json"])


@pytest.mark.only_on("linux")
def test_a_full_disk_is_blamed_on_the_output():
    assert pdfcore("text", SAMPLE, "-o", "/dev/full") == (1, "", "pdfcore: /dev/full: No space left on device\n")


def test_an_output_that_cannot_be_written_is_named(tmp_path):
    lost = tmp_path / "absent" / "out.txt"
    assert pdfcore("text", SAMPLE, "-o", lost) == (1, "", f"pdfcore: {lost}: No such file or directory\n")


def test_a_limit_names_the_option_that_raises_it():
    code, out, errors = pdfcore("dump", SAMPLE, "--max-glyphs", "5")
    assert (code, out) == (1, "") and errors.endswith("raise it with --max-glyphs\n")
    assert pdfcore("dump", SAMPLE, "--max-glyphs", "5k")[0] == 0


def test_a_limit_in_a_walk_names_its_option_too():
    code, out, errors = pdfcore("extract", SAMPLE, "--max-glyphs", "10")
    assert (code, out.count("raise it with --max-glyphs"), errors.count("raise it with --max-glyphs")) == (3, 1, 1)


@pytest.mark.parametrize("command", ["dump", "tables", "classify"])
def test_another_format_is_named_with_the_commands_that_read_it(command):
    advice = "pdfcore: <stdin>: the file is not a PDF but DOCX; read it with text, export or extract\n"
    assert pdfcore(command, "-", piped=word_file("Words")) == (1, "", advice)


def test_an_unknown_option_shows_the_usage_of_its_command():
    code, _, errors = pdfcore("text", SAMPLE, "--ocr")
    assert (code, errors.splitlines()[0]) == (2, "usage: pdfcore text [options] FILE")


def test_a_bad_page_costs_that_page_alone():
    data = pages_showing("far too many glyphs", "fine", "too many again", "good").save()
    code, out, errors = pdfcore("dump", "-", "--max-glyphs=6", piped=data)
    dump = json.loads(out)
    assert [page["text"] for page in dump["pages"]] == ["", "fine", "", "good"]
    assert dump["pages"][0].keys() == {*dump["pages"][1], "error"}
    assert [(warning["page_number"], warning["lost"]) for warning in dump["warnings"]] == [(0, True), (2, True)]
    assert code == 3 and errors.startswith("pdfcore: <stdin>: missing: pages 1, 3: ") and errors.count("\n") == 1
    code, out, _ = pdfcore("dump", "-", "--max-glyphs=6", "--format=markdown", piped=data)
    assert (code, out.split()) == (3, ["fine", "good"])


def test_a_timeout_keeps_the_pages_that_were_read():
    pdf = pages_showing("first")
    endless_page(pdf)
    pdf.page(show("last"))
    code, out, errors = pdfcore("dump", "-", "--timeout=1", "--max-decoded-bytes=999999G", piped=pdf.save())
    assert [page["text"] for page in json.loads(out)["pages"]] == ["first", "", ""]
    assert code == 3 and "pages 2-3" in errors and "--timeout" in errors


def test_a_repair_is_a_warning_and_a_loss_is_exit_3():
    code, out, errors = pdfcore("text", "-", piped=b"junk\n" + one_page(show("whole")))
    assert (code, out) == (0, "whole\n") and "warning" in errors
    pdf = pages_showing("kept", "gone")
    pdf.put("5 0 R", stream("not deflated", "/Filter /NoSuchDecode"))
    code, out, errors = pdfcore("text", "-", piped=pdf.save())
    assert (code, out) == (3, "kept\n") and "missing: page 2" in errors
    assert pdfcore("dump", "-", "--pages=1", piped=pdf.save())[::2] == (0, "")


def test_warnings_are_summarised_and_harmless(capsys):
    warnings = [PdfWarning("odd", f"font \x1b[2J\n\u202e{page % 2}", page) for page in (0, 1, 2, 6)]
    assert report_warnings("a.pdf", warnings) == 0
    expected = r"pdfcore: a.pdf: warning: pages 1-3, 7: font \x1b[2J\n\u202e0, and 1 more of this kind [odd]"
    assert capsys.readouterr().err == expected + "\n"
    assert name_pages(range(0, 20, 2)) == "pages 1, 3, 5, 7, 9, 11, 13, 15 and 2 more"


def test_a_closed_pipe_ends_quietly():
    with start("dump", SAMPLE, "--detail=chars") as process:
        process.stdout.read(1)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.only_on("posix")
def test_ctrl_c_leaves_no_traceback_and_no_file(tmp_path):
    pdf = Pdf()
    endless_page(pdf)
    path = tmp_path / "in.pdf"
    path.write_bytes(pdf.save())

    options = "--max-decoded-bytes=999999G", "--timeout=60", "-o", tmp_path / "out.txt"
    with start("text", path, *options) as process:
        while len(os.listdir(tmp_path)) == 1 and process.poll() is None:
            os.sched_yield()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    assert os.listdir(tmp_path) == ["in.pdf"]
