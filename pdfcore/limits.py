"""Bounds on the time and memory that a document may take."""

from collections.abc import Iterable, Iterator
from math import inf
from time import monotonic
from typing import NamedTuple, TypeVar

from pdfcore.errors import LimitError

T = TypeVar("T")


class Limits(NamedTuple):
    """Bounds for one document. Work that passes one raises :class:`LimitError`."""

    timeout: float | None = None
    """Seconds for each call that you make: one page, or one whole job."""
    max_memory: int = 1 << 30
    """Bytes that the engine may hold for the document at one time."""
    max_decoded_bytes: int = 256 << 20
    """Bytes of streams that one page may decode or run; a form counts each time it is drawn."""
    max_depth: int = 64
    """Nesting of arrays, dictionaries, forms and trees."""
    max_objects: int = 8_388_607
    """Objects in the file."""
    max_glyphs: int = 2_000_000
    """Glyphs on one page."""
    max_pixels: int = 100_000_000
    """Pixels in one image or rendered page."""

    def validate(self) -> None:
        """Raises :class:`ValueError` for a bound that is negative or not a number."""
        for name, value in zip(self._fields, self, strict=True):
            if not (name == "timeout" and value is None) and not (isinstance(value, int | float) and value >= 0):
                raise ValueError(f"Limits.{name} must be a number from 0 up, not {value!r}")


DEFAULT_LIMITS = Limits()

# Characters of a link's address, which is written again for each block under it. RFC 9110 asks servers to take so many.
LONGEST_ADDRESS = 8000
_BYTES_PER_CHARACTER = 8  # of output, which is held in pieces, whole, and by page


def checked_limits(limits: Limits | None) -> Limits:
    """Validates the limits that a user gave. None stands for the default."""
    if limits is None:
        return DEFAULT_LIMITS
    limits.validate()
    return limits


def limit_error(limit: str, value: float | None, cause: str) -> LimitError:
    return LimitError(f"{cause}: {limit} is {value}; raise it with limits=Limits({limit}=...)", limit)


class Deadline:
    """The end of the time that one call of the user's may take."""

    __slots__ = ("_end", "timeout")

    def __init__(self, timeout: float | None) -> None:
        self.timeout = timeout
        self._end = inf if timeout is None else monotonic() + timeout

    def remaining(self) -> float | None:
        """Seconds left, or ``None`` without a timeout."""
        return None if self.timeout is None else max(self._end - monotonic(), 0.0)

    def check(self) -> None:
        if self.timeout is not None and monotonic() >= self._end:
            raise self.error()

    def watching(self, items: Iterable[T]) -> Iterator[T]:
        """The same items, with a check before each."""
        for item in items:
            self.check()
            yield item

    def error(self) -> LimitError:
        return limit_error("timeout", self.timeout, "the time ran out")


NO_DEADLINE = Deadline(None)


class OutputBudget:
    """Bounds the time and size of what is written of one document, which may be far more than the file has text."""

    def __init__(self, limits: Limits = DEFAULT_LIMITS, deadline: Deadline = NO_DEADLINE) -> None:
        self.limits = limits
        self.deadline = deadline
        self.left = limits.max_memory / _BYTES_PER_CHARACTER

    def spend(self, characters: int) -> None:
        self.deadline.check()
        self.left -= characters
        if self.left < 0:
            cause = f"the output would have more than {self.limits.max_memory // _BYTES_PER_CHARACTER} characters"
            raise limit_error("max_memory", self.limits.max_memory, cause)
