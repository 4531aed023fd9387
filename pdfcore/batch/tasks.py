"""One document's way through the workers. A large one is read in parts, which are written as one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from pdfcore.batch.addresses import is_url, plain_address, public_address
from pdfcore.batch.running import Job
from pdfcore.batch.storage import fetch
from pdfcore.batch.versions import local_version
from pdfcore.errors import FormatError
from pdfcore.export.conversion import build_result
from pdfcore.formats.detect import Format
from pdfcore.limits import Limits, OutputBudget
from pdfcore.pipeline.cache.entries import pack, unpack
from pdfcore.pipeline.cache.lookup import Slot, look_up
from pdfcore.pipeline.cache.store import Store
from pdfcore.pipeline.content import Content
from pdfcore.pipeline.open import Input
from pdfcore.pipeline.options import Options
from pdfcore.pipeline.parts import join_parts
from pdfcore.pipeline.reading import read_input
from pdfcore.pipeline.request import Request
from pdfcore.pipeline.result import Result

# Each part opens the file, and reads a sample of its pages to learn its styles. These many pages make up for that.
SPLIT_PAGES = 400
SPLIT_PAGES_WITH_OCR = 16
_PARTS_PER_WORKER = 2  # so that a slow part is not waited for long
_CHANGED = "the file changed while it was read"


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


class Outcome(NamedTuple):
    value: Any
    """What the sink returned, or else the packed result."""
    seconds: float
    """What workers spent on it."""
    sha256: str | None
    """Of the document, if there is a sink."""


class _Plan(NamedTuple):
    parts: list[Sequence[int]]
    slot: Slot | None
    stamp: str | None
    version: str | None
    """What each part must find, or the result would have pages of two documents."""


class Task(NamedTuple):
    source: str | bytes
    """A whole path, a URL, or the document itself."""
    settings: Settings
    sink: Sink | None = None
    """Without one, the outcome is the packed result."""
    name: str | None = None
    """Of the file that the bytes were read from."""

    def __repr__(self) -> str:
        """Leaves out passwords and signatures, since Dask logs the calls that fail."""
        return f"Task({public_address(self.source) if isinstance(self.source, str) else self.name!r})"

    def job(self) -> Job[Outcome]:
        [((value, sha256), seconds)] = yield [partial(_timed, self._begin)]
        if isinstance(value, _Plan):
            parts = yield [partial(_timed, self._read_part, pages, value.version) for pages in value.parts]
            seconds += sum(taken for _, taken in parts)
            [(value, last)] = yield [partial(_timed, self._join, value, [part for part, _ in parts], seconds)]
            seconds += last
        return Outcome(value, seconds, sha256)

    def _open(self) -> Input:
        source, name, settings = self.source, self.name, self.settings
        if isinstance(source, str) and is_url(source):
            name = plain_address(source)
            source = fetch(source, settings.storage_options)
        return Input(source, settings.password, settings.limits, name=name)

    def _version(self, opened: Input) -> str | None:
        """A value that differs if the source has changed between two openings."""
        if isinstance(self.source, bytes):
            return None
        return opened.digest() if is_url(self.source) else f"{opened.stamp()}:{local_version(self.source).inode}"

    def _begin(self) -> tuple[Any, str | None]:
        """Returns the outcome's value, or else a plan for reading the document in parts; and the document's digest."""
        settings = self.settings
        request = Request("words", settings.options, settings.pages)
        with self._open() as opened:
            stamp, sha256 = opened.stamp(), opened.digest() if self.sink else None
            slot, entry = look_up(settings.store, opened, request)
            if entry:
                return self.sink.take(unpack(entry, Result, self.sink.unused_fields)) if self.sink else entry, sha256
            started = perf_counter()
            if parts := _divide(opened, settings):
                return _Plan(parts, slot, stamp, self._version(opened)), sha256
            content = read_input(opened, request)
            if opened.stamp() != stamp:
                raise FormatError(_CHANGED)
        return self._deliver(content, perf_counter() - started, slot, stamp), sha256

    def _read_part(self, pages: Sequence[int], version: str | None) -> bytes:
        with self._open() as opened:
            if self._version(opened) != version:
                raise FormatError(_CHANGED)
            return pack(read_input(opened, Request("words", self.settings.options, pages)))

    def _join(self, plan: _Plan, parts: Sequence[bytes], read_seconds: float) -> Any:
        content = join_parts([unpack(part, Content) for part in parts])
        return self._deliver(content, read_seconds, plan.slot, plan.stamp)

    def _deliver(self, content: Content, read_seconds: float, slot: Slot | None, stamp: str | None) -> Any:
        result = build_result(content, self.settings.options, read_seconds, OutputBudget(self.settings.limits))
        entry = None if self.sink else pack(result)
        if slot:
            slot.put(result, stamp, entry)
        return self.sink.take(result) if self.sink else entry


def _timed(step: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    started = perf_counter()
    return step(*arguments), perf_counter() - started


def _divide(opened: Input, settings: Settings) -> list[Sequence[int]]:
    """The pages of each part; none for a document that one worker reads."""
    size = settings.split_pages
    if size is None:
        size = SPLIT_PAGES if settings.options.ocr == "off" else SPLIT_PAGES_WITH_OCR
    if not size or settings.workers == 1 or opened.format is not Format.PDF:
        return []
    pages = range(len(opened.document())) if settings.pages is None else settings.pages
    if len(pages) <= size:
        return []
    count = min(-(-len(pages) // size), _PARTS_PER_WORKER * settings.workers)
    return [pages[start:end] for start, end in pairwise(len(pages) * part // count for part in range(count + 1))]
