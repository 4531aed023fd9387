"""A progress bar, for a terminal only."""

import shutil
import sys
from datetime import timedelta
from time import monotonic

_CELLS = 24
_SECONDS_PER_FRAME = 0.1
_CLEAR_LINE = "\r\x1b[K"


class ProgressBar:
    def __init__(self) -> None:
        self._is_shown = sys.stderr is not None and sys.stderr.isatty()
        self._started = self._next_frame = monotonic()

    def show(self, finished: int, total: int) -> None:
        now = monotonic()
        if not self._is_shown or (now < self._next_frame and finished < total):
            return
        self._next_frame = now + _SECONDS_PER_FRAME
        rate = finished / (now - self._started)
        left = timedelta(seconds=round((total - finished) / rate))
        line = f"[{'#' * (_CELLS * finished // total):{_CELLS}}] {finished}/{total}  {rate:.1f} files/s  {left} left"
        print(_CLEAR_LINE + line[: shutil.get_terminal_size().columns - 1], end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._is_shown:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
