"""Runs one reader on one file in a process of its own, where its memory can be told apart and a crash costs nothing.

The text goes to stdout as it comes, and the last line of stderr is the outcome as JSON.
"""

import json
import sys
import time
from importlib import import_module

from bench.jobs import JOBS, module_of


def peak_bytes() -> int:
    """`ru_maxrss` would not do: it starts at the size of the parent."""
    with open("/proc/self/status", encoding="ascii", errors="replace") as status:
        return next(int(line.split()[1]) << 10 for line in status if line.startswith("VmHWM:"))


def main(job_name: str, reader: str, path: str) -> None:
    job = JOBS[job_name]
    import_module(module_of(reader))
    start = time.process_time()
    outcome: dict[str, object]
    try:
        for piece in job.calls[reader](path):
            if job.as_text:
                sys.stdout.buffer.write(job.as_text(piece).encode(errors="replace") + b"\n")
        outcome = {"seconds": time.process_time() - start, "peak_bytes": peak_bytes()}
    except BaseException as error:  # a panic in Rust is no Exception
        outcome = {"failure": f"{type(error).__name__}: {error}".replace(f"{path}: ", "")}
    print("\n" + json.dumps(outcome), file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
