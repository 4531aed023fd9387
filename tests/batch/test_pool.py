"""The worker processes, on every system."""

import os
import subprocess
import sys
import time

import pytest
from batches import has_ended, wait_until
from commands import ROOT

import pdfcore
from pdfcore._platform import start_confined
from pdfcore.batch.pool import WorkerPool

SLEEPER = [sys.executable, "-c", "import time; time.sleep(300)"]
# An expression for a worker: it starts a program, and gives the numbers of both processes.
START_A_PROGRAM = f"__import__('os').getpid(), __import__('subprocess').Popen({SLEEPER!r}).pid"


def test_a_worker_that_dies_is_replaced():
    with WorkerPool(1, None) as pool:
        first = pool.submit(os.getpid).result()
        with pytest.raises(pdfcore.WorkerError, match="exit code 7"):
            pool.submit(os._exit, 7).result()
        assert pool.submit(os.getpid).result() not in (first, os.getpid())


def test_a_timeout_kills_the_worker_and_what_it_started():
    with WorkerPool(1, 1) as pool:
        pids = pool.submit(eval, START_A_PROGRAM).result()
        assert not any(map(has_ended, pids))
        with pytest.raises(pdfcore.LimitError, match="timeout"):
            pool.submit(time.sleep, 300).result()
        wait_until(lambda: all(map(has_ended, pids)))


def test_a_parent_that_is_killed_takes_its_workers_and_their_programs_along():
    code = f"""
import time
from pdfcore.batch.pool import WorkerPool
pool = WorkerPool(1, None)
print(*pool.submit(eval, {START_A_PROGRAM!r}).result(), flush=True)
pool.submit(time.sleep, 300).result()
"""
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, stdout=subprocess.PIPE) as parent:
        pids = list(map(int, parent.stdout.readline().split()))
        assert len(pids) == 2 and not any(map(has_ended, pids))
        parent.kill()
        wait_until(lambda: all(map(has_ended, pids)))


@pytest.mark.only_on("posix")
def test_a_worker_that_first_sees_its_channel_close_also_takes_its_programs_along():
    with WorkerPool(1, None) as pool:
        pids = pool.submit(eval, START_A_PROGRAM).result()
        (worker,) = pool._workers.values()
        worker._channel.close()
        wait_until(lambda: all(map(has_ended, pids)))


def test_a_large_message_arrives_whole():
    data = bytes(range(256)) * 40_000
    with WorkerPool(1, None) as pool:
        assert pool.submit(bytes.swapcase, data).result() == data.swapcase()


def test_a_confined_program_works_in_its_folder_and_is_killed_with_its_children(tmp_path):
    code = f"""
import os, subprocess, tempfile, time
with open(os.path.join(tempfile.gettempdir(), "part"), "w") as file:
    print(os.getpid(), subprocess.Popen({SLEEPER!r}).pid, file=file)
os.rename("part", "pids")
time.sleep(300)
"""
    environment = {name: value for name, value in os.environ.items() if name != "TMPDIR"}
    group = start_confined([sys.executable, "-c", code], str(tmp_path), 1 << 32, environment)
    wait_until((tmp_path / "pids").exists)
    pids = list(map(int, (tmp_path / "pids").read_text().split()))
    group.kill()
    group.process.communicate()
    wait_until(lambda: all(map(has_ended, pids)))
