"""What runs in a process of the pool: calls come in over a connection, and their outcomes go back."""

import os
import pickle
import signal
import sys
import threading
import traceback
from multiprocessing.connection import Connection

from pdfcore.errors import PdfError


def _follow_parent() -> None:
    """Kills this worker and its programs when standard input ends, which it does however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(0, signal.SIGKILL)


def _answer(message: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(message)(), None))
    except Exception as error:
        if not isinstance(error, PdfError | OSError):
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def serve(descriptor: int) -> None:
    threading.Thread(target=_follow_parent, daemon=True).start()
    os.set_inheritable(descriptor, False)  # or a program that we start would hide our death
    connection = Connection(descriptor)
    try:
        connection.send_bytes(b"ready")
        while True:
            connection.send_bytes(_answer(connection.recv_bytes()))
    except (EOFError, ConnectionError):
        return
