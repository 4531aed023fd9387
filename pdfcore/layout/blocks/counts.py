"""Counting in plain dictionaries. For the few values of a page, `Counter` takes longer to set up than to count."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def counted(values: Iterable[T]) -> dict[T, int]:
    counts: dict[T, int] = {}
    for value in values:
        counts[value] = counts.get(value, 0) + 1
    return counts


def commonest(counts: dict[T, int]) -> T:
    """Returns the first of the values with the highest count."""
    return max(counts, key=counts.__getitem__) if len(counts) > 1 else next(iter(counts))
