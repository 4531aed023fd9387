"""Linux and macOS."""

import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from _socket import socket

assert sys.platform != "win32"

LONGEST_WAIT: float | None = None
"""Seconds after which a wait for a lock must be begun again, so that Ctrl-C can end it."""

_SIGKILL = 9  # fixed by POSIX; `signal` is slow to import, and cannot be imported while Python shuts down
_PARENT_POLL_SECONDS = 0.2
# Kills the process group and removes TMPDIR once standard input closes. A caller that is killed cannot clean up, but
# its death closes that pipe.
_WATCHDOG = 'exec 3<&0; (read -r _ <&3; rm -rf "$TMPDIR"; kill -KILL 0) &'

_locked_folders: set[int] = set()

at_fork = os.register_at_fork
open_file = io.FileIO  # for reading
read_at = os.pread  # whatever the descriptor's position, which other threads and processes may share
replace_file = os.replace
set_mode = os.fchmod


def count_cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def read_into(descriptor: int, buffer: Any, offset: int) -> int:
    """Like `read_at`, but fills `buffer` and returns the number of bytes."""
    return os.preadv(descriptor, [buffer], offset)


def is_broken_pipe(error: OSError, descriptor: int) -> bool:
    """Whether a write failed because nobody reads any more."""
    return isinstance(error, BrokenPipeError)


def terminal_writer(descriptor: int) -> Any:
    """A raw file that shows UTF-8 on a terminal which needs more than the bytes; otherwise None."""
    return None


def with_slashes(path: str) -> str:
    return path


def path_of_file_url(url: str) -> str:
    return url.removeprefix("file://")


def allowed_name(name: str) -> str:
    """Replaces what the system refuses, or gives a special meaning to, in the name of a file. It has no slash."""
    return name


def is_hidden(entry: os.DirEntry[str]) -> bool:
    return entry.name.startswith(".")


def file_identity(path: str, status: os.stat_result) -> str:
    """A file's number and the time when it last changed in any way. Unlike its mtime, no program can set these."""
    return f"{status.st_ino}:{status.st_ctime_ns}"


def _unlock_folders() -> None:
    """Closes a forked child's copies of the locks, or the folders would stay locked for as long as it lives."""
    while _locked_folders:
        os.close(_locked_folders.pop())


at_fork(after_in_child=_unlock_folders)


@contextmanager
def locking_folder(path: str) -> Iterator[bool]:
    """Yields False if another holds the lock. The lock ends with the block, or with the process."""
    import fcntl

    descriptor = os.open(path, os.O_RDONLY)
    _locked_folders.add(descriptor)
    try:
        is_ours = True
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            is_ours = not isinstance(error, BlockingIOError)  # NFS cannot lock a folder
        yield is_ours
    finally:
        if descriptor in _locked_folders:
            _locked_folders.remove(descriptor)
            os.close(descriptor)


def find_program(name: str) -> str | None:
    """The whole path of a program that is on the PATH, or where its installer puts it."""
    from shutil import which

    path = which(name)
    if path is None and sys.platform == "darwin":
        path = which(name, path="/Applications/LibreOffice.app/Contents/MacOS")
    return path and os.path.abspath(path)


class ProcessGroup:
    """A process with all that it starts. Ctrl-C does not reach them, and `kill` does."""

    def __init__(self, command: list[str], **options: Any) -> None:
        import subprocess

        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True, **options)

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the second if all have ended
            os.killpg(self.process.pid, _SIGKILL)


def start_confined(command: list[str], folder: str, memory: int, environment: Mapping[str, str]) -> ProcessGroup:
    """Starts a silent program in a temporary folder, with so many bytes of memory. It dies with this process."""
    from subprocess import DEVNULL

    script = f'{_WATCHDOG} ulimit -d {memory >> 10}; exec "$@" </dev/null'
    variables = {**environment, "TMPDIR": folder}
    return ProcessGroup(
        ["/bin/sh", "-c", script, "sh", *command], stdout=DEVNULL, stderr=DEVNULL, cwd=folder, env=variables
    )


def socket_pair() -> "tuple[socket, socket]":
    """Makes sockets for this thread to wait on: cooperative ones in a greenlet, and plain ones in a real thread.

    There gevent's would start an event loop, after which its `os.close` waits for that loop, and `Popen` hangs.
    """
    import _socket
    import socket
    import threading

    is_real = threading.get_ident() in sys._current_frames()
    return _socket.socketpair() if is_real else socket.socketpair()


def start_worker(arguments: list[str], end: "socket") -> ProcessGroup:
    """Starts Python with these arguments. It gets the socket by calling `join_parent`."""
    return ProcessGroup([sys.executable, *arguments], pass_fds=[end.fileno()])


def join_parent(descriptor: int, parent: int) -> "socket":
    """Returns a worker's socket, and has the worker and its programs killed when the parent ends in any way."""
    from select import select
    from socket import socket
    from threading import Thread

    def watch() -> None:
        # Standard input closes at once, unless the parent has forked and its child holds the other end too.
        while os.getppid() == parent and not select([sys.stdin], [], [], _PARENT_POLL_SECONDS)[0]:
            pass
        end_worker()

    Thread(target=watch, daemon=True).start()
    os.set_inheritable(descriptor, False)  # or a program that the worker starts would hide its death
    return socket(fileno=descriptor)


def end_worker() -> None:
    """Kills this worker and the programs that it started."""
    os.killpg(0, _SIGKILL)


def describe_exit(status: int) -> str:
    """Why a process ended, from the `returncode` of its `Popen`."""
    from signal import strsignal

    return str(strsignal(-status)) if status < 0 else f"exit code {status}"
