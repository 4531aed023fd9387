"""What runs in a process of the pool: calls come in over a channel, and their outcomes go back."""

import pickle
import traceback

from pdfcore._platform import end_worker, join_parent
from pdfcore.batch.channel import Channel
from pdfcore.errors import PdfError


def _answer(message: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(message)(), None))
    except Exception as error:
        if not isinstance(error, PdfError | OSError):
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def serve(descriptor: str, parent: str) -> None:
    """Answers calls until the pool closes. The arguments are numbers, as they stand on the command line."""
    channel = Channel(join_parent(int(descriptor), int(parent)))
    try:
        channel.send(b"ready")
        while True:
            channel.send(_answer(channel.receive()))
    except (EOFError, ConnectionError):
        end_worker()  # the parent is gone; a plain exit could come before the watch on it, and leave programs running
