"""The examples of the README and the manual run.

A page's `python` blocks run in order, in an empty folder where every "NAME.pdf" that they mention is the sample.
`pdfcore`, `doc` (the sample, open) and `page` (its first) are there from the start. A `pycon` block must also print
what it shows. A `pdfcore` command in a shell block must be accepted by the command's parser.
The comment `<!-- not run: why -->` on the line before a block leaves the block out.
"""

import doctest
import re
import shlex
import shutil
import textwrap
import tomllib
from importlib import import_module
from itertools import takewhile
from pathlib import Path

import pytest

import pdfcore
from pdfcore.cli import COMMANDS, build_parser

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "examples" / "sample.pdf"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS = {"batch.md": ["langchain_core", "llama_index"], "ocr.md": ["rapidocr", "tesseract"]}
BLOCK = re.compile(r"(<!-- not run: .*-->\s*\n)?^ *```(\S*).*\n((?:.*\n)*?) *```$", re.MULTILINE)


def blocks(path, *languages):
    """Each block's language and its code, which keeps its line numbers."""
    text = path.read_text(encoding="utf-8")
    return [
        (found[2], "\n" * text.count("\n", 0, found.start(3)) + textwrap.dedent(found[3]))
        for found in BLOCK.finditer(text)
        if found[2] in languages and not found[1]
    ]


def pages_with_python():
    for path in PAGES:
        if blocks(path, "python", "pycon"):
            yield pytest.param(path, id=path.name, marks=pytest.mark.needs(*NEEDS.get(path.name, ())))


@pytest.mark.parametrize("path", list(pages_with_python()))
def test_python_examples_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pdfcore.open(SAMPLE) as sample:
        names = {"__name__": "__main__", "pdfcore": pdfcore, "page": sample[0]}
        for language, code in blocks(path, "python", "pycon"):
            for name in re.findall(r'"((?:\w+/)*[\w-]+\.pdf)"', code):
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(SAMPLE, name)
            names["doc"] = sample  # the block before may have closed its own
            if language == "python":
                exec(compile(code, str(path), "exec"), names)
            else:
                session = doctest.DocTestParser().get_doctest(code, names, path.name, str(path), 0)
                runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
                assert runner.run(session, clear_globs=False).failed == 0
                names = session.globs


def test_the_markdown_in_the_readme_is_that_of_its_page():
    ((_, shown),) = blocks(ROOT / "README.md", "markdown")
    pieces = (re.escape(piece.strip()) for piece in shown.split("..."))
    assert re.fullmatch(".*".join(pieces), pdfcore.to_markdown(SAMPLE, pages=[1]).strip(), re.DOTALL)


def test_the_readme_and_the_index_list_every_page():
    pages = {path.stem for path in PAGES[1:]} - {"index"}
    readme, index = (path.read_text(encoding="utf-8") for path in (ROOT / "README.md", ROOT / "docs" / "index.md"))
    assert set(re.findall(r"^\| \[.*?\]\(docs/(.*?)\.md\)", readme, re.MULTILINE)) == pages - {"api"}
    assert pages <= set(index.splitlines())


def test_every_extra_that_an_error_names_exists_and_is_in_the_manual():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["optional-dependencies"]
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "pdfcore").rglob("*.py"))
    assert set(re.findall(r'require\(\s*"[\w.]+",\s*"([\w-]+)"', source)) - extras.keys() == set()
    manual = (ROOT / "docs" / "quickstart.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([\w-]+)` \|", manual, re.MULTILINE)) == extras.keys()


def test_every_warning_code_is_in_the_manual():
    sources = [*(ROOT / "csrc").glob("*/*.c"), *(ROOT / "pdfcore").rglob("*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in sources)
    codes = set(re.findall(r'(?:pc_warn\w*\)?\(\s*[^,()"]+,|PdfWarning\(|\.(?:lose|warn)\()\s*"(\w+)"', source))
    assert {"xref_rebuilt", "unmapped_glyphs", "ocr_failed", "bad_date"} < codes
    manual = "".join(path.read_text(encoding="utf-8") for path in PAGES)
    assert {code for code in codes if f"`{code}`" not in manual} == set()


def commands():
    for path in PAGES:
        for _, code in blocks(path, "sh", "bash", "shell", "console"):
            yield from re.findall(r"(?:^|\$ |\| |-m |bin/)pdfcore (.*)", code.replace("\\\n", " "), re.MULTILINE)
    for name in COMMANDS:
        yield from re.findall(r"^ +pdfcore (.*)", import_module(f"pdfcore.cli.{name}").__doc__, re.M)


@pytest.mark.parametrize("command", sorted(set(commands())))
def test_commands_are_accepted(command):
    words = list(takewhile(lambda word: not re.match(r"[|<>&]|2>", word), shlex.split(command, comments=True)))
    try:
        assert build_parser(words[0]).parse_args(words).run
    except SystemExit as stop:
        assert stop.code == 0, "only --help and --version may stop the parser"
