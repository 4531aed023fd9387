"""The figures of one run, as they are saved and as they are printed."""

import platform
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import pdfcore
from bench.jobs import JOBS, MODULES, OURS

_NAME_WIDTH = 40


@dataclass
class Reading:
    """One reader on one file. `seconds` is the CPU time of its best round."""

    seconds: float | None = None
    rounds: int = 0
    peak_bytes: int | None = None
    failure: str | None = None


@dataclass
class FileResult:
    name: str
    pages: int | None = None
    floor_seconds: float | None = None
    agreement: float | None = None
    """Word F1 between pdfcore and the first peer."""
    readers: dict[str, Reading] = field(default_factory=dict)

    def seconds(self, reader: str) -> float | None:
        return self.readers.get(reader, Reading()).seconds


@dataclass
class Run:
    job: str
    corpus: str
    readers: list[str]
    files: dict[str, FileResult] = field(default_factory=dict)

    def summary(self, peer: str) -> dict[str, float] | None:
        """How many times as fast as `peer` pdfcore is, on the files that both read."""
        times = [(file.seconds(OURS), file.seconds(peer)) for file in self.files.values()]
        pairs = [(ours, theirs) for ours, theirs in times if ours and theirs]
        if not pairs:
            return None
        ratios = [theirs / ours for ours, theirs in pairs]
        return {
            "files": len(pairs),
            "geometric_mean": geometric_mean(ratios),
            "total_time": sum(theirs for _, theirs in pairs) / sum(ours for ours, _ in pairs),
            "lowest": min(ratios),
        }

    def saved(self) -> dict[str, Any]:
        processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))
        peers = [reader for reader in self.readers if reader in MODULES and reader != OURS]
        return {
            "schema_version": 1,
            "job": self.job,
            "corpus": self.corpus,
            "machine": {
                "processor": processor[1] if processor else platform.machine(),
                "python": platform.python_version(),
            },
            "versions": {OURS: pdfcore.__version__} | {peer: version(MODULES[peer]) for peer in peers},
            "summary": {peer: self.summary(peer) for peer in self.readers[1:]},
            "files": [asdict(file) for file in self.files.values()],
        }

    def printed(self) -> Iterator[str]:
        rows = [self._columns(file) for file in self.files.values()]
        yield from _aligned([list(rows[0]), *(list(row.values()) for row in rows)])
        yield ""
        for file in self.files.values():
            for reader, reading in file.readers.items():
                if reading.failure:
                    yield f"{reader} failed on {file.name}: {reading.failure[:160]!r}"
        for peer in self.readers[1:]:
            if summary := self.summary(peer):
                yield (
                    "against {peer}: geometric mean {geometric_mean:.2f}x, total time {total_time:.2f}x, "
                    "lowest {lowest:.2f}x, on {files} of {count}"
                ).format(peer=peer, count=len(self.files), **summary)

    def _columns(self, file: FileResult) -> dict[str, str]:
        job = JOBS[self.job]
        columns = {"file": file.name[:_NAME_WIDTH]}
        if job.reads_files:
            columns["pages"] = _number(file.pages, "d")
        for place, reader in enumerate(self.readers):
            reading = file.readers.get(reader, Reading())
            columns[f"{reader} ms"] = "failed" if reading.failure else _quotient(reading.seconds, 1e-3, ".2f")
            if place == 1:
                columns["ratio"] = _quotient(reading.seconds, file.seconds(OURS), ".1f")
        if job.reads_files:
            for reader in self.readers[:2]:
                columns[f"{reader} MB"] = _quotient(file.readers.get(reader, Reading()).peak_bytes, 1e6, ".0f")
            if job.as_text:
                columns["word F1"] = _number(file.agreement, ".4f")
            columns["x floor"] = _quotient(file.seconds(OURS), file.floor_seconds, ".1f")
        return columns


def _number(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def _quotient(above: float | None, below: float | None, form: str) -> str:
    return _number(above / below if above and below else None, form)


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
