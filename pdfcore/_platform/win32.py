"""The calls of the Windows API that the standard library lacks. Each raises `OSError` when it fails."""

import ctypes
import sys
from ctypes import POINTER, c_int, c_int64, c_long, c_size_t, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, LPCWSTR, UINT
from typing import Any

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
ERROR_SHARING_VIOLATION = 32
ERROR_HANDLE_EOF = 38
FILE_BASIC_INFO = 0
FILE_FLAG_DELETE_ON_CLOSE = 0x04000000
GENERIC_WRITE = 0x40000000
OPEN_ALWAYS = 4
JOB_EXTENDED_LIMITS = 9  # JobObjectExtendedLimitInformation
JOB_PROCESS_MEMORY = 0x100  # JOB_OBJECT_LIMIT_PROCESS_MEMORY
JOB_DIE_ON_CRASH = 0x400  # JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION: no dialog keeps a crashed process alive
JOB_KILL_ON_CLOSE = 0x2000  # JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE

_INVALID_HANDLE = c_void_p(-1).value


class Overlapped(ctypes.Structure):
    _fields_ = (
        ("Internal", c_size_t),
        ("InternalHigh", c_size_t),
        ("Offset", DWORD),
        ("OffsetHigh", DWORD),
        ("hEvent", HANDLE),
    )


class FileBasicInfo(ctypes.Structure):
    _fields_ = (
        ("CreationTime", c_int64),
        ("LastAccessTime", c_int64),
        ("LastWriteTime", c_int64),
        ("ChangeTime", c_int64),
        ("FileAttributes", DWORD),
    )


class _BasicJobLimits(ctypes.Structure):
    _fields_ = (
        ("PerProcessUserTimeLimit", c_int64),
        ("PerJobUserTimeLimit", c_int64),
        ("LimitFlags", DWORD),
        ("MinimumWorkingSetSize", c_size_t),
        ("MaximumWorkingSetSize", c_size_t),
        ("ActiveProcessLimit", DWORD),
        ("Affinity", c_size_t),
        ("PriorityClass", DWORD),
        ("SchedulingClass", DWORD),
    )


class JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("Basic", _BasicJobLimits),
        ("IoInfo", c_int64 * 6),
        ("ProcessMemoryLimit", c_size_t),
        ("JobMemoryLimit", c_size_t),
        ("PeakProcessMemoryUsed", c_size_t),
        ("PeakJobMemoryUsed", c_size_t),
    )


_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
_ntdll = ctypes.WinDLL("ntdll")


def _check_result(result: Any, *_: Any) -> Any:
    if not result or result == _INVALID_HANDLE:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def _check_status(status: Any, *_: Any) -> Any:
    if status < 0:
        raise ctypes.WinError(_ntdll.RtlNtStatusToDosError(status))
    return status


def _declare(function: Any, result: Any, *arguments: Any, check: Any = _check_result) -> Any:
    function.restype, function.argtypes, function.errcheck = result, arguments, check
    return function


AssignProcessToJobObject = _declare(_kernel32.AssignProcessToJobObject, BOOL, HANDLE, HANDLE)
CloseHandle = _declare(_kernel32.CloseHandle, BOOL, HANDLE)
CreateFileW = _declare(_kernel32.CreateFileW, HANDLE, LPCWSTR, DWORD, DWORD, c_void_p, DWORD, DWORD, HANDLE)
CreateJobObjectW = _declare(_kernel32.CreateJobObjectW, HANDLE, c_void_p, LPCWSTR)
GetFileInformationByHandleEx = _declare(
    _kernel32.GetFileInformationByHandleEx, BOOL, HANDLE, c_int, POINTER(FileBasicInfo), DWORD
)
ReadFile = _declare(_kernel32.ReadFile, BOOL, HANDLE, c_void_p, DWORD, POINTER(DWORD), POINTER(Overlapped))
SetInformationJobObject = _declare(_kernel32.SetInformationJobObject, BOOL, HANDLE, c_int, POINTER(JobLimits), DWORD)
TerminateJobObject = _declare(_kernel32.TerminateJobObject, BOOL, HANDLE, UINT)
# `Popen` closes the handle of the first thread, which the documented ResumeThread would need.
NtResumeProcess = _declare(_ntdll.NtResumeProcess, c_long, HANDLE, check=_check_status)
