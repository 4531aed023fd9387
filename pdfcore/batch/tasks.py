"""One document's way through the workers. A large one is read in parts, which are written as one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from pdfcore.batch.running import Job
from pdfcore.batch.storage import fetch, is_url
from pdfcore.document import open_for_job
from pdfcore.errors import FormatError
from pdfcore.export.conversion import build_result
from pdfcore.export.joining import join_contents
from pdfcore.formats.detect import Format, sniff
from pdfcore.limits import Limits
from pdfcore.pipeline.cache.entries import pack, unpack
from pdfcore.pipeline.cache.lookup import Slot, find_slot, settled_source, stamp_of
from pdfcore.pipeline.cache.store import Store
from pdfcore.pipeline.content import Content
from pdfcore.pipeline.options import Options
from pdfcore.pipeline.reading import read_source
from pdfcore.pipeline.result import Result

# Each part opens the file, and reads a sample of its pages to learn its styles. These many pages make up for that.
SPLIT_PAGES = 400
SPLIT_PAGES_WITH_OCR = 16
_PARTS_PER_WORKER = 2  # so that a slow part is not waited for long


class Settings(NamedTuple):
    """What the documents of one run share."""

    options: Options
    pages: Sequence[int] | None
    password: str | bytes | None
    limits: Limits
    store: Store | None
    storage_options: Mapping[str, Any] | None
    workers: int
    split_pages: int | None

    def prepare(self) -> None:
        """Raises what would otherwise fail every document."""
        self.options.validate()
        self.limits.validate()
        if self.split_pages is not None and self.split_pages < 0:
            raise ValueError(f"split_pages must be 0 or more, not {self.split_pages}")
        if self.store:
            self.store.prepare()


class Sink(Protocol):
    """Uses a result in the worker, so that it need not travel."""

    @property
    def unused_fields(self) -> Sequence[str]: ...
    def take(self, result: Result) -> Any: ...


class _Plan(NamedTuple):
    parts: list[Sequence[int]]
    slot: Slot | None
    stamp: str | None


class Task(NamedTuple):
    source: str | bytes
    """A whole path, a URL, or the document itself."""
    settings: Settings
    sink: Sink | None = None
    """Without one, the outcome is the packed result."""

    def job(self) -> Job[tuple[Any, float]]:
        """Gives the outcome, and the seconds that workers spent on it."""
        [(outcome, seconds)] = yield [partial(_timed, self._begin)]
        if isinstance(outcome, _Plan):
            parts = yield [partial(_timed, self._read_part, pages) for pages in outcome.parts]
            seconds += sum(taken for _, taken in parts)
            [(outcome, last)] = yield [partial(_timed, self._join, outcome, [part for part, _ in parts], seconds)]
            seconds += last
        return outcome, seconds

    def _fetch(self) -> str | bytes:
        if isinstance(self.source, str) and is_url(self.source):
            return fetch(self.source, self.settings.storage_options)
        return settled_source(self.source)

    def _read(self, source: str | bytes, pages: Sequence[int] | None) -> Content:
        settings = self.settings
        return read_source(source, pages, settings.password, settings.limits, settings.options, in_full=True)

    def _begin(self) -> Any:
        options, pages, password, limits, store, *_ = self.settings
        source = self._fetch()
        slot = find_slot(store, source, pages, password, limits, options) if store else None
        if slot and (entry := slot.get()):
            return self.sink.take(unpack(entry, Result, self.sink.unused_fields)) if self.sink else entry
        started, stamp = perf_counter(), stamp_of(source)
        if parts := _divide(source, self.settings):
            return _Plan(parts, slot, stamp)
        return self._deliver(self._read(source, pages), perf_counter() - started, slot)

    def _read_part(self, pages: Sequence[int]) -> bytes:
        return pack(self._read(self._fetch(), pages))

    def _join(self, plan: _Plan, parts: Sequence[bytes], read_seconds: float) -> Any:
        if plan.stamp and stamp_of(self.source) != plan.stamp:
            raise FormatError("the file changed while it was read")
        return self._deliver(join_contents([unpack(part, Content) for part in parts]), read_seconds, plan.slot)

    def _deliver(self, content: Content, read_seconds: float, slot: Slot | None) -> Any:
        result = build_result(content, self.settings.options, read_seconds)
        entry = None if self.sink else pack(result)
        if slot:
            slot.put(result, entry)
        return self.sink.take(result) if self.sink else entry


def _timed(step: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    started = perf_counter()
    return step(*arguments), perf_counter() - started


def _divide(source: str | bytes, settings: Settings) -> list[Sequence[int]]:
    """The pages of each part; none for a document that one worker reads."""
    size = settings.split_pages
    if size is None:
        size = SPLIT_PAGES if settings.options.ocr == "off" else SPLIT_PAGES_WITH_OCR
    if not size or settings.workers == 1 or sniff(source) is not Format.PDF:
        return []
    with open_for_job(source, settings.password, settings.limits) as document:
        pages = range(len(document)) if settings.pages is None else settings.pages
    if len(pages) <= size:
        return []
    count = min(-(-len(pages) // size), _PARTS_PER_WORKER * settings.workers)
    return [pages[start:end] for start, end in pairwise(len(pages) * part // count for part in range(count + 1))]
