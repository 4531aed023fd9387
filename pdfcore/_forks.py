"""Keeps imports working in a child that was forked while another thread was importing.

pdfcore loads most of its code on first use. Python locks each module while it loads, and a fork copies that lock
without the thread that would release it, so the child's own first use would wait for ever.
"""

import _thread
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep

from pdfcore._platform import at_fork

_LONGEST_WAIT = 10.0  # seconds; the import may itself be waiting for the thread that forks
_WAIT_SECONDS = 0.002

_importers: list[int] = []  # the threads that hold back forks
_threads: set[int] = set()  # all threads, as of the last fork


@contextmanager
def holding_back_forks() -> Iterator[None]:
    """Has a fork in another thread wait for the block, which imports a package such as NumPy that cannot load twice."""
    # This and `logging`, which it imports, register fork handlers. If that came during the wait, only those for
    # after the fork would run, and release locks that were never taken.
    import concurrent.futures.thread  # noqa: F401

    thread = _thread.get_ident()
    _importers.append(thread)
    try:
        yield
    finally:
        _importers.remove(thread)


def _await_importers() -> None:
    global _threads
    end = monotonic() + _LONGEST_WAIT
    while set(_importers) - {_thread.get_ident()} and monotonic() < end:
        sleep(_WAIT_SECONDS)
    _threads = set(sys._current_frames())


def _undo_lost_imports() -> None:
    """Forgets the modules that the parent's other threads were loading, as Python does when an import fails."""
    lost = _threads - {_thread.get_ident()}
    _importers[:] = [thread for thread in _importers if thread not in lost]
    # Python has no public way to these locks.
    locks = getattr(sys.modules.get("_frozen_importlib"), "_module_locks", {})
    for name, reference in list(locks.items()):
        owner = getattr(reference(), "owner", None)
        if owner is None or owner in lost:  # one without an owner may be half taken
            locks.pop(name, None)
        if owner in lost and getattr(getattr(sys.modules.get(name), "__spec__", None), "_initializing", False):
            del sys.modules[name]


def install() -> None:
    at_fork(before=_await_importers, after_in_child=_undo_lost_imports)
