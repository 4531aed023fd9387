"""Workers under programs that fork, are killed, or run on gevent."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from batches import fill, has_ended, letter, wait_until
from commands import ROOT, SAMPLE

from pdfcore.batch import convert_folder

PATIENCE = 120  # seconds, after which a test has hung


def printed_by(code: str, *arguments: object) -> list[str]:
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", code, *map(str, arguments)]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout.split()


@pytest.mark.needs("gevent")
@pytest.mark.parametrize(
    "start",
    [
        "monkey.patch_all(); import pdfcore.batch",
        "import pdfcore.batch; monkey.patch_all()",
        "monkey.patch_all(thread=False, queue=False, subprocess=False); import pdfcore.batch",
    ],
)
def test_under_gevent(start: str, tmp_path: Path) -> None:
    code = f"""
import gevent, sys
from gevent import monkey
{start}
large = open(sys.argv[1], "rb").read() + b" " * 3_000_000  # more than a socket takes at once
def convert():
    return [each.error or len(each.result.pages) for each in pdfcore.convert_many([large, sys.argv[1]] * 2, workers=2)]
print(*gevent.spawn(convert).get(), pdfcore.batch.convert_folder([sys.argv[1]], sys.argv[2]).done)
"""
    assert printed_by(code, SAMPLE, tmp_path) == ["2", "2", "2", "2", "1"]


@pytest.mark.needs("gevent")
@pytest.mark.only_on("posix")
def test_under_gevent_other_greenlets_go_on_and_a_worker_that_hangs_is_stopped(tmp_path: Path) -> None:
    os.mkfifo(tmp_path / "pipe.pdf")
    code = """
from gevent import monkey; monkey.patch_all()
import gevent, pdfcore, sys
gevent.spawn_later(0.1, print, "meanwhile")
print(*(each.error.limit for each in pdfcore.convert_many(sys.argv[1:], limits=pdfcore.Limits(timeout=0.1))))
"""
    assert printed_by(code, tmp_path / "pipe.pdf") == ["meanwhile", "timeout"]


@pytest.mark.needs("gevent")
def test_where_gevent_lets_no_worker_start_no_document_is_blamed() -> None:
    code = """
from gevent import monkey; monkey.patch_all(thread=False, queue=False)
import pdfcore, sys
try:
    list(pdfcore.convert_many(sys.argv[1:]))
except Exception as error:
    print(type(error).__name__, "patch threading too" in str(error))
"""
    assert printed_by(code, SAMPLE) == ["BrokenExecutor", "True"]


def test_a_function_of_the_main_script_reaches_the_workers(tmp_path: Path) -> None:
    code = """
import pdfcore.batch, pdfcore.export, sys
chunker = pdfcore.export.Chunker(count_tokens=lambda text: len(text.split()))
print(pdfcore.batch.convert_folder(*sys.argv[1:], format="chunks", chunker=chunker, workers=1).done)
"""
    assert printed_by(code, SAMPLE, tmp_path) == ["1"]


def test_a_default_timeout_of_sockets_does_not_reach_the_workers() -> None:
    code = """
import pdfcore, socket, sys
socket.setdefaulttimeout(0.001)
print(*(each.error for each in pdfcore.convert_many(sys.argv[1:], limits=pdfcore.Limits(timeout=1e12))))
"""
    assert printed_by(code, SAMPLE) == ["None"]


@pytest.mark.only_on("posix")
def test_a_killed_parent_that_has_forked_leaves_no_worker_and_no_lock(tmp_path: Path) -> None:
    code = """
import os, pdfcore.batch, sys
def fork(_):
    if not os.fork():
        print(os.getpid(), flush=True)
    sys.stdin.read()
    os._exit(0)
pdfcore.batch.convert_folder(*sys.argv[1:], workers=1, on_progress=fork)
"""
    folders = fill(tmp_path / "in", {"a.pdf": letter("a")}), tmp_path / "out"
    command = [sys.executable, "-c", code, *folders]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        (worker,) = set(psutil.Process(parent.pid).children()) - {child}
        parent.kill()
        parent.wait()
        wait_until(lambda: has_ended(worker.pid))
        assert convert_folder(*folders).earlier == 1
        assert not has_ended(child.pid)


@pytest.mark.parametrize(("in_the_child", "said"), [("results.close()", []), ("list(results)", ["BrokenExecutor"])])
@pytest.mark.only_on("posix")
def test_a_forked_child_leaves_its_parent_s_workers_alone(in_the_child: str, said: list[str]) -> None:
    code = f"""
import os, pdfcore, psutil, sys
results = pdfcore.convert_many(sys.argv[1:] * 9, workers=1)
next(results)
workers = psutil.Process().children()
if not (child := os.fork()):
    try:
        {in_the_child}
    except Exception as error:
        print(type(error).__name__, flush=True)
    os._exit(0)
os.waitpid(child, 0)
print(*{{next(results).error for _ in range(7)}}, psutil.Process().children() == workers)
"""
    assert printed_by(code, SAMPLE) == [*said, "None", "True"]
