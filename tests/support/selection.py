"""A pytest plugin that decides which tests run, from what each needs and what the machine has.

`@pytest.mark.needs("qpdf", "pandas")` skips a test where one of these is missing, and names it.
`@pytest.mark.slow` keeps a test out of `make test`. A test that needs something heavy, or the corpus, is slow too.
`@pytest.mark.only_on("posix")` leaves a test out on other systems, where what it does has no meaning.
`--no-skips`, which `make test-all` gives, turns every skip into a failure.
"""

import os
import shutil
import subprocess
import sys
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

import pytest


def has_asan():
    command = ["cc", "-fsanitize=address", "-xc", "-", "-o", os.devnull]
    return subprocess.run(command, input=b"int main(void) { return 0; }", capture_output=True).returncode == 0


def programs(*names):
    return {name: (f"the program {name}", partial(shutil.which, name)) for name in names}


def packages(*names):
    return {name: (f"the package {name}", partial(find_spec, name)) for name in names}


# Each need has the words that name it in a skip, and the function that finds it.
LIGHT = programs("cc", "qpdf", "zip")
HEAVY = {
    **programs("chromium", "katex", "pdflatex", "soffice", "tesseract"),
    **packages("reportlab", "typst", "weasyprint"),
    **packages("distributed", "gevent", "langchain_core", "llama_index", "moto", "pandas", "rapidocr", "s3fs"),
    **packages("langchain_community"),
    "asan": ("AddressSanitizer's runtime", has_asan),
}
NEEDS = LIGHT | HEAVY
# The values of `sys.platform` that each name of the mark `only_on` stands for.
SYSTEMS = {"linux": {"linux"}, "posix": {"linux", "darwin"}, "windows": {"win32"}}


@cache
def is_present(need):
    return bool(NEEDS[need][1]())


def needs_of(item):
    return [need for mark in item.iter_markers("needs") for need in mark.args]


def pytest_addoption(parser):
    beside_the_checkout = Path(__file__).resolve().parents[3] / "shared" / "corpus"
    parser.addoption("--corpus", type=Path, default=beside_the_checkout, help="the folder of real files")
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_configure(config):
    config.addinivalue_line("markers", f"needs(*names): skips without one of {', '.join(NEEDS)}")
    config.addinivalue_line("markers", f"only_on(system): is deselected unless this is {' or '.join(SYSTEMS)}")
    config.addinivalue_line("markers", "slow: runs in `make test-all`, and not in `make test`")


@pytest.fixture(scope="session")
def corpus(pytestconfig):
    """The folder of real files. Where it is absent, the tests that take this fixture are deselected."""
    return pytestconfig.option.corpus.resolve()


@pytest.hookimpl(tryfirst=True)  # before -m reads the marks
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "corpus" in item.fixturenames or HEAVY.keys() & needs_of(item):
            item.add_marker("slow")
    has_corpus = config.option.corpus.is_dir()

    def applies(item):
        is_for_this_system = all(sys.platform in SYSTEMS[mark.args[0]] for mark in item.iter_markers("only_on"))
        return is_for_this_system and (has_corpus or "corpus" not in item.fixturenames)

    config.hook.pytest_deselected(items=[item for item in items if not applies(item)])
    items[:] = filter(applies, items)


@pytest.hookimpl(tryfirst=True)  # before the fixtures, which may use what is missing
def pytest_runtest_setup(item):
    if missing := [NEEDS[need][0] for need in needs_of(item) if not is_present(need)]:
        pytest.skip(f"needs {' and '.join(missing)}")


def fail_if_skipped(report, config):
    if config.option.no_skips and report.skipped and not hasattr(report, "wasxfail"):
        _, _, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"{reason} (a failure, with --no-skips)"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.config)


def pytest_terminal_summary(terminalreporter, config):
    if config.option.markexpr == "not slow":
        terminalreporter.write_line("The slow tests were left out; `make test-all` runs them.")
    elif not config.option.corpus.is_dir():
        terminalreporter.write_line(f"The corpus tests were left out: there is no {config.option.corpus}.")
