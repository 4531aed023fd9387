"""Messages between a pool and one of its workers.

They go through a socket's own methods, which gevent and eventlet make cooperative. `multiprocessing`'s connections
read the bare descriptor, and fail on the non-blocking one that those libraries give them.
"""

import _socket
import struct

_LENGTH = struct.Struct("!Q")
_LONGEST_TIMEOUT = 2_000_000.0  # seconds; `poll` takes its milliseconds as a C int


class Channel:
    """One end of a socket pair, which it owns."""

    def __init__(self, end: _socket.socket) -> None:
        self._socket = end

    def send(self, message: bytes) -> None:
        self._socket.settimeout(None)  # whatever `socket.setdefaulttimeout` was told
        self._socket.sendall(_LENGTH.pack(len(message)))
        self._socket.sendall(message)

    def receive(self, timeout: float | None = None) -> bytes:
        """Raises `TimeoutError` if the other end is silent for so many seconds, and `EOFError` if it has closed."""
        self._socket.settimeout(None if timeout is None or timeout > _LONGEST_TIMEOUT else timeout)
        return self._read(*_LENGTH.unpack(self._read(_LENGTH.size)))

    def _read(self, size: int) -> bytes:
        data = bytearray(size)
        rest = memoryview(data)
        while rest:
            if not (count := self._socket.recv_into(rest)):
                raise EOFError
            rest = rest[count:]
        return bytes(data)

    def close(self) -> None:
        self._socket.close()
