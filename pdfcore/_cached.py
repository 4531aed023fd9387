"""A cached property without the lock that `functools.cached_property` shares among all instances in Python 3.11.

That lock would let one thread at a time read any page of any document, and could be left held by a fork.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property as cached
else:

    class cached:
        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self.func = compute
            self.__doc__ = compute.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return property(self.func)
            return instance.__dict__.setdefault(self.func.__name__, self.func(instance))


__all__ = ["cached"]
