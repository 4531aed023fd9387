"""A stream of sources as a stream of results."""

import os
from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import Executor
from operator import index
from typing import Any, NamedTuple, Unpack

from pdfcore.batch.addresses import address_of
from pdfcore.batch.running import JOBS_PER_WORKER, DaskClient, Job, count_workers, open_executor, run_jobs
from pdfcore.batch.tasks import Settings, Task
from pdfcore.document import Document
from pdfcore.limits import Limits
from pdfcore.pipeline.cache.entries import unpack
from pdfcore.pipeline.cache.store import Store
from pdfcore.pipeline.open import AnySource, Input, name_of
from pdfcore.pipeline.options import OptionArguments, options_of
from pdfcore.pipeline.result import Result


class FileResult(NamedTuple):
    """What became of one source: a result, or else an error."""

    source: AnySource
    """The very object that was given."""
    result: Result | None
    error: Exception | None


def convert_many(
    sources: Iterable[AnySource],
    *,
    workers: int | None = None,
    executor: Executor | DaskClient | None = None,
    cache: str | os.PathLike[str] | None = None,
    split_pages: int | None = None,
    storage_options: Mapping[str, Any] | None = None,
    pages: Iterable[int] | None = None,
    password: str | bytes | None = None,
    limits: Limits | None = None,
    **options: Unpack[OptionArguments],
) -> Generator[FileResult, None, None]:
    """Converts each source in a worker, and yields the results in the order of the sources.

    At most four sources for each of ``workers`` are taken ahead. A source may also be an fsspec URL, which the worker
    reads with ``storage_options``. Without ``executor`` the workers are processes, by default one for each core.
    A PDF of more than ``split_pages`` pages is shared between them; 0 turns that off. The other arguments are those
    of :func:`convert`.
    """
    if isinstance(sources, str | bytes | bytearray | memoryview | os.PathLike | Document) or hasattr(sources, "read"):
        raise TypeError("convert_many takes an iterable of sources; put a single one in a list")
    settings = Settings(
        options_of("convert_many", options),
        None if pages is None else list(map(index, pages)),
        password,
        limits or Limits(),
        None if cache is None else Store(cache),
        storage_options,
        count_workers(workers, executor),
        split_pages,
    )
    settings.prepare()
    return _results(iter(sources), settings, limits, executor)


def _results(
    sources: Iterable[AnySource], settings: Settings, limits: Limits | None, executor: Executor | DaskClient | None
) -> Generator[FileResult, None, None]:
    with open_executor(executor, settings.workers, settings.limits.timeout) as opened:
        jobs = (_job(source, settings, limits) for source in sources)
        yield from run_jobs(jobs, opened, JOBS_PER_WORKER * settings.workers, in_order=True)


def _job(source: AnySource, settings: Settings, limits: Limits | None) -> Job[FileResult]:
    """`limits` are those that the caller gave. Without them, an open document keeps its own."""
    try:
        sent: str | bytes
        if isinstance(source, str | os.PathLike):
            sent = address_of(source)
        else:
            with Input(source, settings.password, limits) as opened:
                sent, settings = opened.read(), settings._replace(password=opened.password, limits=opened.limits)
        outcome = yield from Task(sent, settings, name=name_of(source) if isinstance(sent, bytes) else None).job()
        return FileResult(source, unpack(outcome.value, Result), None)
    except Exception as error:
        return FileResult(source, None, error)
