"""Times one job, for each file and each reader."""

import gc
import time
from collections import Counter, deque
from importlib import import_module
from pathlib import Path
from typing import Any

import pytest

from bench.jobs import JOBS, OURS, module_of
from bench.measure import count_pages, floor_seconds, try_apart
from bench.results import FileResult, Reading, Run
from bench.score.common import f1

# The best round counts. A short file gets many, as noise weighs more on it; a reader that takes long gets one.
SECONDS_PER_READING = 1.0
MOST_ROUNDS = 10

_our_words: dict[Path, Counter[str]] = {}


def test_start(run: Run, reader: str) -> None:
    """A job without files times itself, in a process of its own."""
    seconds = [figure for _ in range(MOST_ROUNDS) for figure in JOBS[run.job].calls[reader]("")]
    run.files.setdefault(run.job, FileResult(run.job)).readers[reader] = Reading(min(seconds), len(seconds))


@pytest.mark.benchmark(timer=time.process_time)
def test_speed(benchmark: Any, run: Run, path: Path, reader: str) -> None:
    job = JOBS[run.job]
    call = job.calls[reader]
    file = run.files.setdefault(path.name, FileResult(path.name))
    trial = try_apart(run.job, reader, path)
    if trial.failure:
        file.readers[reader] = Reading(failure=trial.failure)
        pytest.skip(trial.failure)
    if job.as_text and trial.words is not None:
        if reader == OURS:
            _our_words[path] = trial.words
        elif reader == run.readers[1] and path in _our_words:
            file.agreement = f1(trial.words, _our_words.pop(path))
    if reader == OURS:
        file.pages, file.floor_seconds = count_pages(path), floor_seconds(path)

    import_module(module_of(reader))
    benchmark.group = path.name
    rounds = min(int(SECONDS_PER_READING / trial.seconds) + 1, MOST_ROUNDS)
    gc.freeze()  # no reader should pay for the collector's walks over the harness's own objects
    benchmark.pedantic(lambda: deque(call(str(path)), maxlen=0), rounds=rounds)
    file.readers[reader] = Reading(benchmark.stats["min"], rounds, trial.peak_bytes)
