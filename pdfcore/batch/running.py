"""Keeps a bounded number of jobs in flight on an executor."""

import os
import queue
import traceback
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from pdfcore._platform import LONGEST_WAIT, count_cores
from pdfcore.batch.pool import WorkerPool

T = TypeVar("T")

Job: TypeAlias = Generator[Sequence[Callable[[], Any]], list[Any], T]
"""It yields calls for the workers, and is sent their results, or thrown the first one's error."""

# Enough that no worker idles while the results before its own are awaited.
JOBS_PER_WORKER = 4
MOST_TRIES = 3  # of calls whose results Dask drops


class DaskClient(Protocol):
    def get_executor(self, **options: Any) -> Executor: ...
    def nthreads(self) -> Any: ...


def count_workers(workers: int | None, executor: Executor | DaskClient | None) -> int:
    """How many calls run at once, as far as that can be known."""
    if not (executor is None or isinstance(executor, Executor) or hasattr(executor, "get_executor")):
        raise TypeError(f"executor must be a concurrent.futures.Executor or a Dask client, not {executor!r}")
    if workers is not None:
        if workers < 1:
            raise ValueError(f"workers must be 1 or more, not {workers}")
        return workers
    cores = count_cores()
    if executor is None or isinstance(executor, Executor):
        return int(getattr(executor, "_max_workers", cores))
    return sum(executor.nthreads().values()) or cores


def open_executor(
    executor: Executor | DaskClient | None, workers: int, timeout: float | None
) -> AbstractContextManager[Executor]:
    """Starts a pool of workers, or takes the caller's executor, which is then left running."""
    if executor is None:
        return WorkerPool(workers, timeout)
    # Dask takes calls to be pure unless told otherwise, and ours read and write files.
    return nullcontext(executor if isinstance(executor, Executor) else executor.get_executor(pure=False))


def _is_dropped_result(error: BaseException) -> bool:
    """Whether Dask dropped a result. If a worker dies as its result arrives, Dask tries to unpack that as an error."""
    frames = traceback.extract_tb(error.__traceback__)
    return isinstance(error, ValueError) and [frame.name for frame in frames] == ["_cascade_future"]


class _Step(NamedTuple):
    """The calls that a job is waiting for."""

    calls: Sequence[Callable[[], Any]]
    futures: list[Future[Any]]
    tries: int


class _Flight(Generic[T]):
    """The jobs that were started, and whose outcomes are not handed out yet. They go by their numbers."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._running: dict[int, tuple[Job[T], _Step]] = {}
        self.news: queue.SimpleQueue[int] = queue.SimpleQueue()  # looked up now, as gevent may have replaced it
        self.outcomes: dict[int, T] = {}

    def __len__(self) -> int:
        return len(self._running) + len(self.outcomes)

    def start(self, number: int, job: Job[T]) -> None:
        self._resume(number, job, job.__next__)

    def _resume(self, number: int, job: Job[T], step: Callable[[], Sequence[Callable[[], Any]]]) -> None:
        try:
            calls = step()
        except StopIteration as end:
            self.outcomes[number] = end.value
        else:
            self._submit(number, job, calls)

    def _submit(self, number: int, job: Job[T], calls: Sequence[Callable[[], Any]], tries: int = 1) -> None:
        futures = [self._executor.submit(call) for call in calls]
        self._running[number] = job, _Step(calls, futures, tries)
        for future in futures:
            future.add_done_callback(lambda _: self.news.put(number))

    def await_news(self) -> None:
        try:
            number = self.news.get(timeout=LONGEST_WAIT)
        except queue.Empty:
            return  # the caller asks again
        if number not in self._running or not all(future.done() for future in self._running[number][1].futures):
            return
        job, (calls, futures, tries) = self._running.pop(number)
        if any(future.cancelled() for future in futures):
            raise BrokenExecutor("the executor was shut down, or has lost its scheduler")
        error = next((error for future in futures if (error := future.exception()) is not None), None)
        if error is None:
            self._resume(number, job, lambda: job.send([future.result() for future in futures]))
        elif isinstance(error, BrokenExecutor | CancelledError):  # no fault of the document
            raise BrokenExecutor(str(error)) from error
        elif tries < MOST_TRIES and _is_dropped_result(error):
            self._submit(number, job, calls, tries + 1)
        else:
            self._resume(number, job, lambda: job.throw(error))

    def cancel(self) -> None:
        for _, step in self._running.values():
            for future in step.futures:
                future.cancel()


def run_jobs(jobs: Iterable[Job[T]], executor: Executor, window: int, *, in_order: bool) -> Generator[T, None, None]:
    """The outcomes of the jobs. If `jobs` itself fails, those that it gave are finished first."""
    flight: _Flight[T] = _Flight(executor)
    waiting = enumerate(jobs)
    end: Exception | None = None
    handed_out, owner = 0, os.getpid()
    try:
        while flight or end is None:
            if handed_out in flight.outcomes if in_order else flight.outcomes:
                yield flight.outcomes.pop(handed_out if in_order else next(iter(flight.outcomes)))
                handed_out += 1
                if os.getpid() != owner:
                    raise BrokenExecutor("these workers belong to the process that this one was forked from")
            elif end is not None or len(flight) >= window or not flight.news.empty():
                flight.await_news()
            else:
                try:
                    number, job = next(waiting)
                except Exception as error:
                    end = error
                else:
                    flight.start(number, job)
    finally:
        if os.getpid() == owner:
            flight.cancel()
    if not isinstance(end, StopIteration):
        raise end
