"""The harness's options and its report. `make bench` is the way in."""

import json
import os
from pathlib import Path

import pytest

from bench.jobs import JOBS, OURS, is_installed
from bench.measure import ROOT
from bench.results import Run

RUN = pytest.StashKey[Run]()
FILES = pytest.StashKey[list[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pdfcore's harness")
    group.addoption("--corpus", type=Path, default=ROOT / "examples", help="a folder of PDFs, or one PDF")
    group.addoption("--job", choices=list(JOBS), default="text")
    group.addoption("--peers", help="with commas between them (default: all that are installed)")
    group.addoption("--save", type=Path, help="write the figures to this JSON file")


def pytest_configure(config: pytest.Config) -> None:
    corpus = config.option.corpus.resolve()
    files = [corpus] if corpus.is_file() else sorted(corpus.glob("*.[pP][dD][fF]"))
    if not files:
        raise pytest.UsageError(f"there is no PDF at {corpus}")
    if config.option.save and not config.option.save.parent.is_dir():
        raise pytest.UsageError(f"there is no folder {config.option.save.parent}")
    config.stash[FILES] = files
    config.stash[RUN] = Run(config.option.job, corpus.name, [OURS, *_peers(config.option.job, config.option.peers)])
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def _peers(job: str, wanted: str | None) -> list[str]:
    known = [reader for reader in JOBS[job].calls if reader != OURS]
    peers = wanted.split(",") if wanted else list(filter(is_installed, known))
    if not peers or not all(peer in known and is_installed(peer) for peer in peers):
        raise pytest.UsageError(f"the job {job} needs an installed peer among: {', '.join(known)}")
    return peers


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """The readers take turns on each file, so that a slow minute of the machine falls on all of them."""
    run = metafunc.config.stash[RUN]
    if "path" in metafunc.fixturenames:
        metafunc.parametrize("path", metafunc.config.stash[FILES], ids=lambda path: path.name)
    metafunc.parametrize("reader", run.readers)


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Function]) -> None:
    reads_files = JOBS[config.option.job].reads_files
    items[:] = [item for item in items if ("path" in item.fixturenames) == reads_files]


@pytest.fixture
def run(pytestconfig: pytest.Config) -> Run:
    return pytestconfig.stash[RUN]


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter, config: pytest.Config) -> None:
    run = config.stash[RUN]
    if not run.files:
        return
    terminalreporter.section(f"{run.job}: {JOBS[run.job].about}")
    for line in run.printed():
        terminalreporter.write_line(line)
    if config.option.save:
        config.option.save.write_text(json.dumps(run.saved(), indent=1) + "\n", encoding="utf-8")
