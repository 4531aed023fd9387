"""A folder of documents as a folder of text, in a run that can be stopped and taken up again."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from fnmatch import fnmatchcase
from time import perf_counter
from typing import Any, NamedTuple, Unpack

from pdfcore.batch.inputs import Inputs, Place, find_inputs
from pdfcore.batch.ledger import Ledger
from pdfcore.batch.manifest import Row, Status, claim, open_journal, rewrite, stored_rows
from pdfcore.batch.outputs import SUFFIXES, OutputFormat, Writer, output_name
from pdfcore.batch.running import JOBS_PER_WORKER, DaskClient, Job, count_workers, open_executor, run_jobs
from pdfcore.batch.storage import Folder, folder_at, real_address
from pdfcore.batch.tasks import Settings, Task
from pdfcore.export.chunks import Chunker
from pdfcore.limits import Limits
from pdfcore.pipeline.cache.keys import digest
from pdfcore.pipeline.cache.store import Store
from pdfcore.pipeline.options import OptionArguments, Options, options_of

_DEFAULT_CHUNKER = Chunker()


class Summary(NamedTuple):
    """How a run ended. The counts are of all its inputs, also those that an earlier run dealt with."""

    done: int
    partial: int
    failed: int
    earlier: int
    """How many of them were left as an earlier run left them."""
    pages: int
    pages_needing_ocr: int
    seconds: float


class Progress(NamedTuple):
    """A document has ended."""

    row: Row
    finished: int
    due: int
    """How many this run has to do in all."""


def convert_folder(
    inputs: Place | Iterable[Place],
    output: Place,
    *,
    format: OutputFormat = "markdown",
    chunker: Chunker = _DEFAULT_CHUNKER,
    include: Sequence[str] = (),
    retry_failed: bool = False,
    on_progress: Callable[[Progress], object] | None = None,
    workers: int | None = None,
    executor: Executor | DaskClient | None = None,
    cache: Place | None = None,
    split_pages: int | None = None,
    storage_options: Mapping[str, Any] | None = None,
    password: str | bytes | None = None,
    limits: Limits | None = None,
    **options: Unpack[OptionArguments],
) -> Summary:
    """Does what the ``batch`` command does.

    ``inputs`` is a folder, a text file that lists paths or URLs, or an iterable of them. ``include`` has patterns such
    as ``*.pdf``, of which a file's name must match one. The arguments from ``workers`` on are those of
    :func:`convert_many`.
    """
    started = perf_counter()
    if format not in SUFFIXES:
        raise ValueError(f"format must be one of {', '.join(SUFFIXES)}, not {format!r}")
    chunker.validate()
    store, count = None if cache is None else Store(cache), count_workers(workers, executor)
    settings = Settings(
        options_of("convert_folder", options),
        None,
        password,
        limits or Limits(),
        store,
        storage_options,
        count,
        split_pages,
    )
    settings.prepare()
    if isinstance(inputs, str | os.PathLike) and real_address(inputs) == real_address(output):
        raise ValueError("the output must be another folder than the input; it may be inside it")
    found = find_inputs(
        inputs, {real_address(place) for place in (output, cache) if place is not None}, storage_options
    )
    with closing(Ledger()) as ledger:
        run = _Run(ledger, folder_at(output, storage_options), settings, format, chunker)
        run.list_inputs(found, [include] if isinstance(include, str) else include)
        with claim(run.folder):
            due = run.take_up(retry_failed)
            earlier = run.statuses.total()
            try:
                with open_journal(run.folder) as add, open_executor(executor, count, settings.limits.timeout) as opened:
                    jobs = (run.job(address, stamp) for address, stamp in ledger.due_inputs())
                    with closing(run_jobs(jobs, opened, JOBS_PER_WORKER * count, in_order=False)) as rows:
                        for finished, row in enumerate(rows, 1):
                            add(ledger.add_row(row))
                            run.count(row)
                            if on_progress:
                                on_progress(Progress(row, finished, due))
            finally:
                rewrite(run.folder, ledger.lines())
    done, partial, failed = (run.statuses[status] for status in ("done", "partial", "failed"))
    return Summary(done, partial, failed, earlier, run.pages, run.pages_needing_ocr, perf_counter() - started)


class _Run:
    def __init__(self, ledger: Ledger, folder: Folder, settings: Settings, form: OutputFormat, chunker: Chunker):
        self._ledger = ledger
        self._settings = settings
        self._form = form
        self._chunker = chunker
        self._root = ""
        # Only what differs from the defaults, so that a run can go on under a release that has more options.
        chosen = {
            name: value for name, value in settings.options._asdict().items() if value != getattr(Options(), name)
        }
        counter = getattr(chunker.count_tokens, "__qualname__", chunker.count_tokens)
        self._digest = digest(form, chosen, chunker._replace(count_tokens=counter) if form == "chunks" else None)[:16]
        self.folder = folder
        self.statuses: Counter[str] = Counter()
        self.pages = self.pages_needing_ocr = 0

    def list_inputs(self, found: Inputs, patterns: Sequence[str]) -> None:
        def is_wanted(address: str) -> bool:
            name = address.rpartition("/")[2].lower()
            return not patterns or any(fnmatchcase(name, pattern.lower()) for pattern in patterns)

        self._ledger.add_inputs(file for file in found.files if is_wanted(file[0]))
        self._root = found.root or self._ledger.common_folder()

    def _name(self, address: str) -> str:
        return address.removeprefix(self._root).replace("://", "/").lstrip("/")

    def take_up(self, retry_failed: bool) -> int:
        """Passes over the inputs that earlier runs have dealt with, and returns how many are left."""
        ledger = self._ledger
        has_rows = False
        for stored in stored_rows(self.folder):
            ledger.add_row(stored)
            has_rows = True
        rewrite(self.folder, ledger.lines())  # which shows, before any work, that the folder can be written
        if has_rows:
            ledger.add_outputs(name for name, _ in self.folder.files(hidden=True))
        due = 0
        for address, stamp in ledger.due_inputs():
            row = ledger.row_of(self._name(address))
            if (
                row
                and (row.source, row.stamp, row.settings) == (address, stamp, self._digest)
                and (row.output is None or ledger.has_output(row.output))
                and (row.status == "done" or not retry_failed)
            ):
                ledger.pass_over(address)
                self.count(row)
            else:
                due += 1
        return due

    def count(self, row: Row) -> None:
        self.statuses[row.status] += 1
        self.pages += row.pages or 0
        self.pages_needing_ocr += len(row.pages_needing_ocr)

    def job(self, address: str, stamp: str | None) -> Job[Row]:
        name = self._name(address)
        row = Row(name, address, "failed", stamp=stamp, settings=self._digest)
        task = Task(address, self._settings, Writer(self.folder, name, self._form, self._chunker))
        try:
            written, seconds = yield from task.job()
        except Exception as error:
            return row._replace(error=f"{type(error).__name__}: {str(error).removeprefix(f'{address}: ')}")
        status: Status = "partial" if written.missing else "done"
        output = output_name(name, self._form)
        return row._replace(status=status, output=output, seconds=round(seconds, 4), **written._asdict())
