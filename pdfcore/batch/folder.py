"""A folder of documents as a folder of text, in a run that can be stopped and taken up again."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing, nullcontext, suppress
from fnmatch import fnmatchcase
from time import perf_counter
from typing import Any, NamedTuple, Unpack

from pdfcore.batch.addresses import is_url, plain_address, public_address, real_address
from pdfcore.batch.inputs import Inputs, Place, find_inputs
from pdfcore.batch.ledger import Entry, Ledger
from pdfcore.batch.manifest import MANIFEST, Row, Status, claim, open_journal, rewrite, stored_rows
from pdfcore.batch.naming import name_inputs
from pdfcore.batch.outputs import SUFFIXES, OutputFormat, Writer, output_name
from pdfcore.batch.running import JOBS_PER_WORKER, DaskClient, Job, count_workers, open_executor, run_jobs
from pdfcore.batch.storage import Folder, LocalFolder, folder_at
from pdfcore.batch.tasks import Settings, Task
from pdfcore.batch.versions import local_digest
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
                    jobs = (run.job(entry, add) for entry in ledger.due_inputs())
                    with closing(run_jobs(jobs, opened, JOBS_PER_WORKER * count, in_order=False)) as rows:
                        for finished, row in enumerate(rows, 1):
                            add(ledger.add_row(row))
                            run.count(row)
                            if on_progress:
                                on_progress(Progress(row, finished, due))
            finally:
                # Windows refuses while another program follows the manifest. A local one has all its rows anyway.
                with suppress(PermissionError) if isinstance(run.folder, LocalFolder) else nullcontext():
                    rewrite(run.folder, ledger.lines())
    done, partial, failed = (run.statuses[status] for status in ("done", "partial", "failed"))
    return Summary(done, partial, failed, earlier, run.pages, run.pages_needing_ocr, perf_counter() - started)


class _Run:
    def __init__(self, ledger: Ledger, folder: Folder, settings: Settings, form: OutputFormat, chunker: Chunker):
        self._ledger = ledger
        self._settings = settings
        self._form = form
        self._chunker = chunker
        self._root: str | None = None
        # Only what differs from the defaults, so that a run can go on under a release that has more options.
        options = settings.options._replace(threads=1)._asdict()
        chosen = {name: value for name, value in options.items() if value != getattr(Options(), name)}
        counter = getattr(chunker.count_tokens, "__qualname__", chunker.count_tokens)
        self._digest = digest(form, chosen, chunker._replace(count_tokens=counter) if form == "chunks" else None)[:16]
        self.folder = folder
        self.statuses: Counter[str] = Counter()
        self.pages = self.pages_needing_ocr = 0

    def list_inputs(self, found: Inputs, patterns: Sequence[str]) -> None:
        def is_wanted(address: str) -> bool:
            names = {spelling.rpartition("/")[2].lower() for spelling in (address, plain_address(address))}
            return any(fnmatchcase(name, pattern.lower()) for name in names for pattern in patterns)

        self._ledger.add_inputs(file for file in found.files if not patterns or is_wanted(file[0]))
        self._root = found.root

    def take_up(self, retry_failed: bool) -> int:
        """Names the inputs, passes over those that earlier runs have dealt with, and returns how many are left."""
        ledger = self._ledger
        has_rows = False
        for stored in stored_rows(self.folder):
            ledger.add_row(stored)
            has_rows = True
        rewrite(self.folder, ledger.lines())  # which shows, before any work, that the folder can be written
        ledger.ignores_case = self.folder.ignores_case(MANIFEST)
        if has_rows:
            ledger.add_outputs(self.folder.all_names())
            self._forget_failures_with_secrets(retry_failed)
        name_inputs(ledger, self._root)
        due = 0
        for entry in ledger.due_inputs():
            row = ledger.row_of(entry.name)
            if (
                row
                and (public_address(row.source), row.settings) == (entry.source, self._digest)
                and (row.output is None or ledger.has_output(row.output))
                and (row.status == "done" or not retry_failed)
                and _is_current(row, entry)
            ):
                if row.inode not in (None, entry.version.inode):
                    ledger.add_row(row._replace(inode=entry.version.inode))  # so that it is not read each time
                ledger.pass_over(entry.source)
                self.count(row)
            else:
                due += 1
        return due

    def _forget_failures_with_secrets(self, retry_failed: bool) -> None:
        """Drops the failed rows that are due and hold a whole URL, as in version 0.1, so that it names no output."""
        for entry in self._ledger.due_inputs():
            for name in self._ledger.names_of(entry.source) if is_url(entry.source) else ():
                row = self._ledger.row_of(name)
                is_due = row is not None and (retry_failed or row.settings != self._digest)
                if row and is_due and row.output is None and row.source != entry.source:
                    self._ledger.remove_row(name)

    def count(self, row: Row) -> None:
        self.statuses[row.status] += 1
        self.pages += row.pages or 0
        self.pages_needing_ocr += len(row.pages_needing_ocr)

    def job(self, entry: Entry, journal: Callable[[bytes], object]) -> Job[Row]:
        name, (stamp, inode) = entry.name, entry.version
        earlier = self._ledger.row_of(name)
        if earlier and earlier.output:  # if the run stops now, this row may no longer describe that output
            journal(self._ledger.add_row(earlier._replace(settings=None)))
        row = Row(name, entry.source, "failed", stamp=stamp, settings=self._digest, inode=inode)
        task = Task(
            entry.address, self._settings, Writer(self.folder, name, self._form, self._chunker, self._settings.limits)
        )
        try:
            written, seconds, sha256 = yield from task.job()
        except Exception as error:
            cause = str(error).removeprefix(f"{plain_address(entry.address)}: ")
            row = row._replace(error=f"{type(error).__name__}: {cause}")
            return self._settle_old_output(row, earlier, entry) if earlier else row
        status: Status = "partial" if written.missing else "done"
        output = output_name(self.folder, name, self._form)
        return row._replace(status=status, output=output, seconds=round(seconds, 4), sha256=sha256, **written._asdict())

    def _settle_old_output(self, failed: Row, earlier: Row, entry: Entry) -> Row:
        """Removes the output of an input that has changed and failed. Any other is kept, and the row says so.

        A wrong password, an address that has expired or a disk that is not mounted must not cost good outputs.
        """
        old = earlier.output or earlier.kept_output
        if old is None:
            return failed
        if _has_changed(earlier, entry):
            with suppress(PermissionError):  # as on Windows, while another program has the output open
                for form in SUFFIXES:  # by their names, so that a manifest cannot point at any other file
                    if (name := output_name(self.folder, entry.name, form)) == old or form == self._form:
                        self.folder.remove(name)
                return failed
        return failed._replace(kept_output=old, sha256=earlier.sha256)


def _is_current(row: Row, entry: Entry) -> bool:
    """Whether the input is as the row found it. Version 0.1 wrote no inode, so its rows go by the stamp alone."""
    if row.stamp != entry.version.stamp:
        return False
    return row.inode in (None, entry.version.inode) or (bool(row.sha256) and row.sha256 == local_digest(entry.address))


def _has_changed(row: Row, entry: Entry) -> bool:
    """Whether the input is known to differ from what the row's output was made from."""
    if row.sha256 and not is_url(entry.address):
        return local_digest(entry.address) not in (None, row.sha256)
    return None not in (row.stamp, entry.version.stamp) and row.stamp != entry.version.stamp
