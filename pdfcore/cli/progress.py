"""A progress bar, for a terminal only."""

import shutil
import sys
from datetime import timedelta
from time import perf_counter

_CELLS = 24
_SECONDS_PER_FRAME = 0.1


class ProgressBar:
    def __init__(self) -> None:
        self._is_shown = sys.stderr is not None and sys.stderr.isatty()
        self._started = self._next_frame = perf_counter()  # `monotonic` may not have ticked when the first file ends
        self._width = 0

    def show(self, finished: int, total: int) -> None:
        now = perf_counter()
        if not self._is_shown or (now < self._next_frame and finished < total):
            return
        self._next_frame = now + _SECONDS_PER_FRAME
        rate = finished / (now - self._started)
        left = timedelta(seconds=round((total - finished) / rate))
        line = f"[{'#' * (_CELLS * finished // total):{_CELLS}}] {finished}/{total}  {rate:.1f} files/s  {left} left"
        self._draw(line[: shutil.get_terminal_size().columns - 1])

    def clear(self) -> None:
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        """Wipes the last line with spaces, as not every console of Windows takes escape sequences."""
        print(f"\r{' ' * self._width}\r{line}", end="", file=sys.stderr, flush=True)
        self._width = len(line)
