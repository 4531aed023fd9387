"""A fork while another thread is loading what its first call needs."""

import subprocess
import sys
from pathlib import Path

import pytest
from commands import ROOT, SAMPLE

pytestmark = pytest.mark.only_on("posix")

PATIENCE = 120  # seconds, after which a test has hung

# The thread stops inside the body of the module, and goes on when the process has forked, or begins to.
FORK_INSIDE_AN_IMPORT = """
import os, signal, sys, threading, pdfcore
sample, module, call, go_on = sys.argv[1:]
inside, forked = threading.Event(), threading.Event()
os.register_at_fork(**{go_on: forked.set})

def stop_inside(frame, event, _):
    if frame.f_code.co_name == "<module>" and frame.f_globals["__name__"] == module:
        sys.settrace(None)
        inside.set()
        forked.wait()

def first_use():
    sys.settrace(stop_inside)
    eval(call)

threading.Thread(target=first_use).start()
assert inside.wait(60)
if not (child := os.fork()):
    signal.alarm(60)
    print(eval(call), flush=True)
    os._exit(0)
sys.exit(os.waitpid(child, 0)[1] != 0)
"""


def run(*arguments: str | Path) -> str:
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", FORK_INSIDE_AN_IMPORT, SAMPLE, *arguments]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout


@pytest.mark.parametrize(
    ("module", "call"),
    [
        ("pdfcore.export", "'solar panels' in pdfcore.to_markdown(sample)"),
        ("pdfcore.layout.blocks.finder", "'solar panels' in pdfcore.to_markdown(sample)"),
        ("pdfcore.layout.tables.finder", "len(pdfcore.open(sample)[1].tables) == 1"),
        ("csv", "',' in pdfcore.open(sample)[1].tables[0].to_csv()"),
    ],
)
def test_the_child_loads_what_the_lost_thread_was_loading(module: str, call: str) -> None:
    assert run(module, call, "after_in_parent") == "True\n"


@pytest.mark.parametrize(
    ("module", "call"),
    [
        ("PIL.Image", "pdfcore.open(sample)[0].render(dpi=9).width > 0"),
        pytest.param(
            "numpy.linalg", "len(pdfcore.open(sample)[1].tables[0].to_pandas()) > 0", marks=pytest.mark.needs("pandas")
        ),
    ],
)
def test_a_fork_waits_for_another_package_to_load(module: str, call: str) -> None:
    assert run(module, call, "before") == "True\n"
