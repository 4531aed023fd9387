"""What every scorer needs: its command line, a crash-proof call, and F1 of two bags."""

import argparse
import multiprocessing
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

SECONDS_PER_FILE = 30


class ReadFailed(Exception):
    """The reader raised, crashed or hung; the message says which."""


def command_line(about: str | None, readers: Iterable[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("folder", type=Path, help="the PDFs and their labels")
    parser.add_argument("--reader", choices=list(readers), default="pdfcore")
    parser.add_argument("--worst", type=int, default=15, help="how many of the lowest files to list")
    parser.add_argument("--min", type=float, default=0, help="exit 1 if the headline score is lower")
    return parser.parse_args()


def _serve(pipe: Connection) -> None:
    while True:
        function, arguments = pipe.recv()
        try:
            pipe.send((True, function(*arguments)))
        except BaseException as error:  # Rust panics are not Exceptions
            pipe.send((False, f"raised {type(error).__name__}: {error}"[:120]))


class Worker:
    """Runs calls in a child process, replaced after a crash or a hang."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._pipe, far_end = multiprocessing.Pipe()
        self._child = multiprocessing.Process(target=_serve, args=(far_end,), daemon=True)
        self._child.start()
        far_end.close()

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self._pipe.send((function, arguments))
        try:
            if not self._pipe.poll(SECONDS_PER_FILE):
                raise TimeoutError
            worked, value = self._pipe.recv()
        except (EOFError, TimeoutError) as error:
            self._child.kill()
            self._start()
            raise ReadFailed("HUNG" if isinstance(error, TimeoutError) else "CRASHED") from None
        if not worked:
            raise ReadFailed(value)
        return value


def outputs_of(reader: Callable[[str], str], folder: Path) -> Iterator[tuple[Path, str]]:
    """Yields each PDF of a folder with what the reader makes of it. A failure is printed, and gives no text."""
    worker = Worker()
    for path in sorted(folder.glob("*.pdf")):
        try:
            output = worker.call(reader, str(path))
        except ReadFailed as failure:
            output = ""
            print(path.name, failure)
        yield path, output


def f1(expected: Counter[Any], got: Counter[Any]) -> float:
    size = expected.total() + got.total()
    return 2 * (expected & got).total() / size if size else 1.0
