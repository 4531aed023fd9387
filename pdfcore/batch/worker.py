"""What runs in a process of the pool: calls come in over a channel, and their outcomes go back."""

import os
import pickle
import select
import signal
import socket
import sys
import threading
import traceback

from pdfcore.batch.channel import Channel
from pdfcore.errors import PdfError

_WAIT_SECONDS = 0.2  # between looks at who the parent is


def _follow_parent(parent: int) -> None:
    """Kills this worker and its programs when the parent ends, however it ends.

    Standard input tells so at once, unless the parent has forked and its child holds the other end too.
    """
    while os.getppid() == parent and not select.select([sys.stdin], [], [], _WAIT_SECONDS)[0]:
        pass
    os.killpg(0, signal.SIGKILL)


def _answer(message: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(message)(), None))
    except Exception as error:
        if not isinstance(error, PdfError | OSError):
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def serve(descriptor: str, parent: str) -> None:
    """Answers calls until the pool closes. The arguments are numbers, as they stand on the command line."""
    threading.Thread(target=_follow_parent, args=[int(parent)], daemon=True).start()
    os.set_inheritable(int(descriptor), False)  # or a program that we start would hide our death
    channel = Channel(socket.socket(fileno=int(descriptor)))
    try:
        channel.send(b"ready")
        while True:
            channel.send(_answer(channel.receive()))
    except (EOFError, ConnectionError):
        return
