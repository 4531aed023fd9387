"""Windows. `posix` explains each name."""

import ctypes
import errno
import io
import msvcrt
import os
import stat
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from time import sleep
from typing import TYPE_CHECKING, Any

from pdfcore._patterns import LazyPattern
from pdfcore._platform import win32

if TYPE_CHECKING:
    from socket import socket

assert sys.platform == "win32"

LONGEST_WAIT: float | None = 0.1

_LOCK_FILE = ".pdfcore-lock"
_REPLACE_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)  # seconds; a reader or a virus scanner soon lets go
_LARGEST_READ = 1 << 30
_INSTALL_FOLDERS = {"soffice": r"LibreOffice\program", "tesseract": "Tesseract-OCR"}  # under Program Files
# Forbidden characters, and a last dot or space, which the system would drop.
_NOT_ALLOWED = LazyPattern(r'[<>:"\\|?*\x00-\x1f]|[. ]\Z')
# Such a name means a device, whatever extension follows.
_DEVICE = LazyPattern(r"(?i)\A(?:CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|COM[0-9¹²³]|LPT[0-9¹²³])(?= *(?:\.|\Z))")
_SLASH_BEFORE_DRIVE = LazyPattern(r"\A/(?=[A-Za-z]:)")


def at_fork(**handlers: Callable[[], object]) -> None:
    """Does nothing, as no process forks."""


def open_file(path: str | os.PathLike[str]) -> io.FileIO:
    """Names the cause for a folder, where the system says only that access is denied."""
    try:
        return io.FileIO(path)
    except PermissionError as error:
        if os.path.isdir(path):
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), error.filename) from None
        raise


def replace_file(source: str, target: str) -> None:
    """Tries again for a while, since a file cannot be replaced as long as any process has it open."""
    for pause in _REPLACE_PAUSES:
        with suppress(PermissionError):
            return os.replace(source, target)
        sleep(pause)
    os.replace(source, target)


def set_mode(descriptor: int, mode: int) -> None:
    """Does nothing: a new file takes its permissions from its folder."""


def count_cores() -> int:
    return os.cpu_count() or 1


def read_at(descriptor: int, size: int, offset: int) -> bytes:
    buffer = memoryview(bytearray(min(size, max(os.fstat(descriptor).st_size - offset, 0))))
    return bytes(buffer[: read_into(descriptor, buffer, offset)])


def read_into(descriptor: int, buffer: Any, offset: int) -> int:
    size = min(memoryview(buffer).nbytes, _LARGEST_READ)
    target, count = (ctypes.c_char * size).from_buffer(buffer), ctypes.c_ulong()
    place = win32.Overlapped(Offset=offset & 0xFFFFFFFF, OffsetHigh=offset >> 32)
    try:
        win32.ReadFile(msvcrt.get_osfhandle(descriptor), target, size, count, place)
    except OSError as error:
        if error.winerror != win32.ERROR_HANDLE_EOF:
            raise
    return count.value


def is_broken_pipe(error: OSError, descriptor: int) -> bool:
    """The C runtime gives EINVAL for a pipe that is closing, but also for a network drive that is lost."""
    return error.errno in (errno.EPIPE, errno.EINVAL) and stat.S_ISFIFO(os.fstat(descriptor).st_mode)


def terminal_writer(descriptor: int) -> Any:
    """A console reads bytes in its code page, so `open` gives it a class that writes UTF-16."""
    file = open(descriptor, "wb", buffering=0, closefd=False)  # noqa: SIM115
    return None if isinstance(file, io.FileIO) else file


def with_slashes(path: str) -> str:
    return path.replace("\\", "/")


def path_of_file_url(url: str) -> str:
    return _SLASH_BEFORE_DRIVE.sub("", url.removeprefix("file://"))


def allowed_name(name: str) -> str:
    return _DEVICE.sub(r"\g<0>_", _NOT_ALLOWED.sub("_", name))


def is_hidden(entry: os.DirEntry[str]) -> bool:
    attributes = entry.stat(follow_symlinks=False).st_file_attributes  # from the listing, so it cannot fail
    return entry.name.startswith(".") or bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def file_identity(path: str, status: os.stat_result) -> str:
    """Asks the file itself: `st_ctime` is when it was created, and a listing has no `st_ino`."""
    times = win32.FileBasicInfo()
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        handle = msvcrt.get_osfhandle(file.fileno())
        win32.GetFileInformationByHandleEx(handle, win32.FILE_BASIC_INFO, times, ctypes.sizeof(times))
        return f"{os.fstat(file.fileno()).st_ino}:{times.ChangeTime}"
    return "unknown"  # another program has it locked; reading it will say so


@contextmanager
def locking_folder(path: str) -> Iterator[bool]:
    """The lock is a file in the folder that is shared with nobody, and that the system deletes when it is closed."""
    lock, flags = os.path.join(path, _LOCK_FILE), win32.FILE_FLAG_DELETE_ON_CLOSE
    try:
        handle = win32.CreateFileW(lock, win32.GENERIC_WRITE, 0, None, win32.OPEN_ALWAYS, flags, None)
    except OSError as error:
        if error.winerror != win32.ERROR_SHARING_VIOLATION:
            error.filename = path
            raise
        handle = None
    try:
        yield handle is not None
    finally:
        if handle is not None:
            win32.CloseHandle(handle)


def find_program(name: str) -> str | None:
    """`shutil.which` would look in the current folder first, where a document's sender may have put a program."""
    folders = [""] if os.path.dirname(name) else list(filter(os.path.isabs, os.get_exec_path()))
    if name in _INSTALL_FOLDERS and "PROGRAMFILES" in os.environ:
        folders.append(os.path.join(os.environ["PROGRAMFILES"], _INSTALL_FOLDERS[name]))
    file = name if name.lower().endswith((".exe", ".com")) else f"{name}.exe"
    paths = (os.path.abspath(os.path.join(folder, file)) for folder in folders)
    return next(filter(os.path.isfile, paths), None)


class ProcessGroup:
    """A job object. The system kills its processes when this process ends."""

    def __init__(self, command: list[str], memory: int = 0, **options: Any) -> None:
        import subprocess
        import weakref

        self._job = win32.CreateJobObjectW(None, None)
        weakref.finalize(self, win32.CloseHandle, self._job)
        limits = win32.JobLimits(ProcessMemoryLimit=memory)
        limits.Basic.LimitFlags = win32.JOB_KILL_ON_CLOSE | win32.JOB_DIE_ON_CRASH
        limits.Basic.LimitFlags |= win32.JOB_PROCESS_MEMORY if memory else 0
        win32.SetInformationJobObject(self._job, win32.JOB_EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
        # It must not run before it is in the job, or a process that it starts could be outside.
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | win32.CREATE_SUSPENDED
        if sys.stderr is None:  # this process has no console, and each child would open its own
            flags |= subprocess.CREATE_NO_WINDOW
        self.process = subprocess.Popen(command, creationflags=flags, **options)
        try:
            handle = self.process._handle  # type: ignore[attr-defined]  # `Popen` has no public way to it
            win32.AssignProcessToJobObject(self._job, handle)
            win32.NtResumeProcess(handle)
        except BaseException:
            self.process.kill()
            self.process.wait()
            raise

    def kill(self) -> None:
        win32.TerminateJobObject(self._job, 1)


def start_confined(command: list[str], folder: str, memory: int, environment: Mapping[str, str]) -> ProcessGroup:
    from subprocess import DEVNULL

    variables = {**environment, "TEMP": folder, "TMP": folder}
    return ProcessGroup(command, memory, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, cwd=folder, env=variables)


def socket_pair() -> "tuple[socket, socket]":
    """The pair is a TCP connection on the loopback interface, which would hold back short messages."""
    import socket

    ends = socket.socketpair()
    for end in ends:
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return ends


def start_worker(arguments: list[str], end: "socket") -> ProcessGroup:
    """Sends the socket over standard input, in a form that only the process with that number can use.

    A virtual environment's python.exe would start the interpreter as another process, so that is started directly.
    """
    from subprocess import PIPE

    python = getattr(sys, "_base_executable", sys.executable)
    variables = {**os.environ, "__PYVENV_LAUNCHER__": sys.executable} if python != sys.executable else None
    group = ProcessGroup([python, *arguments], stdin=PIPE, env=variables)
    assert group.process.stdin is not None
    with group.process.stdin as pipe:
        pipe.write(end.share(group.process.pid))
    return group


def join_parent(descriptor: int, parent: int) -> "socket":
    """Needs neither number: the socket is on standard input, and the worker's job ends with its parent."""
    from socket import fromshare

    end = fromshare(sys.stdin.buffer.read())
    end.set_inheritable(False)
    return end


def end_worker() -> None:
    """Does nothing, as the job ends the programs when the parent lets go of it."""


def describe_exit(status: int) -> str:
    return f"exit code {status:#x}" if status >> 31 else f"exit code {status}"  # crashes are known by their hex codes
