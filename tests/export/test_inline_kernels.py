"""The kernels that write inline Markdown, on the text that C finds hard: none, wide characters and lone surrogates."""

import pytest

from pdfcore._native._objects import write_plain_blocks
from pdfcore.blocks import Block, Run
from pdfcore.escaping import escape_label, escape_line_start, escape_markdown, escape_paragraph
from pdfcore.inline import safe_link, write_destination, write_heading, write_prose, write_runs


@pytest.mark.parametrize(
    ("write", "text", "written"),
    [
        (escape_markdown, "", ""),
        (escape_markdown, "é_é 😀_😀 \ud800*\0", "é_é 😀\\_😀 \ud800\\*\0"),
        (escape_markdown, "\\é \\€ &é; <", "\\é \\\\€ \\&é; \\<"),
        (escape_paragraph, "a* b", "a* b"),
        (escape_paragraph, "*中* $", "\\*中\\* \\$"),
        (escape_label, "[a]\n*", "\\[a\\] \\*"),
        (escape_line_start, "", ""),
        (escape_line_start, "१२. a", "१२\\. a"),
        (escape_line_start, "*\u00a0* *", "\\*\u00a0\\* \\*"),
        (write_destination, "http://é\u2003$(", "](http://é%E2%80%83\\$%28)"),
    ],
)
def test_escapes(write, text, written):
    assert write(text) == written


@pytest.mark.parametrize(
    ("runs", "written"),
    [
        ([], ""),
        ([Run(""), Run(" ", bold=True)], ""),
        ([Run("😀\u3000", bold=True), Run("\ud800")], "**😀**\u3000\ud800"),
        ([Run("中"), Run("“文”", bold=True), Run("字")], "中<b>“文”</b>字"),
        ([Run("«"), Run("€", italic=True), Run("»")], "«*€*»"),
        ([Run("x"), Run("¹²³⁴₍₎ⁱ", superscript=True)], "x<sup>1234()ⁱ</sup>"),
    ],
)
def test_runs(runs, written):
    assert write_runs(runs) == written


def test_prose_and_headings_lose_their_outer_spaces():
    assert write_prose("\u2003a\r\n\n - b\u00a0", (), "  ", True) == "a  \n  \\- b"
    assert write_heading(" a\u00a0\n b ##", (), 9) == "###### a b \\##"
    assert (write_heading("C#", (), 0), write_heading(" ", (), 1)) == ("# C#", "")


def test_plain_blocks_are_written_up_to_another_kind_or_the_budget():
    blocks = [Block("heading", "A", level=2), Block("paragraph", "b*"), Block("code", "c"), Block("paragraph", "d")]

    def written(start, continued, most):
        return write_plain_blocks(Run, safe_link, blocks, start, 4, continued, "|", most)

    assert written(0, set(), 100) == ([["|", "## A", 0], ["|", "b*", 1]], 6)
    assert written(0, set(), 1) == ([["|", "## A", 0]], 4)
    assert written(1, {1}, 100) == ([["|", "b\\*", 1]], 3)
    assert written(2, set(), 100) == ([], 0)
    with pytest.raises(IndexError):
        written(-1, set(), 100)


@pytest.mark.parametrize("run", ["text", ("text",), Run(b"text")])
def test_what_is_no_run_is_refused(run):
    with pytest.raises(TypeError):
        write_runs([run])
