"""Runs the command line as a user does, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "examples" / "sample.pdf"


def start(*arguments, env=None, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "pdfcore", *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
        **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
    )


def pdfcore(*arguments, piped=b"", **options):
    """The exit code, stdout and stderr. No run may end in a traceback."""
    with start(*arguments, **options) as process:
        out, errors = process.communicate(piped or None, timeout=120)
    assert b"Traceback" not in errors, errors.decode()
    assert b"a fault of pdfcore" not in errors, errors.decode()
    return process.returncode, (out or b"").decode(), errors.decode().replace(os.linesep, "\n")
