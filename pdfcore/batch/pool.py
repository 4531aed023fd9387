"""The default executor: processes that fail one at a time.

The standard library's pools do not serve. When a process dies, `ProcessPoolExecutor` fails every call and
`multiprocessing.Pool` waits for ever; neither can stop one call; and both fork a caller that may have threads, or
else run its main module again.
"""

import io
import os
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any

from pdfcore._platform import describe_exit, socket_pair, start_worker
from pdfcore.batch.channel import Channel
from pdfcore.errors import WorkerError
from pdfcore.extras import require
from pdfcore.limits import Deadline

# A worker gets this long past the timeout to stop by itself, and to fetch and write its files.
_GRACE_SECONDS = 2.0
_START = "import sys; sys.path[:] = sys.argv[3:]; from pdfcore.batch.worker import serve; serve(*sys.argv[1:3])"


class _ByName(pickle.Pickler):
    """Refuses what a worker could not import."""

    def reducer_override(self, value: object) -> Any:
        if getattr(value, "__module__", None) == "__main__":
            raise pickle.PicklingError
        return NotImplemented


def _pickled(call: Callable[[], object]) -> bytes:
    message = io.BytesIO()
    try:
        _ByName(message).dump(call)
    except (pickle.PicklingError, AttributeError):
        purpose = "Sending a lambda, or a class or function of the main script, to a worker"
        return bytes(require("cloudpickle", "batch", purpose).dumps(call))
    return message.getvalue()


class _Worker:
    """A worker process, in its own process group: Ctrl-C reaches only the parent, and a kill all that it started."""

    def __init__(self) -> None:
        ours, theirs = socket_pair()
        self._channel = Channel(ours)
        with closing(theirs):
            arguments = ["-c", _START, str(theirs.fileno()), str(os.getpid()), *map(str, sys.path)]
            try:
                self._group = start_worker(arguments, theirs)
            except (OSError, TypeError) as error:  # the second is from gevent's `Popen`, in a real thread
                ours.close()
                advice = (
                    "; let gevent patch threading too, or leave subprocess unpatched"
                    if isinstance(error, TypeError)
                    else ""
                )
                raise BrokenExecutor(f"a worker process could not start ({error}){advice}") from error
        self.process = self._group.process
        self._is_ready = False

    def run(self, message: bytes, timeout: float | None) -> bytes:
        try:
            self._is_ready = self._is_ready or bool(self._channel.receive())
            self._channel.send(message)
            return self._channel.receive(None if timeout is None else timeout + _GRACE_SECONDS)
        except TimeoutError:
            self.close()
            raise Deadline(timeout).error() from None
        except (EOFError, OSError):
            status = self.close()
            cause = describe_exit(status)
            if not self._is_ready and status > 0:
                raise BrokenExecutor(f"a worker process could not start ({cause})") from None
            raise WorkerError(f"the worker process died ({cause})") from None

    def kill(self) -> None:
        if self.process.returncode is None:
            self._group.kill()

    def close(self) -> int:
        self.kill()
        self.process.communicate()
        self._channel.close()
        return self.process.returncode


class WorkerPool(ThreadPoolExecutor):
    """Each thread hands its calls to a process of its own, and starts a new one when that has died."""

    def __init__(self, size: int, timeout: float | None) -> None:
        super().__init__(size, "pdfcore")
        self._timeout = timeout
        self._workers: dict[int, _Worker] = {}  # by thread
        self._starting = threading.Lock()
        self._is_closed = False
        self._owner = os.getpid()

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        return super().submit(self._run, partial(function, *arguments, **named))

    def _run(self, call: Callable[[], object]) -> object:
        value, error = pickle.loads(self._own_worker().run(_pickled(call), self._timeout))
        if error is not None:
            raise error
        return value

    def _own_worker(self) -> _Worker:
        with self._starting:
            if self._is_closed:
                raise BrokenExecutor("the pool is closed")
            worker = self._workers.get(threading.get_ident())
            if worker and worker.process.returncode is None and worker.process.poll() is not None:
                worker.close()  # it died while idle, which is no document's fault
            if not worker or worker.process.returncode is not None:
                worker = self._workers[threading.get_ident()] = _Worker()
            return worker

    def __exit__(self, *error: object) -> None:
        """Stops the calls that are left, since nobody waits for them."""
        if os.getpid() != self._owner:
            return  # a forked child is ending, and the workers are its parent's
        with self._starting:
            self._is_closed = True
            for worker in self._workers.values():
                worker.kill()
        self.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            if worker.process.returncode is None:
                worker.close()
